"""Find columns that reproduce the target to rounding: alone, or as a sum or product of a few."""

import numpy as np
import pandas as pd

from ml_course.advisor.read.dates import in_days

FEW = 5  # the most columns in one leak
SAMPLE = 3000  # rows are plenty to show an exact relation
ENOUGH = 20  # with fewer rows, or fewer than half as many in a class, it could be chance


def find_leaks(features: pd.DataFrame, target: pd.Series, classes: bool) -> list[list[str]]:
    """Return each set of columns that gives the target away."""
    if len(target) < ENOUGH:
        return []
    leaks = [[name] for name, column in features.items() if _alone(column, target, classes)]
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
    return leaks


def _alone(column: pd.Series, target: pd.Series, classes: bool) -> bool:
    """Is the column the target under other names, on another scale, or before it was cut up?"""
    x, y = pd.factorize(column, sort=True)[0], pd.factorize(target, sort=True)[0]
    if classes and np.sort(np.bincount(y))[-2] < ENOUGH / 2:
        return False
    known = x >= 0
    if classes and y.max() == 1 and len(set((known == y).tolist())) == 1:
        return True  # it is filled in for one class alone
    if known.sum() < max(ENOUGH, len(x) / 2) or np.ptp(y[known]) == 0:
        return False
    x, y = x[known], y[known]
    low, high = np.full(x.max() + 1, y.max()), np.zeros(x.max() + 1, dtype=int)
    np.minimum.at(low, x, y)
    np.maximum.at(high, x, y)
    fixed = bool((low == high).all())  # each value of the column goes with one target
    if fixed and len(low) <= min(2 * (y.max() + 1), len(x) / 5):
        return True
    if column.dtype.kind not in "iuf":
        return False
    if classes:
        return fixed and np.count_nonzero(np.diff(low)) == y.max()
    in_order = (low[1:] >= high[:-1]).all() or (high[1:] <= low[:-1]).all()
    return bool(in_order) and (fixed or len(low) >= ENOUGH)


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
    values = values - values.mean(0)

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


def _step(values: np.ndarray) -> float:
    """Return what the values were rounded to. Whole numbers are taken as exact, unless many."""
    for decimals in range(7):
        if np.allclose(values, values.round(decimals), rtol=1e-13, atol=0):
            return 10.0**-decimals if decimals or len(np.unique(values)) > 2 * ENOUGH else 0.0
    return 0.0
