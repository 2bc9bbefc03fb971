"""How much of the error does a change remove, and how sure is that?"""

from typing import NamedTuple

import numpy as np

from ml_course.advisor.clean.problem import Problem

# Folds share training rows, and each is fitted on fewer rows than the real model, so the plain
# standard error is too small. It is inflated, and a share of the change itself is added to it. The
# factors were set on problems with known gains, so that the 90% intervals hold them about 90% of
# the time. `python run.py bench advice` checks that on others.
INFLATION, CHANGE_SHARE = 1.7, 0.2
FORECAST_FACTOR, FORECAST_CHANGE_SHARE = 0.25, 0.35
SMALL = 200  # rows; beyond these the share of the change fades
DISCOUNT = 0.2  # standard errors to take off a measured gain, which is the best of several tries
MIN_GAIN = 0.04  # the least discounted gain that is worth advising
STRETCHES = 24  # neighbours in time err alike, so each stretch of them is one cluster
Z90 = 1.645


class Change(NamedTuple):
    """The logarithm of error after ÷ error before, and its standard error."""

    log_ratio: float
    standard_error: float
    discount: float = DISCOUNT

    def gain(self, z: float = 0) -> float:
        """The share of the error that is removed, less z standard errors."""
        return float(1 - np.exp(min(self.log_ratio + z * self.standard_error, 50)))

    @property
    def discounted_gain(self) -> float:
        return self.gain(self.discount)


class PairedComparison:
    """Compares losses row by row. Rows with the same number in `clusters` are not independent."""

    def __init__(self, clusters: np.ndarray, usual_error: float) -> None:
        self.clusters = clusters
        self.tolerance = 1e-12 * usual_error + 1e-300  # losses below it are rounding, and all equal

    def compare(self, after: np.ndarray, before: np.ndarray) -> Change:
        """Pairing takes out what is hard about a row, and leaves what the change did to it."""
        both = ~np.isnan(after + before)
        after, before = after[both] + self.tolerance, before[both] + self.tolerance
        log_ratio = np.log(after.mean() / before.mean())
        plain = self._standard_error(after / after.mean() - before / before.mean(), both)
        added = CHANGE_SHARE * log_ratio * min(1, np.sqrt(SMALL / len(after)))
        return Change(log_ratio, np.hypot(INFLATION * plain, added))

    def forecast(self, ratio: float, before: np.ndarray) -> Change:
        known = ~np.isnan(before)
        errors = before[known] + self.tolerance
        plain = self._standard_error(errors / errors.mean() - 1, known)
        error = np.hypot(FORECAST_FACTOR * plain, FORECAST_CHANGE_SHARE * np.log(ratio))
        return Change(np.log(ratio), error, discount=0)  # there is only one, so none was picked

    def _standard_error(self, deviations: np.ndarray, rows: np.ndarray) -> float:
        sums = np.bincount(self.clusters[rows], deviations)
        count = max(2, int(np.count_nonzero(sums)))
        return float(np.sqrt((sums**2).sum() * count / (count - 1)) / len(deviations))


def clusters(problem: Problem) -> np.ndarray:
    if problem.time is not None:
        return problem.time * STRETCHES // (problem.time.max() + 1)
    return np.arange(len(problem.y)) if problem.groups is None else problem.groups


def error_with_twice_the_rows(train: float, validation: float) -> float:
    """Forecast validation error from the gap.

    A fit that spends a share q of its rows on coefficients has errors of about L(1 − q) on those
    rows and L / (1 − q) on new ones, where L is the level at which its learning curves will meet.
    The two errors give q and L, and twice the rows halve q.
    """
    q = np.clip(1 - np.sqrt(train / validation), 0, 0.8)
    return float(validation * (1 - q) / (1 - q / 2))
