"""Minimize the penalized log loss of a linear classifier by Newton's method.

A score is the log odds of a class against the first class, so two classes need only one score.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack

from helpers.models.lbfgs import Move, bend

TOLERANCE = 1e-11  # stop when the next step would leave less than this much of J to gain
SAMPLE = 11  # a long table is rehearsed on every eleventh row


def pieces(terms: np.ndarray) -> list[slice]:
    """Cut the rows into pieces that stay in the processor's cache while we work on them."""
    size = max(2048, 200_000 // (len(terms) + 10))
    return [slice(start, start + size) for start in range(0, terms.shape[1], size)]


def scores_of(theta: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """θ has a line for each score, with the intercept in front."""
    scores = theta[:, 1:] @ terms
    scores += theta[:, :1]
    return scores


def chances_of(scores: np.ndarray) -> np.ndarray:
    """Turn scores into a line of probabilities for each class, the first included."""
    odds, total, top = _odds(scores.copy())
    return np.concatenate([[np.exp(-top) / total], odds / total])


def _odds(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray | float]:
    """Return e to the power of each score, the total with the first class, and `top`.

    Scores that could overflow are first lowered in place, each row by its `top`.
    """
    top: np.ndarray | float = 0.0
    if scores.max() > 100:
        top = scores.max(0).clip(0)
        scores -= top
    odds = np.exp(scores)
    return odds, sum(odds, np.exp(-top)), top


class Newton:
    """One training set, to be solved for several λ. `start` is a first guess at θ."""

    def __init__(self, terms: np.ndarray, truth: np.ndarray, start: np.ndarray) -> None:
        self.terms, self.truth, self.start = terms, truth, start
        self.curvature: np.ndarray = np.empty(0)
        # scikit-learn gives each of three or more classes a θ, and penalizes it around their mean.
        self.penalty = np.eye(len(start)) - (1 / len(truth) if len(truth) > 2 else 0)

    def solve(self, lam: float) -> np.ndarray:
        """Return θ for each score, starting from the last solution when there is a penalty."""
        m = self.terms.shape[1]
        if lam and not self.curvature.size and m / SAMPLE > max(1000, 80 * self.start.size):
            self._rehearse(lam)
        theta = self.start.ravel() if lam else np.zeros(self.start.size)
        loss, slope = self._measure(theta, lam, renew=not lam or not self.curvature.size)
        divide, promised = self._divider(lam), 0.0
        history: list[Move] = []
        for _ in range(200):
            step = bend(slope, history, divide)
            earlier, promised = promised, step @ slope  # about twice what the step will gain
            pace = min(1, promised / earlier) if earlier else 1
            next_promise = promised * max(pace, 1e-3)  # if progress keeps its pace
            if next_promise < TOLERANCE * m and self._is_small(step):
                theta = theta - step  # this last step needs no check
                break
            # Curvature is the costly part of a large fit: only correct it while progress is quick.
            renew = m * len(theta) ** 2 < 1e6 or (earlier > 0 and pace > 1 / 4)
            new_loss, new_slope = self._measure(theta - step, lam, renew)
            if not new_loss < loss:
                step, renew = self._shorten(theta, step, lam, loss), True
                new_loss, new_slope = self._measure(theta - step, lam, renew)
            if promised < TOLERANCE * m or not step.any():
                theta = theta - step
                break
            if renew:
                divide, history = self._divider(lam), []
            elif (product := step @ (slope - new_slope)) > 0:
                history.append((step, slope - new_slope, product))
            theta, loss, slope = theta - step, new_loss, new_slope
        self.start = theta.reshape(self.start.shape)
        return self.start

    def _is_small(self, step: np.ndarray) -> bool:
        """A step that hardly moves any score is safe. Others can throw a far-out row over."""
        return np.abs(scores_of(step.reshape(self.start.shape), self.terms)).max() < 0.1

    def _shorten(self, theta: np.ndarray, step: np.ndarray, lam: float, loss: float) -> np.ndarray:
        """Return a part of the step that lowers the loss, or zeros if only rounding is left."""
        for length in 0.5 ** np.arange(1, 60):
            if self._measure(theta - length * step, lam, renew=False)[0] < loss:
                return length * step
        return 0 * step

    def _measure(self, theta: np.ndarray, lam: float, renew: bool) -> tuple[float, np.ndarray]:
        """Return the penalized loss and its slope. If asked, renew the curvature on the way."""
        theta = theta.reshape(self.start.shape)
        slope = lam * self.penalty @ theta
        slope[:, 0] = 0
        loss = np.vdot(theta, slope) / 2
        if renew:
            self.curvature = np.zeros(theta.shape * 2)
        for rows in pieces(self.terms):
            terms, truth = self.terms[:, rows], self.truth[1:, rows]
            scores = scores_of(theta, terms)
            odds, total, top = _odds(scores)
            # A row costs log(total) less its class's lowered score. The first class's is −top.
            loss += np.log(total).sum() - np.vdot(scores, truth) + (top * self.truth[0, rows]).sum()
            chances = odds / total
            misses = chances - truth
            slope[:, 0] += misses.sum(1)
            slope[:, 1:] += misses @ terms.T
            if renew:
                self.curvature += _curvature(terms, chances)
        return loss, slope.ravel()

    def _divider(self, lam: float) -> Callable[[np.ndarray], np.ndarray]:
        """Return the function that divides a slope by the penalized curvature."""
        blocks = self.curvature.copy()
        system = blocks.reshape(self.start.size, -1)  # the same numbers as one square
        damping = 1e-13 * system.trace() + 1e-14  # for terms that are alike
        terms = np.arange(1, self.start.shape[1])  # all but the intercept
        blocks[:, terms, :, terms] += lam * self.penalty
        system.flat[:: len(system) + 1] += damping
        factors = lapack.dpotrf(system)[0]
        return lambda slope: lapack.dpotrs(factors, slope)[0]

    def _rehearse(self, lam: float) -> None:
        """Start from the solution for a sample of the rows, which costs little and is close."""
        truth = self.truth[:, ::SAMPLE].copy()
        if truth.sum(1).min() > 3 * len(self.terms):
            sample = Newton(self.terms[:, ::SAMPLE].copy(), truth, self.start)
            self.start = sample.solve(lam / SAMPLE)
            sample._measure(self.start, lam, renew=True)
            self.curvature = SAMPLE * sample.curvature


def _curvature(terms: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """The second derivatives of the loss: scores × terms × scores × terms."""
    terms = np.concatenate([np.ones((1, terms.shape[1])), terms])
    blocks = np.empty((len(chances), len(terms)) * 2)
    for i, chance in enumerate(chances):
        scaled = terms * np.sqrt(chance * (1 - chance))
        blocks[i, :, i] = scaled @ scaled.T  # a matrix times itself takes half the work
        for j in range(i):
            blocks[i, :, j] = blocks[j, :, i] = (terms * (-chance * chances[j])) @ terms.T
    return blocks
