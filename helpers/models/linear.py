"""Polynomial regression with the penalty (λ/2m) Σ θ²."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin

from helpers.models import inputs
from helpers.models.costs import squared_costs
from helpers.models.features import Features
from helpers.models.orthogonal import OrthogonalFit
from helpers.models.polynomial import Polynomial, Setting, features_for, shared_terms
from helpers.models.ridge import Ridge


class Linear(RegressorMixin, Polynomial):
    """Least squares on polynomial terms. λ is the alpha of scikit-learn's `Ridge`.

    After `fit`: `coef_` holds θ for the standardized terms and `intercept_` the free constant.
    `underdetermined_` tells that many fits were equally good, so the smallest θ was taken.
    """

    def fit(self, x: Any, y: Any) -> Self:
        x = inputs.remember(self, x)
        y = inputs.numbers(inputs.target(y, x.shape[-1]), "y")
        features = features_for([self.setting])
        weights, rank_lost, shaky = _solve(features, features.learn(x), y, [self.setting])
        self.features_, self.coef_, self.intercept_ = features, weights[0], float(y.mean())
        self.underdetermined_ = bool(rank_lost[0])
        self.exact_ = OrthogonalFit(features, x, y) if shaky[0] else None
        if self.exact_:
            self.coef_, self.underdetermined_ = self.exact_.coef, self.exact_.underdetermined
        return self

    def predict(self, x: Any) -> np.ndarray:
        x = inputs.recall(self, x)
        if self.exact_:
            return self.exact_.predict(x)
        return self.intercept_ + self.coef_ @ self.features_(x)

    def sweep(
        self, x: np.ndarray, y: Any, new: np.ndarray, new_y: Any, settings: Sequence[Setting]
    ) -> tuple[np.ndarray, np.ndarray]:
        """As `Polynomial.sweep`. Axes in front of x, y and new hold more training sets."""
        features = features_for(settings)
        terms = features.learn(x)
        weights, _, shaky = _solve(features, terms, y, settings)
        mean = y.mean(-1)[..., None, None]
        fitted, predicted = weights @ terms, weights @ features(new)
        fitted += mean
        predicted += mean
        for place in map(tuple, np.argwhere(shaky)):
            rows = place[:-1]
            model = Linear(*settings[place[-1]]).fit(x[rows].T, y[rows])
            fitted[place], predicted[place] = model.predict(x[rows].T), model.predict(new[rows].T)
        own = squared_costs(fitted, y[..., None, :], out=fitted).mean(-1)
        return own, squared_costs(predicted, new_y, out=predicted)

    def refit(self, x: Any, targets: np.ndarray, new: Any) -> np.ndarray:
        """Predict the new rows once for each line of targets. The rows x are expanded only once."""
        features = features_for([self.setting])
        lines = inputs.columns(x)
        weights, _, shaky = _solve(features, features.learn(lines), targets, [self.setting])
        if shaky.any():
            return np.array([Linear(*self.setting).fit(x, y).predict(new) for y in targets])
        terms = features(inputs.same_features(new, len(lines), None))
        return weights[:, 0] @ terms + targets.mean(1, keepdims=True)


def _solve(
    features: Features, terms: np.ndarray, y: np.ndarray, settings: Sequence[Setting]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each setting's θ, whether it is one of many, and whether rounding may spoil it."""
    ridge = Ridge(terms, y - y.mean(-1, keepdims=True))
    weights = np.zeros((*y.shape[:-1], len(settings), terms.shape[-2]))
    rank_lost, shaky = np.zeros((2, *weights.shape[:-1]), dtype=bool)
    for places, used, lams in shared_terms(settings, features, np.abs(ridge.pull)):
        block = np.zeros((*y.shape[:-1], len(places), terms.shape[-2]))
        block[..., used], lost, faint = ridge.solve(used, lams)
        weights[..., places, :] = block
        if lost is not None:
            degree, _, chosen = settings[places[0]]
            rank_lost[..., places] = lost[..., None] & (lams == 0)
            if degree > 3 and chosen is None:  # only high powers look alike by rounding alone
                shaky[..., places] = faint[..., None] & (lams == 0)
    return weights, rank_lost, shaky
