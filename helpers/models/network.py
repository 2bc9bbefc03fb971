"""A small neural network that classifies: tanh layers, a softmax on top, trained by L-BFGS."""

from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from helpers.models import inputs
from helpers.models.features import Features
from helpers.models.lbfgs import descend
from helpers.models.newton import chances_of
from helpers.models.threads import one_thread

MAX_PARAMETERS = 1_000_000


class Network(ClassifierMixin, BaseEstimator):
    """`hidden` gives the units of each hidden layer. Training takes at most `steps` steps.

    It minimizes J + (λ/2m) Σ θ², the intercepts free, so λ is the alpha of `MLPClassifier`.
    After `fit`: `theta_` holds all the parameters, and `steps_` counts the steps taken.
    """

    def __init__(
        self, hidden: Sequence[int] = (25,), lam: float = 0.0, seed: int = 0, steps: int = 300
    ) -> None:
        self.hidden = hidden
        self.lam = lam
        self.seed = seed
        self.steps = steps

    def fit(self, x: Any, y: Any, watch: Callable[[Self], object] | None = None) -> Self:
        """Train the network. `watch` is called with it, ready to predict, after every step."""
        x = inputs.remember(self, x)
        self.classes_, truth = inputs.classes(y, x.shape[-1])
        inputs.penalty(self.lam)
        inputs.whole(self.steps, "steps", least=1)
        self.sizes_ = [len(x), *np.atleast_1d(self.hidden).tolist(), len(truth)]
        self.theta_, self.steps_ = _first_guess(self.sizes_, self.seed), 0
        self.features_ = Features(degree=1)
        rows = self.features_.learn(x).astype(np.float32)  # half the bytes, twice the speed
        truth = truth.astype(np.float32)
        path = descend(
            lambda t: loss_and_gradient(t, self.sizes_, rows, truth, self.lam), self.theta_
        )
        with one_thread():
            for theta in islice(path, self.steps):
                self.theta_, self.steps_ = theta, self.steps_ + 1
                if watch:
                    watch(self)
        return self

    def predict_proba(self, x: Any) -> np.ndarray:
        x = inputs.recall(self, x)
        scores = _forward(_layers(self.theta_, self.sizes_), self.features_(x))[-1]
        return chances_of(scores[1:] - scores[0]).T

    def predict(self, x: Any) -> np.ndarray:
        chances = self.predict_proba(x)
        return self.classes_[chances.argmax(1)]


def loss_and_gradient(
    theta: np.ndarray, sizes: list[int], x: np.ndarray, truth: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """Return the penalized cost and, by backpropagation, its slope along each parameter."""
    layers, m, lam = _layers(theta, sizes), x.shape[1], float(lam)
    *signals, scores = _forward(layers, x)
    scores -= scores.max(0)
    blame = np.exp(scores)
    total = blame.sum(0)
    loss = np.log(total).sum(dtype=float) - float(np.vdot(scores, truth))
    blame /= total
    blame -= truth
    gradient = np.empty_like(theta)
    backwards = zip(layers[::-1], _layers(gradient, sizes)[::-1], signals[::-1], strict=True)
    for (weights, _), (weight_slope, intercept_slope), signal in backwards:
        loss += lam / 2 * float(np.vdot(weights, weights))
        weight_slope[:] = blame @ signal.T + lam * weights
        intercept_slope[:] = blame.sum(1, keepdims=True)
        if signal is not x:
            blame = weights.T @ blame
            blame *= 1 - signal * signal
    return loss / m, gradient / m


def _forward(layers: list[tuple[np.ndarray, np.ndarray]], x: np.ndarray) -> list[np.ndarray]:
    """Return the input, each hidden layer's output, and the classes' scores."""
    signals = [x]
    for depth, (weights, intercepts) in enumerate(layers, start=1):
        signal = weights @ signals[-1]
        signal += intercepts
        signals.append(np.tanh(signal, out=signal) if depth < len(layers) else signal)
    return signals


def _layers(theta: np.ndarray, sizes: list[int]) -> list[tuple[np.ndarray, np.ndarray]]:
    """View one long vector as each layer's weights and intercepts."""
    layers, start = [], 0
    for before, after in pairwise(sizes):
        middle = start + after * before
        layers.append(
            (theta[start:middle].reshape(after, -1), theta[middle : middle + after, None])
        )
        start = middle + after
    return layers


def _first_guess(sizes: list[int], seed: int) -> np.ndarray:
    """Draw parameters that keep the signal about the same size from layer to layer."""
    for units in sizes:
        inputs.whole(units, "Each layer of hidden", least=1)
    counts = [(before + 1) * after for before, after in pairwise(sizes)]
    if sum(counts) > MAX_PARAMETERS:
        raise ValueError(f"{sum(counts):,} parameters are past the limit of {MAX_PARAMETERS:,}.")
    spread = np.repeat(1 / np.sqrt(sizes[:-1]), counts)
    return np.random.default_rng(seed).normal(0, spread).astype(np.float32)
