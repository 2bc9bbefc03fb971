"""Find columns that reproduce the target to rounding: alone, or as a sum or product of a few.

A slip of the keyboard must not hide a leak. So each test first sets aside the handful of rows that
fit it worst, and then asks that all others fit exactly.
"""

from itertools import pairwise

import numpy as np
import pandas as pd

from ml_course.advisor.clean.traps import handful
from ml_course.advisor.read.dates import in_days

FEW = 5  # the most columns in one leak
SAMPLE = 3000  # rows are plenty to show an exact relation
STRONG = 0.99  # the R² of a single column that may be a leak with some noise in it
ENOUGH = 20  # with fewer rows, or fewer than half as many in a class, it could be chance


def find_leaks(
    features: pd.DataFrame, target: pd.Series, classes: bool
) -> tuple[list[list[str]], list[str]]:
    """Return each set of columns that gives the target away, and the columns that only may."""
    if len(target) < ENOUGH:
        return [], []
    y = pd.factorize(target, sort=True)[0]
    alone = {name: _alone(column, y, classes) for name, column in features.items()}
    leaks = [[name] for name in alone if alone[name] == "leak"]
    if not classes:
        every = slice(None, None, 1 + len(target) // SAMPLE)
        numbers = features.select_dtypes("number")[every].astype(float)
        for name, dates in features.select_dtypes(["datetime", "datetimetz"]).items():
            numbers[name] = in_days(dates[every])  # a length of stay is one date less another
        numbers = numbers.drop(columns=[name for [name] in leaks], errors="ignore")
        for logs in (False, True):  # a product is a sum of logarithms
            while found := _together(numbers, target[every].astype(float), logs):
                leaks.append(found)
                numbers = numbers.drop(columns=found)
        if features.shape[1] > 1:  # or else a close fit is no surprise
            explained = numbers.loc[:, numbers.std() > 0].corrwith(target[every].astype(float)) ** 2
            alone |= dict.fromkeys(explained.index[explained > STRONG], "strong")
    return leaks, [name for name in alone if alone[name] == "strong"]


def _alone(column: pd.Series, y: np.ndarray, classes: bool) -> str | None:
    """Is the column the target under other names, on another scale, or before it was cut up?

    y numbers the target's values in order. A column that parts the classes with room to spare is
    no leak, but "strong".
    """
    smaller = np.sort(np.bincount(y))[-2] if classes else len(y)
    if smaller < ENOUGH / 2:
        return None
    slips = min(handful(len(y)), len(y) // 100, smaller // 20)
    x, known = pd.factorize(column, sort=True)[0], column.notna().to_numpy()
    if classes and y.max() == 1 and min(np.sum(known == y), np.sum(known != y)) <= slips:
        return "leak"  # it is filled in for one class alone
    if known.sum() < max(ENOUGH, len(x) / 2) or np.ptp(y[known]) == 0:
        return None
    x, y = x[known], np.unique(y[known], return_inverse=True)[1]
    if y.max() <= x.max() + slips and x.max() < min(2 * (y.max() + 1), len(x) / 5):
        pairs = pd.Series(y).groupby(x).value_counts()
        if len(x) - pairs.groupby(level=0).max().sum() <= slips:
            return "leak"  # each value of the column goes with one target
    if column.dtype.kind not in "iuf":
        return None

    ranks = (np.cumsum(np.bincount(x)) - np.bincount(x) / 2)[x]
    if classes:  # in whichever order they lie along the column
        y = np.argsort(np.argsort(np.bincount(y, ranks) / np.bincount(y)))[y]
    elif np.dot(ranks - ranks.mean(), y) < 0:
        y = y.max() - y
    ends = np.cumsum(np.bincount(y))
    misplaced = np.maximum(ranks - ends[y], (ends - np.bincount(y))[y] - ranks)
    kept = np.argpartition(misplaced, len(x) - slips - 1)[: len(x) - slips]
    x, y = x[kept], y[kept]
    low, high = np.full(x.max() + 1, y.max()), np.full(x.max() + 1, -1)
    np.minimum.at(low, x, y)
    np.maximum.at(high, x, y)
    low, high = low[high >= 0], high[high >= 0]
    fixed = (low == high).all()
    if not (low[1:] >= high[:-1]).all() or not (fixed or (len(low) >= ENOUGH and not classes)):
        return None
    return "leak" if not classes or _was_cut(column.to_numpy(float)[known][kept], y) else "strong"


def _was_cut(values: np.ndarray, y: np.ndarray) -> bool:
    """Classes that were cut from a column crowd up to the cut. Natural kinds thin out sooner."""
    step = np.diff(np.unique(values)).min()
    parts = [values[y == k] for k in np.unique(y)]

    def crowds(distances: np.ndarray) -> bool:
        near, middle = np.quantile(distances - step, [0.1, 0.5])
        return bool(near <= 0.35 * middle + step / 1000)

    return all(
        crowds(upper - lower.max()) or crowds(upper.min() - lower)
        for lower, upper in pairwise(parts)
    )


def _together(numbers: pd.DataFrame, target: pd.Series, logs: bool) -> list[str]:
    """Fit the target on all columns; if that is exact, drop those that it can do without."""
    if logs:
        numbers = numbers.loc[target > 0, (numbers > 0).mean() > 0.8]
        numbers, target = numbers.where(numbers > 0), target[target > 0]
    numbers = numbers.loc[:, numbers.std() > 0]
    # Take the columns with the fewest gaps, while enough complete rows are left to prove something.
    order = numbers.isna().sum().sort_values(kind="stable").index
    complete = numbers[order].notna().cummin(axis=1).sum()
    names = list(order[complete >= np.maximum(ENOUGH, np.arange(len(order)) + 10)])
    rows = numbers[names].notna().all(axis=1)
    if not names or target[rows].nunique() < 3:
        return []
    values = np.column_stack([numbers.loc[rows, names], target[rows]])
    steps = np.broadcast_to([_step(column) for column in values.T], values.shape)
    if logs:
        values, steps = np.log(values), steps / values
    kept = _all_but_slips(values)
    values, steps = values[kept] - values[kept].mean(0), steps[kept]
    if len(np.unique(values[:, -1])) < 3:
        return []

    def weights_if_exact(used: list[int]) -> np.ndarray | None:
        std = values[:, used].std(0) + 1e-300
        theta = np.linalg.lstsq(values[:, used] / std, values[:, -1], rcond=1e-10)[0]
        residuals = values[:, -1] - values[:, used] / std @ theta
        tolerance = steps[:, used] @ np.abs(theta / std) / 2 + steps[:, -1] / 2
        tolerance = 1.3 * tolerance + 0.3 * tolerance.mean() + 1e-6 * values[:, -1].std()
        exact = (
            residuals.std() < 0.02 * values[:, -1].std() and (np.abs(residuals) <= tolerance).all()
        )
        return np.abs(theta) if exact else None

    weights = weights_if_exact(list(range(len(names))))
    if weights is None:
        return []
    used = np.argsort(weights)[-3 * FEW :].tolist()
    for k in list(used):
        rest = [other for other in used if other != k]
        if rest and weights_if_exact(rest) is not None:
            used = rest
    found = {names[k] for k in used} if len(used) <= FEW else set()
    return [name for name in numbers if name in found]


def _all_but_slips(values: np.ndarray) -> np.ndarray:
    """Mark all rows but those that lie furthest out or fit worst. The target is a column too."""
    m, n = values.shape
    kept, slips = np.ones(m, dtype=bool), min(handful(m), (m - n - ENOUGH) // 4)
    if slips > 0:
        centred = (values - values.mean(0)) / (values.std(0) + 1e-300)
        gram = centred.T @ centred + 1e-9 * m * np.eye(n)
        # With the target among the columns, a row that breaks an exact relation has high leverage.
        leverage = (centred * np.linalg.solve(gram, centred.T).T).sum(axis=1)
        kept[np.argsort(leverage)[-2 * slips :]] = False
    return kept


def _step(values: np.ndarray) -> float:
    """Return what the values were rounded to. Whole numbers are taken as exact, unless many."""
    for decimals in range(7):
        if np.allclose(values, values.round(decimals), rtol=1e-13, atol=0):
            return 10.0**-decimals if decimals or len(np.unique(values)) > 2 * ENOUGH else 0.0
    return 0.0
