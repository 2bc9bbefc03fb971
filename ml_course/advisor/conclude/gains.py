"""How much of the error does a change remove, and how sure is that?"""

from typing import NamedTuple

import numpy as np

# Folds share training rows, and each is fitted on fewer rows than the real model, so the plain
# standard error is too small. These factors were set on problems with known gains, so that the 90%
# intervals hold them about 90% of the time. `python run.py bench advice` checks that on others.
WIDEN, DRIFT = 1.7, 0.2
SMALL = 200  # rows; beyond these the drift fades
FORECAST_DRIFT, FORECAST_NOISE = 0.35, 0.25
CAUTION = 0.4  # standard errors to take off a gain before ranking it
Z90 = 1.645


class Change(NamedTuple):
    """The logarithm of error after ÷ error before, and its standard error."""

    log_ratio: float
    doubt: float

    def gain(self, errors: float = 0) -> float:
        """The share of the error that is removed, less this many standard errors."""
        return float(1 - np.exp(min(self.log_ratio + errors * self.doubt, 50)))

    @property
    def cautious(self) -> float:
        return self.gain(CAUTION)


class Scales:
    """Compares errors row by row. Rows with the same number in `units` count as one witness."""

    def __init__(self, units: np.ndarray, dust: float) -> None:
        self.units, self.dust = units, dust  # errors below the dust are rounding, and all equal

    def compare(self, after: np.ndarray, before: np.ndarray) -> Change:
        """Pairing takes out what is hard about a row, and leaves what the change did to it."""
        both = ~np.isnan(after + before)
        after, before = after[both] + self.dust, before[both] + self.dust
        log_ratio = np.log(after.mean() / before.mean())
        noise = self._standard_error(after / after.mean() - before / before.mean(), both)
        drift = DRIFT * log_ratio * min(1, np.sqrt(SMALL / len(after)))
        return Change(log_ratio, np.hypot(WIDEN * noise, drift))

    def forecast(self, ratio: float, before: np.ndarray) -> Change:
        known = ~np.isnan(before)
        errors = before[known] + self.dust
        noise = self._standard_error(errors / errors.mean() - 1, known)
        return Change(
            np.log(ratio), np.hypot(FORECAST_NOISE * noise, FORECAST_DRIFT * np.log(ratio))
        )

    def _standard_error(self, deviations: np.ndarray, rows: np.ndarray) -> float:
        sums = np.bincount(self.units[rows], deviations)
        count = max(2, int(np.count_nonzero(sums)))
        return float(np.sqrt(sums @ sums * count / (count - 1)) / len(deviations))


def error_with_twice_the_rows(train: float, validation: float) -> float:
    """Forecast validation error from the gap.

    A fit that spends a share q of its rows on coefficients has errors of about L(1 − q) on those
    rows and L / (1 − q) on new ones, where L is the level at which its learning curves will meet.
    The two errors give q and L, and twice the rows halve q.
    """
    q = np.clip(1 - np.sqrt(train / validation), 0, 0.8)
    return float(validation * (1 - q) / (1 - q / 2))
