"""Turn a problem's columns into numbers that any model can take."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

from helpers.models.features import MAX_FEATURES
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.pipeline.steps import Clip
from ml_course.advisor.read.dates import in_days

LEVELS, MAX_LEVELS = 30, 100  # values of a category that get an indicator; the rest are all zeros
LEVEL_ROWS = 10  # beyond LEVELS, a value needs this many rows
MAX_CELLS = 50_000_000  # rows × features, so that a diagnosis stays under 2 GB
ROOM, ROOM_TO_GROW = 4, 20  # standard deviations, for `Clip`


class Encoding:
    """The numbers come first, then an indicator for each column with gaps, then the categories.

    The target plays no part, and nothing is learned here, so one encoding serves every fold.
    """

    def __init__(self, problem: Problem) -> None:
        features = problem.features
        words = [n for n in features if features[n].dtype.kind == "O" or n in problem.categories]
        outputs = len(set(problem.y)) if problem.classes else 1
        spare = min(600 // outputs, MAX_CELLS // 5 // len(features)) // max(1, len(words))
        levels = {name: _levels(features[name], min(spare, MAX_LEVELS)) for name in words}
        self.indicators = {name: len(each) for name, each in levels.items()}
        self.numbers = [name for name in features if name not in levels]
        gappy = [name for name in self.numbers if features[name].hasnans]
        self.names = [*self.numbers, *(f"{name} is missing" for name in gappy)]
        self.names += [_describe(name, level) for name in levels for level in levels[name]]
        if len(self.names) > MAX_FEATURES or len(self.names) * len(features) > MAX_CELLS:
            raise ValueError(
                f"With indicators for categories, the table is past the limit of {MAX_FEATURES:,} "
                f"features, or {MAX_CELLS:,} for rows × features. Drop columns or sample rows."
            )
        one_hot = OneHotEncoder(
            categories=list(levels.values()), handle_unknown="ignore", sparse_output=False
        )
        self.encoder = ColumnTransformer(
            [
                ("numbers", FunctionTransformer(as_floats), self.numbers),
                ("gaps", FunctionTransformer(mark_gaps), gappy),
                ("categories", one_hot, words),
            ]
        )
        self.encoder.set_output(transform="default")  # whatever scikit-learn is set to
        self.X = np.asfortranarray(self.encoder.fit_transform(features), dtype=float)
        self.clip = Clip(self._room(problem))

    def _room(self, problem: Problem) -> np.ndarray:
        """A column that grows with time, such as the date, is bound to leave its range."""
        room = np.full(len(self.names), ROOM_TO_GROW if problem.extrapolates else ROOM)
        if problem.time is not None:
            numbers = pd.DataFrame(self.X[:, : len(self.numbers)])
            with np.errstate(invalid="ignore", divide="ignore"):
                grows = numbers.corrwith(pd.Series(problem.time)).abs() > 0.8
            room[np.flatnonzero(grows)] = ROOM_TO_GROW
        return room


def imputer() -> SimpleImputer:
    return SimpleImputer(strategy="median", keep_empty_features=True)


def fill_gaps(train: np.ndarray, *others: np.ndarray) -> None:
    """Apply `imputer` in place. To save time, it sees only the columns that have gaps."""
    gappy = np.isnan(sum(X.sum(axis=0) for X in (train, *others)))
    if gappy.any():
        fitted = imputer().fit(train[:, gappy])
        for X in train, *others:
            X[:, gappy] = fitted.transform(X[:, gappy])


def as_floats(table: pd.DataFrame) -> np.ndarray:
    columns = (in_days(each) if each.dtype.kind == "M" else each for _, each in table.items())
    return np.array([column.to_numpy(float) for column in columns]).T


def mark_gaps(table: pd.DataFrame) -> np.ndarray:
    return table.isna().to_numpy(float)


def _levels(column: pd.Series, most: int) -> list[object]:
    """Of two values the rarer is marked, so that an unseen one counts as the usual one."""
    common = column.value_counts(dropna=False, sort=False).sort_values(
        ascending=False, kind="stable"
    )
    count = max(LEVELS, min(most, (common >= LEVEL_ROWS).sum()))
    chosen = common.index[1:] if len(common) == 2 else common.index[:count]
    return [*sorted(chosen.dropna()), *[np.nan] * chosen.hasnans]


def _describe(name: str, level: object) -> str:
    if pd.isna(level):
        return f"{name} is missing"
    return f"{name} = {level if isinstance(level, str) else format(level, '.15g')}"
