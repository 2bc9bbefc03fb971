"""Standardize, expand to a degree, standardize again.

Arrays here have one line for each feature and one column for each row of data, because numpy is
quickest along a line. Axes in front of those two hold several training sets at once.
"""

from math import comb

import numpy as np

MAX_FEATURES = 2000
MAX_EXPANDED = 300_000_000  # rows × features; each takes 8 bytes


def count_terms(expanded: int, indicators: int, degree: int) -> int:
    """How many terms do this many ordinary columns and indicator columns become?"""
    return comb(expanded + degree, degree) - 1 + (indicators if degree else 0)


def find_indicators(x: np.ndarray) -> np.ndarray:
    """Mark the columns of a table that hold at most two values. They are not expanded."""
    if x.shape[-2] == 1:
        return np.zeros(x.shape[:-1], dtype=bool)
    found = _two_valued(x[..., :50])  # a glance rules most columns out
    if x.shape[-1] > 50 and found.any():
        found[found] = _two_valued(x[found])
    return found


def _two_valued(x: np.ndarray) -> np.ndarray:
    return ((x == x.min(-1, keepdims=True)) | (x == x.max(-1, keepdims=True))).all(-1)


class Scale:
    """Standardize lines in place, and remember how. A constant line becomes zeros."""

    def __init__(self, lines: np.ndarray, rounding: float) -> None:
        m = lines.shape[-1]
        self.mean = lines.sum(-1, keepdims=True) / m
        lines -= self.mean
        spread = np.sqrt(np.vecdot(lines, lines) / m)[..., None]
        self.factor = 1 / np.where(spread > rounding * np.abs(self.mean), spread, np.inf)
        lines *= self.factor

    def apply(self, lines: np.ndarray) -> None:
        lines -= self.mean
        lines *= self.factor


class Features:
    """The way from columns to terms. Terms come in order of degree, the plain columns first."""

    def __init__(self, degree: int) -> None:
        self.degree = int(degree)

    def learn(self, x: np.ndarray) -> np.ndarray:
        """Learn the means and spreads from training rows, and return their terms."""
        self.width = x.shape[-2]
        self.expanded = np.arange(self.width)
        if self.degree > 1:
            self.expanded = np.flatnonzero(~find_indicators(x).reshape(-1, self.width).all(0))
        terms, plain, powers = self._room(x)
        self.first = Scale(plain, rounding=1e-14)
        self._multiply(plain, powers)
        self.second = Scale(powers, rounding=1e-9)
        return terms

    def __call__(self, x: np.ndarray) -> np.ndarray:
        """Return the terms of any rows."""
        terms, plain, powers = self._room(x)
        self.first.apply(plain)
        self._multiply(plain, powers)
        self.second.apply(powers)
        return terms

    def count(self, degree: int) -> int:
        """How many of the terms have at most this degree?"""
        return count_terms(len(self.expanded), self.width - len(self.expanded), degree)

    def _room(self, x: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        count, m = self.count(self.degree), x.shape[-1]
        if count > MAX_FEATURES or count * m > MAX_EXPANDED:
            raise ValueError(
                f"Degree {self.degree} expands {self.width} columns of {m:,} rows to {count:,} "
                f"features. The limit is {MAX_FEATURES:,} features, and {MAX_EXPANDED:,} for rows "
                "× features. Lower the degree or use fewer columns."
            )
        terms = np.empty((*x.shape[:-2], max(count, self.width), m))
        for start in range(0, m, 2048):  # a piece that fits the processor's cache turns faster
            terms[..., : self.width, start : start + 2048] = x[..., start : start + 2048]
        return terms, terms[..., : self.width, :], terms[..., self.width :, :]

    def _multiply(self, plain: np.ndarray, powers: np.ndarray) -> None:
        """Fill in the higher terms: each column times those one degree down that follow it."""
        if not powers.size:
            return
        lower, n, end = plain[..., self.expanded, :], len(self.expanded), 0
        for power in range(1, self.degree):
            first = end
            for place, column in enumerate(self.expanded):
                size = comb(n - place + power - 1, power)
                block = powers[..., end : end + size, :]
                np.multiply(lower[..., -size:, :], plain[..., column, None, :], out=block)
                end += size
            lower = powers[..., first:end, :]
