"""A neural network that classifies: hidden layers of tanh units, and a softmax on top.

A layer has a matrix of weights W, with a row for each of its units and a column for each of its
inputs, and a vector of biases b. Training minimizes the mean log loss + (λ/2m) Σ W². The biases
are intercepts, and are not penalized.
"""

from itertools import pairwise

import numpy as np
from numpy import ndarray as Array

from helpers.models.costs import log_loss
from helpers.models.softmax import softmax

type Layers = list[tuple[Array, Array]]  # W and b of each layer


def forward(X: Array, layers: Layers) -> list[Array]:
    """Return the activations of every layer: X first, and the classes' probabilities last."""
    activations = [X]
    for number, (W, b) in enumerate(layers, start=1):
        Z = (W @ activations[-1].T).T + b  # z = Wa + b, for each example a
        activations.append(np.tanh(Z) if number < len(layers) else softmax(Z))
    return activations


def backpropagate(activations: list[Array], Y: Array, layers: Layers) -> Layers:
    """Return the gradient of the summed log loss for each layer's W and b. Y is one-hot.

    `delta` is the derivative of the loss with respect to a layer's z. The chain rule carries it
    from the output back to the first hidden layer.
    """
    delta = activations[-1] - Y
    gradients = []
    for layer in reversed(range(len(layers))):
        (W, _), A = layers[layer], activations[layer]  # A is the layer's input
        gradients.append((delta.T @ A, delta.sum(axis=0)))
        if layer > 0:
            delta = (W.T @ delta.T).T * (1 - A**2)  # δ ← Wᵀδ · tanh′, and tanh′ = 1 − tanh²
    return gradients[::-1]


def cost_and_gradient(
    theta: Array, sizes: list[int], X: Array, Y: Array, lam: float
) -> tuple[float, Array]:
    """Return the penalized cost at θ, and its gradient, computed in X's precision."""
    layers, m = unpack(theta.astype(X.dtype), sizes), len(X)
    activations = forward(X, layers)
    p_true = (activations[-1] * Y).sum(axis=1)
    cost = log_loss(p_true + np.finfo(X.dtype).tiny).sum(dtype=float)  # never log 0
    gradient, of_loss = [], backpropagate(activations, Y, layers)
    for (W, _), (dW, db), own_lam in zip(layers, of_loss, penalties(sizes, lam), strict=True):
        cost += own_lam / 2 * np.vdot(W, W)
        gradient += [(dW + own_lam * W).ravel(), db]
    return cost / m, np.concatenate(gradient) / m


def penalties(sizes: list[int], lam: float) -> list[float]:
    """Return each layer's λ.

    For two classes the lecture has one sigmoid output, with weights w. A softmax shares these out
    as w/2 and −w/2, whose squares add up to only half as much. Twice the λ makes up for that.
    """
    return [*[lam] * (len(sizes) - 2), 2 * lam if sizes[-1] == 2 else lam]


def parameter_counts(sizes: list[int]) -> list[int]:
    """`sizes` lists the features, the units of each hidden layer, and the classes."""
    return [(inputs + 1) * units for inputs, units in pairwise(sizes)]


def unpack(theta: Array, sizes: list[int]) -> Layers:
    """An optimizer wants all parameters in one vector θ. Cut that into each layer's W and b."""
    layers = []
    for inputs, units in pairwise(sizes):
        W, theta = theta[: units * inputs], theta[units * inputs :]
        b, theta = theta[:units], theta[units:]
        layers.append((W.reshape(units, inputs), b))
    return layers


def random_start(sizes: list[int], seed: int) -> Array:
    """Draw the first weights and biases at random, which breaks the symmetry between units.

    A standard deviation of 1/√inputs keeps the variance of z near that of one input.
    """
    std = np.repeat(1 / np.sqrt(sizes[:-1]), parameter_counts(sizes))
    return np.random.default_rng(seed).normal(0, std)
