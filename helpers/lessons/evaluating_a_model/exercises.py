"""The exercises of lesson 01."""

from functools import partial
from typing import Any

import numpy as np

from helpers.checking import exercise
from helpers.data.rows import Rows
from helpers.judging import Attempt, Mistake, compare, same, written
from helpers.lessons.common.polynomials import error, pair, sample


@exercise
def split_rows(attempt: Attempt, rng: np.random.Generator) -> None:
    """Every shuffle is right, so this judge looks at what an answer is like."""
    sizes = 10, 20, 30, 50
    inputs = [
        (100.0 * np.arange(5, m + 5), np.sort(rng.permutation(400)[:m]) + 50.0) for m in sizes
    ]
    answers = attempt.answers(inputs)
    for (x, y), answer in zip(inputs, answers, strict=True):
        if fault := _fault_of_split(answer, x, y):
            raise Mistake(fault, f"{attempt.call((x, y))}\n# yours: {written(answer)}")
    if any(np.ptp(x) == 100 * (len(x) - 1) for x, _ in answers[-1]):
        raise Mistake("The examples were not shuffled: one part holds only neighbours.")


def _fault_of_split(answer: Any, x: np.ndarray, y: np.ndarray) -> str:
    try:
        train, test = (np.array(part, dtype=float).reshape(2, len(part[0])) for part in answer)
    except TypeError, ValueError, LookupError:
        return "Return two pairs, (train_x, train_y), (test_x, test_y), with one y for each x."
    both = np.hstack([train, test])
    if np.isin(test[0], train[0]).any():
        return "Some values of x are in both parts. A test example must be new to the model."
    if not same(np.sort(both), [x, y]):
        return "Each example must appear exactly once, with x first and y second in each pair."
    if not same(both[1, both[0].argsort()], y):
        return "Some x have lost their own y. Use one order for both."
    if 10 * train.shape[1] != 7 * len(y):
        return f"The training set has {train.shape[1]} of {len(y)} examples. It should have 70%."
    return ""


@exercise
def regression_errors(attempt: Attempt, rng: np.random.Generator) -> None:
    def errors(train: Rows, test: Rows, degree: int, fit_on: Any = None) -> np.ndarray:
        fitted = fit_on(train, test) if fit_on else (train, train)
        dummy = np.mean((train[1].mean() - test[1]) ** 2) / 2
        return np.array([error(fitted[0], degree, train), error(fitted[1], degree, test), dummy])

    inputs = [(pair([0, 1, 2], [0, 3, 0]), pair([1, 3], [2, 5]), 1)]
    inputs += [(sample(rng, 8), sample(rng, 5), degree) for degree in (1, 2, 3)]
    mistakes = {
        "Those are mean squared errors. J is half of that.": lambda *given: 2 * errors(*given),
        "The dummy model's J needs the ½ too.": lambda *given: errors(*given) * [1, 1, 2],
        "The first two are swapped. The training error comes first.": (
            lambda *given: errors(*given)[[1, 0, 2]]
        ),
        "The test error comes from a second fit, on the test set. Fit on the training set only.": (
            partial(errors, fit_on=lambda train, test: (train, test))
        ),
        "The fit has seen the test set. Fit on the training set only.": (
            partial(errors, fit_on=lambda train, test: [np.hstack([train, test])] * 2)
        ),
        "Your dummy model predicts the mean of the test set, which it cannot know. Use the mean of "
        "the training set.": (
            lambda train, test, degree: [*errors(train, test, degree)[:2], test[1].var() / 2]
        ),
        "Your dummy model is measured on the training set. Measure it on the test set.": (
            lambda train, test, degree: [*errors(train, test, degree)[:2], train[1].var() / 2]
        ),
    }
    compare(attempt, inputs, errors, mistakes)


@exercise
def classification_errors(attempt: Attempt, rng: np.random.Generator) -> None:
    def errors(h: np.ndarray, y: np.ndarray, threshold: float) -> np.ndarray:
        log_loss = -np.log(np.where(y == 1, h, 1 - h)).mean()
        return np.array([np.mean((h >= threshold) != y), log_loss])

    inputs = [(np.array([0.9, 0.2, 0.4]), np.array([1, 0, 1]), 0.5)]
    inputs += [(np.array([0.5, 0.3]), np.array([1, 0]), 0.5)]
    inputs += [(np.array([0.3, 0.1, 0.4]), np.array([1, 0, 1]), 0.2)]
    inputs += [(rng.integers(1, 100, 9) / 100, rng.integers(2, size=9), t) for t in (0.2, 0.7)]
    mistakes = {
        "The two are swapped. The 0/1 error comes first.": lambda *given: errors(*given)[::-1],
        "The first number is the accuracy, the share that is right. Return the share that is "
        "wrong.": lambda *given: (1 - errors(*given)[0], errors(*given)[1]),
        "The log loss has lost its minus sign.": lambda *given: errors(*given) * [1, -1],
        "The log loss has no ½.": lambda *given: errors(*given) * [1, 0.5],
        "The log loss uses the natural logarithm, `np.log`.": (
            lambda *given: errors(*given) / [1, np.log(10)]
        ),
        "The log losses were added up. Take their mean.": (
            lambda h, y, threshold: errors(h, y, threshold) * [1, len(y)]
        ),
        "The mistakes were counted. Divide by the number of examples.": (
            lambda h, y, threshold: errors(h, y, threshold) * [len(y), 1]
        ),
        "Your threshold is always 0.5. Use the one that is given.": (
            lambda h, y, threshold: errors(h, y, 0.5)
        ),
        "A probability that equals the threshold counts as class 1. Use >= and not >.": (
            lambda h, y, threshold: errors(h, y, threshold + 1e-9)
        ),
    }
    compare(attempt, inputs, errors, mistakes)
