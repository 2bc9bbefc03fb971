"""Least squares at λ = 0 when high powers are too alike for floating point to tell apart.

Instead of x, x², x³, ..., each new polynomial is x times an earlier one, made orthogonal on the
training rows to all before it (Arnoldi's method). They span the same curves and lose no digits.
"""

from itertools import combinations_with_replacement

import numpy as np

from helpers.models.features import Features


class OrthogonalFit:
    def __init__(self, features: Features, x: np.ndarray, y: np.ndarray) -> None:
        self.scale = features.first
        terms = [
            term
            for power in range(features.degree + 1)
            for term in combinations_with_replacement(features.expanded.tolist(), power)
        ]
        terms += [(column,) for column in range(len(x)) if column not in features.expanded]
        place = {term: k for k, term in enumerate(terms)}
        self.recipe = [(place[term[1:]], term[0]) for term in terms[1:]]
        self.overlaps: list[np.ndarray] = []
        self.norms: list[float] = []
        self.kept = np.ones(len(terms), dtype=bool)  # False: it is zero on every training row
        self.weights = self._basis(x, learn=True) @ y / len(y)
        self.weights[~self.kept] = 0
        self.underdetermined = not self.kept.all()

        # Polynomials that vanish on the training rows change θ but not J: use them to shrink θ.
        theta = self._as_theta(features, terms, place)
        if self.underdetermined:
            free = theta[~self.kept]
            size = np.linalg.norm(free, axis=1) + 1e-300
            moves = np.linalg.lstsq((free / size[:, None]).T, -self.weights @ theta)[0]
            self.weights[~self.kept] = moves / size
        self.coef = self.weights @ theta

    def predict(self, x: np.ndarray) -> np.ndarray:
        return self.weights @ self._basis(x)

    def _basis(self, x: np.ndarray, learn: bool = False) -> np.ndarray:
        """Evaluate the polynomials. Learning and replaying share each rounding, or they drift."""
        z = x.copy()
        self.scale.apply(z)
        basis = np.ones((len(self.kept), z.shape[1]))
        for k, (parent, column) in enumerate(self.recipe, start=1):
            line = z[column] * basis[parent]
            before = np.linalg.norm(line)
            if learn:
                self.overlaps.append(np.zeros((2, k)))
            for overlap in self.overlaps[k - 1]:  # twice, to remove the first pass's rounding
                if learn and self.kept[parent]:
                    overlap[:] = basis[:k] @ line / len(line) * self.kept[:k]
                line -= np.einsum("k,km->m", overlap, basis[:k])
            if learn:
                after = np.linalg.norm(line)
                self.kept[k] = self.kept[parent] and after > 1e-10 * before
                self.norms.append(after / np.sqrt(len(line)) if self.kept[k] else 1.0)
            basis[k] = line / self.norms[k - 1]
        return basis

    def _as_theta(
        self, features: Features, terms: list[tuple[int, ...]], place: dict[tuple[int, ...], int]
    ) -> np.ndarray:
        """Write each polynomial as coefficients of the standardized terms of `features`."""
        powers = np.eye(len(terms))
        for k, (parent, column) in enumerate(self.recipe, start=1):
            line = -self.overlaps[k - 1].sum(0) @ powers[:k]
            for j in np.flatnonzero(powers[parent]):
                line[place[tuple(sorted((column, *terms[j])))]] += powers[parent, j]
            powers[k] = line / self.norms[k - 1]
        order = [place[column,] for column in range(features.width)]
        order += [k for k, term in enumerate(terms) if len(term) > 1]
        factor = np.append(np.sign(self.scale.factor), features.second.factor)
        return powers[:, order] / np.where(factor > 0, factor, np.inf)
