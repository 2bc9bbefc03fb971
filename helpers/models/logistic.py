"""Polynomial logistic regression, for two or more classes."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin

from helpers.models import inputs
from helpers.models.costs import log_costs
from helpers.models.features import Features
from helpers.models.newton import Newton, chances_of, pieces, scores_of
from helpers.models.polynomial import Polynomial, Setting, features_for, shared_terms
from helpers.models.threads import one_thread

MAX_COEFFICIENTS = 4000  # Newton's method keeps a square matrix of this size


class Logistic(ClassifierMixin, Polynomial):
    """Log loss on polynomial terms. λ is 1/C of scikit-learn's `LogisticRegression`.

    After `fit`: `coef_` and `intercept_` hold θ for the standardized terms, in one line for two
    classes and one for each class otherwise. `separable_` tells that λ is 0 and no training row
    is wrong. A larger θ would then always fit better, and the search stopped with J near 0.
    """

    @one_thread()
    def fit(self, x: Any, y: Any) -> Self:
        x = inputs.remember(self, x)
        self.classes_, truth = inputs.classes(y, x.shape[-1])
        features = features_for([self.setting])
        terms = features.learn(x)
        theta = np.pad(_solve(features, terms, truth, [self.setting])[0], [(1, 0), (0, 0)])
        if len(truth) > 2:  # only the differences between classes count, so let θ add up to 0
            theta -= theta.mean(0)
        self.features_, self.theta_ = features, theta
        shown = theta[1:] if len(truth) == 2 else theta
        self.intercept_, self.coef_ = shown[:, 0], shown[:, 1:]
        all_right = (_chances(self.theta_, terms).argmax(0) == truth.argmax(0)).all()
        self.separable_ = bool(self.lam == 0 and all_right)
        return self

    def predict_proba(self, x: Any) -> np.ndarray:
        x = inputs.recall(self, x)
        return _chances(self.theta_, self.features_(x)).T

    def predict(self, x: Any) -> np.ndarray:
        chances = self.predict_proba(x)
        return self.classes_[chances.argmax(1)]

    @one_thread()
    def sweep(
        self, x: np.ndarray, y: Any, new: np.ndarray, new_y: Any, settings: Sequence[Setting]
    ) -> tuple[np.ndarray, np.ndarray]:
        features, (classes, truth) = features_for(settings), inputs.classes(y, x.shape[-1])
        terms = features.learn(x)
        thetas = _solve(features, terms, truth, settings)
        own = _costs(thetas, terms, classes, y).mean(1)
        return own, _costs(thetas, features(new), classes, new_y)


def _chances(theta: np.ndarray, terms: np.ndarray) -> np.ndarray:
    return chances_of(scores_of(theta[1:] - theta[0], terms))


def _costs(thetas: np.ndarray, terms: np.ndarray, classes: np.ndarray, y: np.ndarray) -> np.ndarray:
    costs, together = np.empty((len(thetas), len(y))), np.concatenate(thetas)
    for rows in pieces(terms):
        scores = scores_of(together, terms[:, rows])  # one product for all settings
        chances = np.array([chances_of(each) for each in scores.reshape(*thetas.shape[:2], -1)])
        costs[:, rows] = log_costs(chances, classes, y[rows])
    return costs


def _solve(
    features: Features, terms: np.ndarray, truth: np.ndarray, settings: Sequence[Setting]
) -> np.ndarray:
    """Return θ for each setting and each class but the first, the intercept in front."""
    if (len(truth) - 1) * len(terms) > MAX_COEFFICIENTS:
        raise ValueError(
            f"{len(truth)} classes and {len(terms):,} features need more than the limit of "
            f"{MAX_COEFFICIENTS:,} coefficients. Use fewer classes or columns, or a lower degree."
        )
    strength = np.empty(0)
    if any(setting.terms for setting in settings):
        strength = ((terms @ truth.T) ** 2 / truth.sum(1)).sum(1)  # variance between the classes
    thetas = np.zeros((len(settings), len(truth) - 1, 1 + len(terms)))
    last = thetas[0]  # each solution is a good start for the next smaller λ, or for more terms
    for places, used, lams in shared_terms(settings, features, strength):
        slots = np.append(0, 1 + np.arange(len(terms))[used])
        newton = Newton(terms[used], truth, last[:, slots])
        for k in np.argsort(-lams):
            thetas[places[k]][:, slots] = newton.solve(lams[k])
            last = thetas[places[k]] if lams[k] else last
    return thetas
