"""Logistic regression for two classes, trained by Newton's method.

Training minimizes the mean log loss + (λ/2m) Σ θ². The functions here work with m times that,
which has its minimum at the same θ. The first column of X is all ones, so θ[0] is the intercept.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy import ndarray as Array

from helpers.models.costs import log_loss

MAX_EXPONENT = 700  # eˣ overflows a little above this
MAX_STEPS = 200
STEP_TOLERANCE, COST_TOLERANCE = 1e-3, 1e-11  # stop after a step that changes θ or J by less
DAMPING = 1e-13

# From θ to h, the cost and its gradient.
type Objective = Callable[[Array], tuple[Array, float, Array]]


def sigmoid(z: Array) -> Array:
    """g(z) = 1 / (1 + e⁻ᶻ), which turns any score into a probability."""
    return 1 / (1 + np.exp(np.minimum(-z, MAX_EXPONENT)))


def evaluate(X: Array, y: Array, penalty: Array, theta: Array) -> tuple[Array, float, Array]:
    """Return the hypothesis h, the cost and its gradient, all at θ."""
    z = X @ theta
    h = sigmoid(z)  # the probability of class 1
    margin = np.where(y, z, -z)  # positive on the correct side of the boundary
    p_true = sigmoid(margin)  # h where y is 1, and g(−z) = 1 − h where y is 0
    penalty_gradient = penalty @ theta  # λθ
    cost = (log_loss(p_true) + underflow(margin)).sum() + theta @ penalty_gradient / 2
    gradient = X.T @ (h - y) + penalty_gradient
    return h, cost, gradient


def hessian(X: Array, penalty: Array, h: Array) -> Array:
    """The second derivatives of the cost: XᵀSX + λI, where S has h(1 − h) on its diagonal."""
    weighted = X * np.sqrt(h * (1 - h))[:, None]  # √S X
    return weighted.T @ weighted + penalty


def fit(X: Array, y: Array, lam: float, start: Array) -> Array:
    """Return the θ that Newton's method reaches from `start`."""
    penalty = penalty_matrix(X.shape[1], lam)
    return newtons_method(partial(evaluate, X, y, penalty), partial(hessian, X, penalty), start)


def newtons_method(
    objective: Objective, hessian_of: Callable[[Array], Array], theta: Array
) -> Array:
    """Repeat θ ← θ − H⁻¹ · gradient. A step that overshoots and raises the cost is halved."""
    damping = DAMPING * np.eye(len(theta))
    h, cost, gradient = objective(theta)
    for _ in range(MAX_STEPS):
        H = hessian_of(h)
        H += damping * (H + 1)  # at λ = 0 it can be singular, so raise its diagonal a little
        step = np.linalg.solve(H, gradient)
        predicted_decrease = gradient @ step / len(h)
        converged = step @ step < STEP_TOLERANCE**2 or predicted_decrease < COST_TOLERANCE

        previous_cost = cost
        h, cost, gradient = objective(theta - step)
        while cost > previous_cost:
            step /= 2
            h, cost, gradient = objective(theta - step)
        theta = theta - step
        if converged:
            break
    return theta


def penalty_matrix(n: int, lam: float) -> Array:
    """λI, but with entry [0, 0] set to 0, because the intercept is not penalized."""
    penalty = lam * np.eye(n)
    penalty[0, 0] = 0
    return penalty


def underflow(margin: Array) -> Array:
    """The part of the log loss that floats would lose. It is 0 unless an example is wildly wrong.

    Our probabilities stop at e⁻⁷⁰⁰, where the loss is 700. The true loss grows on with −margin.
    """
    return np.maximum(-margin - MAX_EXPONENT, 0)
