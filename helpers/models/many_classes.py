"""Softmax regression where the Hessian is too costly. No lesson needs you to read this.

With 30 classes and 60 features it has three million entries, and each Newton step takes a third of
a second. L-BFGS finds the same minimum from gradients alone. It needs few steps if the cost is
about equally steep in all directions, so θ is first rescaled by a guess at the Hessian. The guess
is a Kronecker product of two small matrices, one for the classes and one for the features.
"""

from collections.abc import Callable

import numpy as np
from numpy import ndarray as Array
from scipy.linalg import eigh
from scipy.optimize import minimize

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
    loss_and_gradient = _summed_loss(X, y, classes)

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
        Theta = moved(move)
        (loss, gradient), penalty_gradient = loss_and_gradient(Theta), between @ Theta @ within
        cost = loss + np.vdot(Theta, penalty_gradient) / 2
        return cost, (scale * (U.T @ (gradient + penalty_gradient) @ V)).ravel()

    options = {"maxiter": MAX_STEPS, "ftol": tolerance}
    origin = np.zeros(start.size)
    found = minimize(cost_and_gradient, origin, method="L-BFGS-B", jac=True, options=options)
    return moved(found.x).T


def _summed_loss(X: Array, y: Array, classes: int) -> Callable[[Array], tuple[float, Array]]:
    """Return a function from Θ, with a row for each class but 0, to the log loss and its gradient.

    An example's loss is log Σ eᶻ less the score of its true class. All the work is done in one
    array, which saves a quarter of the time that `softmax.evaluate` takes.
    """
    by_class = softmax.one_hot(y, classes).T[1:] @ X  # the sum of each class's examples
    Z = np.empty((classes, len(X)))

    def loss_and_gradient(Theta: Array) -> tuple[float, Array]:
        Z[0] = 0
        np.matmul(Theta, X.T, out=Z[1:])
        highest = Z.max(axis=0)
        np.subtract(Z, highest, out=Z)
        np.exp(Z.clip(min=-logistic.MAX_EXPONENT, out=Z), out=Z)
        totals = Z.sum(axis=0)
        P = np.divide(Z, totals, out=Z)
        return (np.log(totals) + highest).sum() - np.vdot(Theta, by_class), P[1:] @ X - by_class

    return loss_and_gradient
