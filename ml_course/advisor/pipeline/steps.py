"""The three transformers that scikit-learn lacks."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from helpers.models import inputs
from helpers.models.features import Features
from helpers.words import RAISED


class Clip(TransformerMixin, BaseEstimator):
    """Pulls back a value that lies far out, where a polynomial would explode.

    Far out is beyond all training values, and also over `room` standard deviations from their mean.
    """

    def __init__(self, room: Any = 4) -> None:
        self.room = room

    def fit(self, X: np.ndarray, y: Any = None) -> Self:
        mean, reach = X.mean(axis=0), self.room * X.std(axis=0)
        self.low_ = np.minimum(X.min(axis=0), mean - reach)
        self.high_ = np.maximum(X.max(axis=0), mean + reach)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return X.clip(self.low_, self.high_)


class Logarithm(TransformerMixin, BaseEstimator):
    """log(y), or log(1 + y) if y has zeros. The way back stops at twice the largest y."""

    def fit(self, y: np.ndarray, _: Any = None) -> Self:
        self.shift_ = float(y.min() <= 0)
        self.ceiling_ = np.log(2 * y.max() + self.shift_)
        return self

    def transform(self, y: np.ndarray) -> np.ndarray:
        return np.log(y + self.shift_)

    def inverse_transform(self, logs: np.ndarray) -> np.ndarray:
        return (np.exp(logs.clip(max=self.ceiling_)) - self.shift_).clip(min=0)


class Expand(TransformerMixin, BaseEstimator):
    """The course's polynomial terms, for a model that makes none of its own."""

    def __init__(self, degree: int = 2) -> None:
        self.degree = degree

    def fit(self, x: Any, y: Any = None) -> Self:
        self.features_ = Features(self.degree)
        self.features_.fit_transform(inputs.matrix(x))
        return self

    def transform(self, x: Any) -> np.ndarray:
        return self.features_.transform(inputs.matrix(x))

    def get_feature_names_out(self, input_features: Sequence[str]) -> np.ndarray:
        """Name the terms, as in "area² × quality"."""

        def power(column: int, exponent: int) -> str:
            return input_features[column] + str(exponent).translate(RAISED) * (exponent > 1)

        terms = (Counter(term).items() for term in self.features_.factors())
        return np.array([" × ".join(power(*each) for each in term) for term in terms], object)
