"""Solve (AᵀA + λI) θ = Aᵀy for many λ and many subsets of the terms."""

from functools import cached_property
from typing import Any

import numpy as np

# The normal equations are safe if all eigenvalues, or else λ, reach this share of rows × terms.
SAFE_EIGENVALUE, SAFE_LAMBDA = 1e-9, 1e-11
FAINT = 1e-9  # a singular value below this share of the largest has lost half of its digits


class Ridge:
    """The products that all settings share. Both the terms and y have a mean of zero."""

    def __init__(self, terms: np.ndarray, y: np.ndarray) -> None:
        self.terms, self.y = terms, y
        self.gram = terms @ terms.mT
        self.pull = y @ terms.T if terms.ndim == 2 else (terms @ y[..., None])[..., 0]
        self.cells = terms.shape[-2] * terms.shape[-1]

    @cached_property
    def well_posed(self) -> bool:
        """Are the terms so unlike each other that every subset is safe without a penalty?"""
        count, m = self.terms.shape[-2:]
        return m > count and bool(
            np.linalg.eigvalsh(self.gram).min() > SAFE_EIGENVALUE * self.cells
        )

    @cached_property
    def rotated(self) -> tuple[np.ndarray, np.ndarray]:
        """The terms and y, turned so that they need no more rows than there are terms."""
        q, r = np.linalg.qr(self.terms.mT)
        return r, self.y[..., None, :] @ q

    def solve(self, used: Any, lams: np.ndarray) -> tuple[np.ndarray, Any, Any]:
        """Return θ for each λ. Where λ is near 0, also tell: is rank lost, is a direction faint?"""
        gram = self.gram[..., used, :][..., used]
        count = gram.shape[-1]
        if not count or lams.min() > SAFE_LAMBDA * self.cells or self.well_posed:
            systems = gram[..., None, :, :] + lams[:, None, None] * np.eye(count)
            if self.y.ndim == self.terms.ndim:  # many targets for the same rows
                return np.linalg.solve(systems, self.pull.T[used]).transpose(2, 0, 1), None, None
            return np.linalg.solve(systems, self.pull[..., None, used, None])[..., 0], None, None
        triangle, y = self.rotated
        u, s, vt = np.linalg.svd(triangle[..., used], full_matrices=False)
        m = self.y.shape[-1]
        real = s > s[..., :1] * 1e-13
        real[..., m - 1 :] = False  # centring takes one direction away
        shrink = np.where(real, s, 0)[..., None, :] / (
            np.where(real, s * s, 1)[..., None, :] + lams[:, None]
        )
        theta = (shrink * (y @ u)) @ vt
        return theta, real.sum(-1) < count, s[..., min(count, m - 1) - 1] < s[..., 0] * FAINT
