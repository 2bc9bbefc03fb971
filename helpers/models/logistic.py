"""Logistic regression for two classes, trained by Newton's method.

Training minimizes the mean log loss + (λ/2m) Σ θ². The functions here work with m times that,
which has its minimum at the same θ. The first column of X is all ones, so θ[0] is the intercept.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy import ndarray as Array

from helpers.models.costs import log_loss

LIMIT = 700  # e⁷⁰⁰ is about the largest number that a float can hold
MAX_STEPS = 200
# Near the minimum each step doubles the number of correct digits. So we can stop after a step
# that hardly moves θ, or that hardly lowers the mean cost.
STEP_TOLERANCE, COST_TOLERANCE = 1e-3, 1e-11


def sigmoid(z: Array) -> Array:
    """g(z) = 1 / (1 + e⁻ᶻ), which turns any score into a probability."""
    return 1 / (1 + np.exp(np.minimum(-z, LIMIT)))


def evaluate(X: Array, y: Array, penalty: Array, theta: Array) -> tuple[Array, float, Array]:
    """Return the hypothesis h, the cost and its gradient, all at θ."""
    z = X @ theta
    h = sigmoid(z)  # the probability of class 1
    margin = np.where(y, z, -z)  # positive where the example is on its own side of the boundary
    losses = log_loss(sigmoid(margin))  # g(z) = h if y is 1, and g(−z) = 1 − h if y is 0
    losses += np.maximum(-margin - LIMIT, 0)  # the sigmoid stops at its limit, but the loss goes on
    shrinkage = penalty @ theta  # λθ
    cost = losses.sum() + theta @ shrinkage / 2
    gradient = X.T @ (h - y) + shrinkage
    return h, cost, gradient


def hessian(X: Array, penalty: Array, h: Array) -> Array:
    """The second derivatives of the cost: XᵀSX + λI, where S has h(1 − h) on its diagonal."""
    weighted = X * np.sqrt(h * (1 - h))[:, None]  # √S X
    return weighted.T @ weighted + penalty


def penalty_matrix(n: int, lam: float) -> Array:
    """λI, but with a 0 in the corner, because the intercept is not penalized."""
    penalty = lam * np.eye(n)
    penalty[0, 0] = 0
    return penalty


def fit(X: Array, y: Array, lam: float, start: Array) -> Array:
    """Return the θ with the lowest cost, searching from `start`."""
    penalty = penalty_matrix(X.shape[1], lam)
    return newtons_method(partial(evaluate, X, y, penalty), partial(hessian, X, penalty), start)


def newtons_method(
    evaluate: Callable[[Array], tuple[Array, float, Array]],
    hessian: Callable[[Array], Array],
    theta: Array,
) -> Array:
    """Repeat θ ← θ − H⁻¹∇J. A step that overshoots and raises the cost is halved."""
    identity = np.eye(len(theta))
    h, cost, gradient = evaluate(theta)
    for _ in range(MAX_STEPS):
        H = hessian(h)
        # If two features are copies, H has no inverse. A hair more on its diagonal gives it one.
        H += (1e-13 * H.trace() + 1e-14) * identity
        step = np.linalg.solve(H, gradient)
        converged = step @ step < STEP_TOLERANCE**2 or gradient @ step < COST_TOLERANCE * len(h)

        before = cost
        h, cost, gradient = evaluate(theta - step)
        while cost > before:
            step /= 2
            h, cost, gradient = evaluate(theta - step)
        theta = theta - step
        if converged:
            break
    return theta
