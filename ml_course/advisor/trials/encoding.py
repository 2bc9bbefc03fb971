"""Turn a problem's columns into numbers that any model can take."""

import numpy as np
import pandas as pd

from helpers.data.rows import Rows
from helpers.models.features import MAX_FEATURES
from ml_course.advisor.read.dates import in_days

MAX_LEVELS = 30  # the rarer values of a category share one indicator: all zeros
MAX_CELLS = 50_000_000  # rows × features, so that a diagnosis stays under 2 GB


def encode(features: pd.DataFrame) -> np.ndarray:
    """Return numbers as they are, dates in days, and an indicator for each value of a category.

    A column with gaps also gets an indicator of them. The target plays no part here. The gaps stay
    NaN, for `fill_gaps` to fill inside each fold.
    """
    columns: list[np.ndarray] = []
    for _, column in features.items():
        if column.dtype.kind == "M":
            column = in_days(column)
        if column.dtype.kind in "iuf":
            gaps = column.isna().to_numpy()
            columns += [column.to_numpy(float), *([gaps] if gaps.any() else [])]
        else:
            codes = pd.factorize(column, use_na_sentinel=False)[0]
            common = np.argsort(-np.bincount(codes), kind="stable")
            columns += [codes == code for code in common[: MAX_LEVELS if len(common) > 2 else 1]]
        if len(columns) > MAX_FEATURES or len(columns) * len(features) > MAX_CELLS:
            raise ValueError(
                f"With indicators for categories, the table is past the limit of {MAX_FEATURES:,} "
                f"features, or {MAX_CELLS:,} for rows × features. Drop columns or sample rows."
            )
    return np.array(columns, dtype=float).T


def fill_gaps(train: Rows, validation: Rows) -> tuple[Rows, Rows]:
    """Fill the gaps of both parts, in place, with the medians of the training rows."""
    if isinstance(train.x, np.ndarray):
        for k in np.flatnonzero(np.isnan(train.x.sum(0) + validation.x.sum(0))):
            known = train.x[~np.isnan(train.x[:, k]), k]
            median = np.median(known) if len(known) else 0.0
            for x in train.x, validation.x:
                x[np.isnan(x[:, k]), k] = median
    return train, validation
