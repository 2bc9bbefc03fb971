"""Softmax regression: logistic regression for any number of classes.

Each class has its own column of parameters in Θ, and so its own score. Only the differences
between the scores matter, so the column of class 0 is fixed at zero and Θ holds the others. With
two classes that leaves one column, and the model is the one in `logistic`.
"""

from functools import partial

import numpy as np
from numpy import ndarray as Array

from helpers.models import logistic
from helpers.models.costs import log_loss


def softmax(Z: Array) -> Array:
    """Turn each example's scores into probabilities that add up to 1: eᶻ / Σ eᶻ."""
    Z = Z - Z.max(axis=1, keepdims=True)  # this changes no probability, and prevents overflow
    exponentials = np.exp(np.maximum(Z, -logistic.MAX_EXPONENT))
    return exponentials / exponentials.sum(axis=1, keepdims=True)


def one_hot(y: Array, classes: int) -> Array:
    """Return a column for each class, which is 1 for the examples of that class and else 0."""
    return np.array([y == k for k in range(classes)], dtype=float).T


def scores(X: Array, Theta: Array) -> Array:
    """Return θᵀx for each example and class: examples × classes."""
    by_class = [np.zeros(len(X)), *(Theta.T @ X.T)]
    return np.array(by_class).T


def probabilities(X: Array, Theta: Array) -> Array:
    return softmax(scores(X, Theta))


def evaluate(X: Array, Y: Array, penalty: Array, theta: Array) -> tuple[Array, float, Array]:
    """Return the probabilities, the cost and its gradient. θ is Θ unrolled, class after class."""
    Z = scores(X, theta.reshape(-1, X.shape[1]).T)
    P = softmax(Z)
    p_true = (P * Y).sum(axis=1)  # Y is one-hot, so this picks the true class
    behind = (Z * Y).sum(axis=1) - Z.max(axis=1)  # its score, less the highest
    penalty_gradient = penalty @ theta
    cost = (log_loss(p_true) + logistic.underflow(behind)).sum() + theta @ penalty_gradient / 2
    gradient = ((P - Y)[:, 1:].T @ X).ravel() + penalty_gradient
    return P, cost, gradient


def hessian(X: Array, penalty: Array, P: Array) -> Array:
    """The block for classes j and k is XᵀSX, where S holds pⱼ(1 − pⱼ) if j = k, and else −pⱼpₖ."""
    n, P = X.shape[1], P[:, 1:]
    blocks = np.empty((P.shape[1], n, P.shape[1], n))
    for j in range(P.shape[1]):
        for k in range(j + 1):
            weights = P[:, j] * ((j == k) - P[:, k])
            blocks[j, :, k] = blocks[k, :, j] = (X.T * weights) @ X
    return blocks.reshape(penalty.shape) + penalty


def fit(X: Array, y: Array, lam: float, start: Array) -> Array:
    """Return the Θ that Newton's method reaches from `start`: features × (classes − 1)."""
    n, classes = X.shape[1], start.shape[1] + 1
    if classes == 2:
        return logistic.fit(X, y, lam, start[:, 0])[:, None]
    # Penalize Σ (θₖ − θ̄)², where θ̄ is the mean over the classes. That equals the usual penalty
    # of a model in which no class is fixed at zero.
    penalty = np.kron(np.eye(classes - 1) - 1 / classes, logistic.penalty_matrix(n, lam))
    Y, theta = one_hot(y, classes), start.T.ravel()
    theta = logistic.newtons_method(
        partial(evaluate, X, Y, penalty), partial(hessian, X, penalty), theta
    )
    return theta.reshape(-1, n).T
