"""Softmax regression where the Hessian is too large. No lesson needs you to read this.

With 30 classes and 60 features it has three million entries, and each Newton step takes a third of
a second. L-BFGS finds the same minimum from gradients alone. It needs few steps if the cost is
about equally steep in all directions, so θ is first rescaled by the Hessian at θ = 0. That one is a
Kronecker product of two small matrices, one for the classes and one for the features.
"""

import numpy as np
from numpy import ndarray as Array
from scipy.optimize import minimize
from scipy.sparse.linalg import LinearOperator

from helpers.models import logistic, softmax

MAX_NEWTON = 200  # coefficients
MAX_STEPS, TOLERANCE = 2000, 1e-9


def fit(X: Array, y: Array, lam: float, start: Array) -> Array:
    """Return the Θ of `softmax.fit`, by whichever method is quicker."""
    n, classes = X.shape[1], start.shape[1] + 1
    if classes == 2 or start.size <= MAX_NEWTON or not lam:
        return softmax.fit(X, y, lam, start)
    between, within = np.eye(classes - 1) - 1 / classes, logistic.penalty_matrix(n, lam)
    penalty = _kronecker(between, within)
    rescale = _kronecker(_inverse_root(between), _inverse_root(X.T @ X / classes + within))
    Y, first = softmax.one_hot(y, classes), start.T.ravel()

    def cost_and_gradient(move: Array) -> tuple[float, Array]:
        _, cost, gradient = softmax.evaluate(X, Y, penalty, first + rescale @ move)
        return cost, rescale @ gradient

    options = {"maxiter": MAX_STEPS, "ftol": TOLERANCE}
    found = minimize(cost_and_gradient, 0 * first, method="L-BFGS-B", jac=True, options=options)
    return (first + rescale @ found.x).reshape(-1, n).T


def _kronecker(A: Array, B: Array) -> LinearOperator:
    """Multiply as `np.kron(A, B)` does, for a symmetric B, without making that matrix."""
    size = len(A) * len(B)
    return LinearOperator((size, size), lambda v: (A @ v.reshape(len(A), -1) @ B).ravel())


def _inverse_root(A: Array) -> Array:
    values, vectors = np.linalg.eigh(A)
    return vectors / np.sqrt(values.clip(1e-12 * values[-1])) @ vectors.T
