"""The exercise of lesson 00."""

import numpy as np

from helpers.checking import exercise
from helpers.judging import Arguments, Attempt, compare


@exercise
def rmse(attempt: Attempt, rng: np.random.Generator) -> None:
    def mse(h: np.ndarray, y: np.ndarray) -> float:
        return float(np.mean((h - y) ** 2))

    inputs: list[Arguments] = [(np.array([210.0, 130.0]), np.array([200.0, 200.0]))]
    inputs += [tuple(rng.uniform(100, 400, (2, m)).round()) for m in (1, 3, 5, 8)]
    mistakes = {
        "That is the mean squared error. Now take its square root.": mse,
        "That is half the mean squared error. For its root write `** 0.5`: `** 1/2` only halves.": (
            lambda h, y: mse(h, y) / 2
        ),
        "That is the root of J. The RMSE has no ½.": lambda h, y: np.sqrt(mse(h, y) / 2),
        "The squares were added up. Take their mean.": lambda h, y: np.linalg.norm(h - y),
        "Positive and negative residuals cancel. Square each one before you take the mean.": (
            lambda h, y: abs(np.mean(h - y))
        ),
        "That is the mean absolute error. Square first, then take the mean, then the root.": (
            lambda h, y: np.abs(h - y).mean()
        ),
    }
    compare(attempt, inputs, lambda h, y: np.sqrt(mse(h, y)), mistakes)
