"""The exercises of lesson 03."""

from functools import partial
from typing import Any

import numpy as np

from helpers.checking import exercise
from helpers.data.rows import Rows
from helpers.judging import Attempt, Function, compare
from helpers.lessons.common.polynomials import error, pair, sample


@exercise
def error_curves(attempt: Attempt, rng: np.random.Generator) -> None:
    def curves(
        train: Rows, validation: Rows, degrees: Any, times: float = 1, refit: bool = False
    ) -> tuple[list[float], list[float]]:
        return (
            [times * error(train, degree, train) for degree in degrees],
            [times * error(validation if refit else train, d, validation) for d in degrees],
        )

    inputs = [(pair([0, 1, 2], [0, 3, 0]), pair([1, 3], [2, 1]), [0, 2])]
    inputs += [(sample(rng, 9), sample(rng, 7), each) for each in ([1, 2, 3], [4, 1], [2, 5])]
    mistakes = {
        "Those are mean squared errors. J is half of that.": partial(curves, times=2),
        "The two lists are swapped. The training errors come first.": (
            lambda *given: curves(*given)[::-1]
        ),
        "The validation errors come from a second fit, on the validation set. Fit only once for "
        "each degree, on the training set.": partial(curves, refit=True),
        "Only the first degree was tried. Is `return` inside your loop?": (
            lambda train, validation, degrees: curves(train, validation, degrees[:1])
        ),
        "Those are the errors of the last degree alone. Keep those of every degree.": (
            lambda train, validation, degrees: curves(train, validation, degrees[-1:])
        ),
    }
    compare(attempt, inputs, curves, mistakes)


@exercise
def split_the_error(attempt: Attempt, rng: np.random.Generator) -> None:
    def parts(
        fits: np.ndarray,
        truth: np.ndarray,
        noise: float,
        bias2: Function = lambda fits, truth: np.mean((fits.mean(axis=0) - truth) ** 2),
        variance: Function = lambda fits: fits.var(axis=0).mean(),
    ) -> tuple[float, float, float]:
        first, second = bias2(fits, truth), variance(fits)
        return first, second, (first + second + noise**2) / 2

    inputs = [(np.array([[1.0, 5.0], [3.0, 9.0]]), np.array([3.0, 4.0]), 2.0)]
    for shape, noise in ((3, 4), 0.5), ((5, 3), 3.0), ((4, 4), 0.0):
        inputs += [(rng.normal(2, 3, shape).round(1), rng.normal(size=shape[1]).round(1), noise)]
    mistakes = {
        "The three parts add up to the mean squared error, which is 2J. Halve the sum.": (
            lambda *given: np.multiply(parts(*given), [1, 1, 2])
        ),
        "The noise is missing from J. New examples have noise too.": (
            lambda fits, truth, noise: parts(fits, truth, 0)
        ),
        "`noise` is a standard deviation. Square it.": (
            lambda fits, truth, noise: parts(fits, truth, np.sqrt(noise))
        ),
        "Square the bias at each x before you average, or positive and negative will cancel.": (
            partial(parts, bias2=lambda fits, truth: np.mean(fits - truth) ** 2)
        ),
        "That bias² includes the variance. Take the mean fit first, and then subtract the truth.": (
            partial(parts, bias2=lambda fits, truth: np.mean((fits - truth) ** 2))
        ),
        "That variance runs along x. Take it across the training sets, with axis=0.": (
            partial(parts, variance=lambda fits: fits.var(axis=1).mean())
        ),
        "That variance mixes all x. Take it at each x, with axis=0, and then average.": (
            partial(parts, variance=np.var)
        ),
    }
    sample_variance = partial(parts, variance=lambda fits: fits.var(axis=0, ddof=1).mean())
    compare(attempt, inputs, parts, mistakes, also_right=[sample_variance])
