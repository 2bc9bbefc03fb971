"""Polynomial features: standardize the columns, multiply them together, and standardize again.

Two columns a and b at degree 2 become the five **terms** a, b, a², ab and b². Standardizing gives
each a mean of 0 and a standard deviation of 1, so that the penalty treats all of them alike.

An **indicator** is a column with two values, such as one category of a one-hot encoding. Its square
would say nothing new. But a number times an indicator does: it gives that category a slope of its
own. So a term holds at most one indicator.

X is examples × features. It may also be a stack of such matrices, which is why the code counts
axes from the end: −2 runs over the examples and −1 over the features.
"""

from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy import ndarray as Array

from helpers.models.inputs import MAX_CELLS

MAX_FEATURES = 2000


class Scaler:
    """Standardizes columns in place. One that varies only by rounding becomes zeros."""

    def __init__(self, tolerance: float) -> None:
        self.tolerance = tolerance

    def fit_in_place(self, X: Array) -> None:
        m = X.shape[-2]
        self.mean = X.sum(axis=-2, keepdims=True) / m
        X -= self.mean
        std = np.sqrt(np.vecdot(X.mT, X.mT) / m)[..., None, :]
        varies = std > self.tolerance * np.abs(self.mean)
        self.scale = 1 / np.where(varies, std, np.inf)  # dividing by ∞ zeroes a constant column
        X *= self.scale

    def apply_in_place(self, X: Array) -> None:
        X -= self.mean
        X *= self.scale


class Features:
    """Turns columns into terms, in order of degree: first the columns, then their products."""

    def __init__(self, degree: int) -> None:
        self.degree = int(degree)
        self.column_scaler = Scaler(tolerance=1e-14)
        self.product_scaler = Scaler(tolerance=1e-9)  # products carry more rounding error

    def fit_transform(self, X: Array) -> Array:
        """Learn the means and standard deviations of the training set, and return its terms."""
        self.width = X.shape[-1]
        marked: Any = np.zeros(self.width, dtype=bool)
        if self.degree > 1:
            marked = is_indicator(X).reshape(-1, self.width).all(axis=0)
        self.indicators, self.numbers = np.flatnonzero(marked), np.flatnonzero(~marked)
        terms, columns, products = self._allocate(X)
        self.column_scaler.fit_in_place(columns)
        self._multiply(columns, products)
        self.product_scaler.fit_in_place(products)
        return terms[..., : self.count(self.degree)]

    def transform(self, X: Array) -> Array:
        """Return the terms of any examples, scaled as those of the training set were."""
        terms, columns, products = self._allocate(X)
        self.column_scaler.apply_in_place(columns)
        self._multiply(columns, products)
        self.product_scaler.apply_in_place(products)
        return terms[..., : self.count(self.degree)]

    def count(self, degree: int) -> int:
        """How many of the terms have at most this degree?"""
        return count_terms(len(self.numbers), len(self.indicators), degree)

    def factors(self) -> list[tuple[int, ...]]:
        """List the columns that each term is the product of. (0, 0, 2) stands for a²c."""
        terms: list[tuple[int, ...]] = [(column,) for column in range(self.width)]
        for degree in range(2, self.degree + 1 if len(self.numbers) else 0):
            lower = list(combinations_with_replacement(self.numbers.tolist(), degree - 1))
            terms += [(column, *term) for column in self.indicators.tolist() for term in lower]
            terms += combinations_with_replacement(self.numbers.tolist(), degree)
        return terms[: self.count(self.degree)]

    def _allocate(self, X: Array) -> tuple[Array, Array, Array]:
        """Return an array for the terms, and its two parts: a copy of X, and room for products."""
        count, m = max(self.count(self.degree), self.width), X.shape[-2]
        if self.count(self.degree) > MAX_FEATURES or count * m > MAX_CELLS:
            raise ValueError(
                f"Degree {self.degree} expands {self.width} columns of {m:,} rows to {count:,} "
                f"features. The limit is {MAX_FEATURES:,} features, and {MAX_CELLS:,} for rows "
                "× features. Lower the degree or use fewer columns."
            )
        terms = np.empty((*X.shape[:-2], count, m)).mT  # column-major: a term is contiguous
        terms[..., : self.width] = X
        return terms, terms[..., : self.width], terms[..., self.width :]

    def _multiply(self, columns: Array, products: Array) -> None:
        """Fill in each degree from the numbers' terms one degree below.

        Each indicator multiplies all of those. Then come a·(a, b, c), b·(b, c) and c·(c).
        """
        if not products.size:
            return
        previous, n, end = columns[..., self.numbers], len(self.numbers), 0
        for degree in range(1, self.degree):
            for column in self.indicators:
                start, end = end, end + previous.shape[-1]
                np.multiply(columns[..., column, None], previous, out=products[..., start:end])
            start = end
            for index, column in enumerate(self.numbers):
                size = comb(n - index + degree - 1, degree)  # how many use no earlier column
                block = products[..., end : end + size]
                np.multiply(columns[..., column, None], previous[..., -size:], out=block)
                end += size
            previous = products[..., start:end]


def count_terms(numbers: int, indicators: int, degree: int) -> int:
    """How many terms do this many columns of numbers and of indicators become?"""
    for_each_indicator = comb(numbers + degree - 1, numbers) if degree else 0
    return comb(numbers + degree, degree) - 1 + indicators * for_each_indicator


def is_indicator(X: Array) -> Array:
    """Mark the columns that hold at most two values. They get no powers.

    A lone column is always expanded: a curve's degree must not depend on which examples it got.
    """
    if X.shape[-1] == 1:
        return np.zeros((*X.shape[:-2], 1), dtype=bool)
    found = _has_two_values(X[..., :50, :].mT)  # the first examples rule most columns out
    if X.shape[-2] > 50 and found.any():
        found[found] = _has_two_values(X.mT[found])
    return found


def _has_two_values(values: Array) -> Array:
    low, high = values.min(axis=-1, keepdims=True), values.max(axis=-1, keepdims=True)
    return ((values == low) | (values == high)).all(axis=-1)


def relevance(terms: Array, Y: Array) -> Array:
    """Score each term. Y is a centred target as one column, or else one-hot classes.

    The score is proportional to the squared correlation, or to the variance between the classes.
    """
    squared_norms = (Y**2).sum(axis=0)
    return ((terms.T @ Y) ** 2 / np.where(squared_norms > 0, squared_norms, 1)).sum(axis=1)


def strongest(scores: Array, count: int) -> Array:
    """Return the indices of the highest scores. Of two that differ by rounding, the first wins."""
    relative = scores / (scores.max(initial=0) or 1)
    return np.argsort(-relative.astype(np.float32), kind="stable")[:count]


def select(terms: Array, Y: Array, count: int | None) -> tuple[Array, Array]:
    """Return the `count` most relevant terms, or all of them, and their boolean mask."""
    if count is None:
        return terms, np.ones(terms.shape[1], dtype=bool)
    kept = np.isin(np.arange(terms.shape[1]), strongest(relevance(terms, Y), count))
    return terms[:, kept], kept


def with_ones(*sets: Array) -> Array:
    """Stack these examples, and put a column of ones in front. Its parameter is the intercept."""
    X = np.ones((sum(map(len, sets)), 1 + sets[0].shape[1]), order="F")
    np.concatenate(sets, out=X[:, 1:])
    return X
