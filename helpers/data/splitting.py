"""Shuffle rows and deal them into training, validation and test parts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from helpers.data.rows import Rows, as_rows, is_sparse


def split(
    x: Any, y: Any, shares: Sequence[float] = (0.6, 0.2, 0.2), seed: int = 0, stratify: Any = False
) -> tuple[Rows, ...]:
    """Shuffle the rows and return one part for each of two or three shares.

    With `stratify=True` every part gets its share of each class of y. Pass one label for each
    row instead to stratify by something else.
    """
    rows = as_rows(x, y)
    for name, values in zip("xy", rows, strict=True):
        table = pd.DataFrame(values.data if is_sparse(values) else values)
        if table.isna().any(axis=None):
            raise ValueError(f"{name} contains NaN (missing values). Fill or drop them first.")
        if np.isinf(table.select_dtypes("floating")).any(axis=None):
            raise ValueError(f"{name} contains infinity.")
    kinds = None
    if stratify is not False and stratify is not None:
        kinds = as_rows(rows.x, rows.y if stratify is True else stratify).y
        if kinds.dtype == object and len({isinstance(kind, str) for kind in kinds.flat}) > 1:
            raise ValueError("The classes mix text and numbers. Make them all of one kind.")
    rest, parts = np.arange(len(rows.y)), []
    for size in _sizes(len(rest), shares)[:-1]:
        labels = None if kinds is None else kinds[rest]
        try:
            part, rest = train_test_split(rest, train_size=size, random_state=seed, stratify=labels)
        except ValueError as error:
            if labels is None:
                raise
            raise ValueError(f"Too few rows of some class to stratify. {error}") from None
        parts.append(part)
    return tuple(rows.take(part) for part in [*parts, rest])


def _sizes(m: int, shares: Sequence[float]) -> list[int]:
    if np.shape(shares) not in [(2,), (3,)] or not np.isclose(sum(shares), 1):
        raise ValueError(f"shares must be two or three numbers that add up to 1, not {shares}.")
    sizes = np.diff(np.round(np.cumsum([0, *shares]) * m)).astype(int)
    if sizes.min() < 1:
        raise ValueError(f"Splitting {m} rows into shares {tuple(shares)} leaves a part empty.")
    return sizes.tolist()
