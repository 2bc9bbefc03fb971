"""The steps that scikit-learn lacks."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from sklearn.utils.metaestimators import available_if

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
        X = np.asarray(X)
        mean, reach = X.mean(axis=0), self.room * X.std(axis=0)
        self.low_ = np.minimum(X.min(axis=0), mean - reach)
        self.high_ = np.maximum(X.max(axis=0), mean + reach)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return np.clip(np.asarray(X), self.low_, self.high_)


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

    def names(self, columns: Sequence[str]) -> np.ndarray:
        """Name the terms, as in "area² × quality"."""

        def power(column: int, exponent: int) -> str:
            name = columns[column]
            name = f"({name})" if name.endswith(" is missing") or " = " in name else name
            return name + str(exponent).translate(RAISED) * (exponent > 1)

        terms = (Counter(term).items() for term in self.features_.factors() if len(term) > 1)
        products = (" × ".join(power(*each) for each in term) for term in terms)
        return np.array([*columns, *products], dtype=object)


class NumberedClasses(ClassifierMixin, BaseEstimator):
    """For a classifier, such as XGBoost's, that takes no other classes than 0, 1, 2 and so on."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, x: Any, y: Any) -> Self:
        self.classes_, numbers = np.unique(y, return_inverse=True)
        self.estimator_ = clone(self.estimator).fit(x, numbers)
        return self

    def predict(self, x: Any) -> np.ndarray:
        return self.classes_[np.ravel(self.estimator_.predict(x))]

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, x: Any) -> np.ndarray:
        return self.estimator_.predict_proba(x)
