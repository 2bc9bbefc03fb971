"""Least squares where the normal equation would lose its digits. No lesson needs you to read this.

High powers of x look so alike that XᵀX is nearly singular. With λ near 0, two things are tried:

1. The singular value decomposition (SVD) of X, which loses half as many digits. If many fits are
   equally good, it finds the one with the smallest θ.
2. If even that is inaccurate, orthogonal polynomials. Each is x times an earlier one, made
   orthogonal on the training set to all before it (Arnoldi's method). They span the same curves
   as x, x², x³, ..., and lose no digits.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array

from helpers.models.features import Features
from helpers.models.hyperparameters import Hyperparameters

# The normal equation is safe if λ, or else each eigenvalue of XᵀX, reaches this share of m × n.
SAFE_LAMBDA, SAFE_EIGENVALUE = 1e-11, 1e-9
MAX_CONDITION = 1e9  # past this ratio of singular values, the SVD has lost half of its digits


def is_regularized(X: Array, lam: float) -> bool:
    """Is λ large enough to make the normal equation safe?"""
    m, n = X.shape[-2:]
    return not n or lam > SAFE_LAMBDA * m * n


def is_well_conditioned(gram: Array, m: int) -> bool:
    """Is XᵀX so far from singular that any subset of its terms is safe without a penalty?"""
    n = gram.shape[-1]
    return m > n and bool(np.linalg.eigvalsh(gram).min() > SAFE_EIGENVALUE * m * n)


class Solution(NamedTuple):
    thetas: Array  # λs × terms × targets
    singular: Array  # at λ = 0, many θ are equally good
    inaccurate: Array  # at λ = 0, rounding has spoiled θ


class SVDSolver:
    """X and the targets Y are centred. Axes in front of theirs hold several training sets."""

    def __init__(self, X: Array, Y: Array) -> None:
        self.m = X.shape[-2]
        Q, self.R = np.linalg.qr(X)  # R stands in for X, and has at most a row for each term
        self.Y = Q.mT @ Y

    def solve(self, kept: Any, lams: Array) -> Solution:
        """θ = V diag(s / (s² + λ)) Uᵀy, on the kept terms."""
        U, s, Vt = np.linalg.svd(self.R[..., kept], full_matrices=False)
        n = Vt.shape[-1]
        nonzero = s > s[..., :1] * 1e-13
        nonzero[..., self.m - 1 :] = False  # centring takes one dimension away
        factors = np.where(nonzero, s, 0)[..., None, :] / (
            np.where(nonzero, s * s, 1)[..., None, :] + lams[:, None]
        )
        thetas = Vt.mT[..., None, :, :] @ (factors[..., None] * (U.mT @ self.Y)[..., None, :, :])
        smallest = s[..., min(n, self.m - 1) - 1]
        return Solution(thetas, nonzero.sum(-1) < n, smallest * MAX_CONDITION < s[..., 0])


def suits_orthogonal_fit(chosen: Hyperparameters) -> bool:
    """It knows no penalty and no choice of terms. And only high powers look alike by rounding."""
    return chosen.lam == 0 and chosen.terms is None and chosen.degree > 3


class OrthogonalFit:
    """The least-squares polynomial of this degree. `coef` is its θ for the terms of `Features`."""

    def __init__(self, degree: int, X: Array, y: Array) -> None:
        self.features = features = Features(degree)
        features.fit_transform(X)
        # Terms with an indicator come last, so that no other polynomial holds a part of them.
        indicators = set(features.indicators.tolist())
        terms = [(), *sorted(features.factors(), key=lambda term: term[0] in indicators)]
        place = {tuple(sorted(term)): k for k, term in enumerate(terms)}
        self.recurrence = [(place[term[1:]], term[0]) for term in terms[1:]]
        self.projections: list[Array] = []
        self.norms: list[float] = []
        self.kept = np.ones(len(terms), dtype=bool)  # False: it is zero on every training example
        self.weights = y @ self._basis(X, learn=True) / len(y)
        self.weights[~self.kept] = 0
        self.underdetermined = not self.kept.all()

        # Polynomials that vanish on the training set change θ but not J: use them to shrink θ.
        theta = self._as_theta(terms, place)
        if self.underdetermined:
            free = theta[~self.kept]
            size = np.linalg.norm(free, axis=1) + 1e-300
            moves = np.linalg.lstsq((free / size[:, None]).T, -self.weights @ theta)[0]
            self.weights[~self.kept] = moves / size
        self.coef = self.weights @ theta

    def predict(self, X: Array) -> Array:
        return self._basis(X) @ self.weights

    def _basis(self, X: Array, learn: bool = False) -> Array:
        """Evaluate the polynomials. Learning and replaying share each rounding, or they drift."""
        Z = X.copy()
        self.features.column_scaler.apply_in_place(Z)
        basis = np.ones((len(Z), len(self.kept)), order="F")
        for k, (parent, column) in enumerate(self.recurrence, start=1):
            new = Z[:, column] * basis[:, parent]
            before = np.linalg.norm(new)
            if learn:
                self.projections.append(np.zeros((2, k)))
            for projection in self.projections[k - 1]:  # twice, to remove the first's rounding
                if learn and self.kept[parent]:
                    projection[:] = new @ basis[:, :k] / len(new) * self.kept[:k]
                new -= np.einsum("mk,k->m", basis[:, :k], projection)
            if learn:
                after = np.linalg.norm(new)
                self.kept[k] = self.kept[parent] and after > 1e-10 * before
                self.norms.append(after / np.sqrt(len(new)) if self.kept[k] else 1.0)
            basis[:, k] = new / self.norms[k - 1]
        return basis

    def _as_theta(self, terms: list[tuple[int, ...]], place: dict[tuple[int, ...], int]) -> Array:
        """Write each polynomial as coefficients of the standardized terms."""
        powers, features = np.eye(len(terms)), self.features
        for k, (parent, column) in enumerate(self.recurrence, start=1):
            new = -self.projections[k - 1].sum(0) @ powers[:k]
            for j in np.flatnonzero(powers[parent]):
                new[place[tuple(sorted((column, *terms[j])))]] += powers[parent, j]
            powers[k] = new / self.norms[k - 1]
        order = [place[tuple(sorted(term))] for term in features.factors()]
        scale = np.append(np.sign(features.column_scaler.scale), features.product_scaler.scale)
        return powers[:, order] / np.where(scale > 0, scale, np.inf)
