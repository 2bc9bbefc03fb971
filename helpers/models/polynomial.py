"""What Linear and Logistic share: three settings, and a way to fit many settings at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import BaseEstimator

from helpers.models import inputs
from helpers.models.features import Features


class Setting(NamedTuple):
    degree: int
    lam: float
    terms: int | None = None


class Polynomial(BaseEstimator):
    """A model on polynomial terms.

    `lam` is the λ of the penalty (λ/2m) Σ θ². With `terms=k`, only the k terms most correlated
    with the target on the training rows are used.
    """

    def __init__(self, degree: int = 1, lam: float = 0.0, terms: int | None = None) -> None:
        self.degree = degree
        self.lam = lam
        self.terms = terms

    @property
    def setting(self) -> Setting:
        return Setting(self.degree, self.lam, self.terms)

    def sweep(
        self, x: np.ndarray, y: Any, new: np.ndarray, new_y: Any, settings: Sequence[Setting]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Fit every setting on one expansion. Return their training J, and each new row's cost.

        x and new hold one line for each feature.
        """
        raise NotImplementedError


def features_for(settings: Sequence[Setting]) -> Features:
    """Check the settings, and return features that are rich enough for all of them."""
    for degree, lam, terms in settings:
        inputs.whole(degree, "degree", least=0)
        inputs.penalty(lam)
        if terms is not None:
            inputs.whole(terms, "terms", least=1)
    return Features(max(setting.degree for setting in settings))


def shared_terms(
    settings: Sequence[Setting], features: Features, strength: np.ndarray
) -> Iterator[tuple[list[int], Any, np.ndarray]]:
    """Group the settings that differ only in λ. Yield their places, their terms and their λs."""
    groups = defaultdict(list)
    for place, setting in enumerate(settings):
        groups[setting.degree, setting.terms].append(place)
    for (degree, terms), places in groups.items():
        used: Any = slice(features.count(degree))
        if terms is not None:
            used = np.argsort(-strength[used].astype(np.float32), kind="stable")[:terms]
        yield places, used, np.array([settings[place].lam for place in places], dtype=float)
