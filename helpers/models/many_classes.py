"""Softmax regression where the Hessian is too costly. No lesson needs you to read this.

With 30 classes and 60 features it has three million entries, and each Newton step takes a third of
a second. L-BFGS finds the same minimum from gradients alone. It needs few steps if the cost is
about equally steep in all directions, so θ is first rescaled by a guess at the Hessian. The guess
is a Kronecker product of two small matrices, one for the classes and one for the features.
"""

import numpy as np
from numpy import ndarray as Array
from scipy.linalg import eigh
from scipy.optimize import minimize
from scipy.sparse.linalg import LinearOperator

from helpers.models import logistic, softmax

MAX_NEWTON = 1e7  # multiplications for one Hessian
MAX_STEPS, TOLERANCE, DAMPING = 2000, 1e-9, 1e-9
FOR_ERRORS = 1e-6  # a tolerance that is enough for the three digits of J that we print


def fit(X: Array, y: Array, lam: float, start: Array, tolerance: float = TOLERANCE) -> Array:
    """Return the Θ of `softmax.fit`, by whichever method is quicker."""
    n, classes = X.shape[1], start.shape[1] + 1
    if classes == 2 or len(X) * start.size**2 <= MAX_NEWTON or not lam:
        return softmax.fit(X, y, lam, start)
    between, within = np.eye(classes - 1) - 1 / classes, logistic.penalty_matrix(n, lam)
    penalty, Y = _kronecker(between, within), softmax.one_hot(y, classes)

    # The axes U and V make both the guess and the penalty diagonal.
    P = softmax.probabilities(X, start)[:, 1:]
    weights = (P * (1 - P)).sum(axis=1) + DAMPING
    gram = (X.T * weights) @ X / weights.sum()
    of_classes, U = eigh(np.diag(P.sum(axis=0)) - P.T @ P, between)
    of_features, V = eigh(gram, gram + within + DAMPING * np.eye(n))
    scale = (np.outer(of_classes, of_features) + 1 - of_features).clip(DAMPING) ** -0.5

    def moved(move: Array) -> Array:
        return start.T + U @ (scale * move.reshape(scale.shape)) @ V.T

    def cost_and_gradient(move: Array) -> tuple[float, Array]:
        _, cost, gradient = softmax.evaluate(X, Y, penalty, moved(move).ravel())
        return cost, (scale * (U.T @ gradient.reshape(scale.shape) @ V)).ravel()

    options = {"maxiter": MAX_STEPS, "ftol": tolerance}
    origin = np.zeros(start.size)
    found = minimize(cost_and_gradient, origin, method="L-BFGS-B", jac=True, options=options)
    return moved(found.x).T


def _kronecker(A: Array, B: Array) -> LinearOperator:
    """Multiply as `np.kron(A, B)` does, for a symmetric B, without making that matrix."""
    size = len(A) * len(B)
    return LinearOperator(
        (size, size), lambda v: (A @ v.reshape(len(A), -1) @ B).ravel(), dtype=float
    )
