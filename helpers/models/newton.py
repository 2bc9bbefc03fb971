"""Minimize the penalized log loss of a linear classifier by Newton's method."""

import numpy as np
from scipy.linalg import lapack

TOLERANCE = 1e-11  # stop when a step promises less than this much of J
SAMPLE = 11  # a long table is rehearsed on every eleventh row


def softmax(scores: np.ndarray) -> np.ndarray:
    """Turn scores, one line for each class, into probabilities."""
    shares = np.exp(scores - scores.max(-2, keepdims=True))
    shares /= shares.sum(-2, keepdims=True)
    return shares


def contrasts(count: int) -> np.ndarray:
    """Return the matrix that turns count − 1 free scores into one score for each class.

    Adding a constant to all scores changes nothing, so one score is spare. These columns give the
    penalty the meaning that it has in scikit-learn's `LogisticRegression`.
    """
    if count == 2:
        return np.array([[0.0], [1.0]])
    return np.linalg.svd(np.eye(count) - 1 / count)[0][:, :-1]


class Newton:
    """One training set, to be solved for several λ. The first line of `terms` is all ones."""

    def __init__(self, terms: np.ndarray, truth: np.ndarray) -> None:
        self.terms, self.truth, self.mix = terms, truth, contrasts(len(truth))
        self.seen = self.mix.T @ (truth @ terms.T)  # at the best fit the model says the same
        self.start = np.zeros((len(truth) - 1, len(terms)))
        self.penalized = np.arange(self.start.size) % len(terms) > 0
        self.curvature = np.empty(0)

    def solve(self, lam: float) -> np.ndarray:
        """Return θ for each class, starting from the last solution when there is a penalty."""
        if lam and not self.curvature.size and self.terms.shape[1] > 1000 * SAMPLE:
            self._rehearse(lam)
        theta = self.start if lam else np.zeros_like(self.start)
        ridge, m = lam * self.penalized, self.terms.shape[1]
        loss, chances = self._loss(theta, ridge)
        stale, promised, factors = not lam or not self.curvature.size, np.inf, None
        for _ in range(200):
            said = self.mix.T @ chances @ self.terms.T
            slope = (said - self.seen).ravel() + ridge * theta.ravel()
            if stale:
                self.curvature = self._curvature(chances)
            if stale or factors is None:
                damping = 1e-13 * self.curvature.trace() + 1e-14  # for terms that are alike
                factors = lapack.dpotrf(self.curvature + np.diag(ridge + damping))[0]
            step = lapack.dpotrs(factors, slope)[0]
            earlier, promised = promised, step @ slope
            step = step.reshape(theta.shape)
            if promised < TOLERANCE * m:
                theta = theta - step
                break
            # Curvature is the costly part of a large fit: keep it while progress stays quick.
            stale = m * len(slope) ** 2 < 1e6 or promised > earlier / 8
            for length in 0.5 ** np.arange(40):
                trial, chances = self._loss(theta - length * step, ridge)
                if trial < loss:
                    break
            else:
                break  # rounding is all that is left
            theta, loss = theta - length * step, trial
        self.start = theta
        return self.mix @ theta

    def _loss(self, theta: np.ndarray, ridge: np.ndarray) -> tuple[float, np.ndarray]:
        scores = self.mix @ theta @ self.terms
        scores -= scores.max(0)
        loss = -np.vdot(scores, self.truth)
        chances = np.exp(scores, out=scores)
        total = chances.sum(0)
        chances /= total
        return loss + np.log(total, out=total).sum() + ridge @ theta.ravel() ** 2 / 2, chances

    def _rehearse(self, lam: float) -> None:
        """Start from the solution for a sample of the rows, which costs little and is close."""
        sample = Newton(self.terms[:, ::SAMPLE].copy(), self.truth[:, ::SAMPLE].copy())
        if sample.truth.sum(1).min() > 3 * len(self.terms):
            sample.solve(lam / SAMPLE)
            self.start, self.curvature = sample.start, SAMPLE * sample.curvature

    def _curvature(self, chances: np.ndarray) -> np.ndarray:
        free, count = self.start.shape
        mixed = self.mix.T @ chances
        blocks = np.empty((free, count, free, count))
        for i in range(free):
            for j in range(i + 1):
                weight = (self.mix[:, i] * self.mix[:, j]) @ chances - mixed[i] * mixed[j]
                if i == j:  # a matrix times itself takes half the work
                    scaled = self.terms * np.sqrt(weight.clip(0))
                    blocks[i, :, i] = scaled @ scaled.T
                else:
                    blocks[i, :, j] = blocks[j, :, i] = (self.terms * weight) @ self.terms.T
        return blocks.reshape(free * count, -1)
