"""The exercises of lesson 02."""

from functools import partial
from typing import Any

import numpy as np

from helpers.checking import exercise
from helpers.data.rows import Rows
from helpers.judging import Attempt, compare
from helpers.lessons.common.polynomials import error, pair, sample


@exercise
def choose_and_report(attempt: Attempt, rng: np.random.Generator) -> None:
    def choose(*parts: Rows, by: int = 1, on: int = 2, among: Any = range(1, 11)) -> Any:
        """`by` and `on` say which of the three parts picks the degree, and which reports."""
        best = min(among, key=lambda degree: error(parts[0], degree, parts[by]))
        return np.array([best, error(parts[0], best, parts[on])])

    def won_by(degree: int, truth: int) -> tuple[Rows, ...]:
        """Draw examples of a polynomial until this degree wins, and the test set disagrees."""
        while True:
            xs = np.cos(np.linspace(0, np.pi, 13)).round(2), *rng.uniform(-1, 1, (2, 4)).round(2)
            curve = 9 * np.polynomial.Chebyshev.basis(truth)
            parts = tuple(Rows(x, (curve(x) + rng.normal(size=len(x))).round(1)) for x in xs)
            if choose(*parts)[0] == degree and (truth >= 10 or choose(*parts, by=2)[0] != degree):
                return parts

    inputs = [won_by(3, truth=3), won_by(1, truth=1), won_by(10, truth=10)]
    inputs += [won_by(2, truth=11), won_by(4, truth=0)]
    flat = pair([-0.5, 0.5], [inputs[0][0][1].mean()] * 2)  # degree 0 would win, if it were tried
    inputs.append((inputs[0][0], flat, inputs[0][2]))
    mistakes = {
        "The degree was picked on the test set. Pick it by the validation error.": (
            partial(choose, by=2)
        ),
        "The degree was picked on the training set, where the highest always wins.": (
            partial(choose, by=0)
        ),
        "That is the winner's validation error, which is too optimistic. Report its test error.": (
            partial(choose, on=1)
        ),
        "Degree 10 was not tried. A `range` stops before its last number.": (
            partial(choose, among=range(1, 10))
        ),
        "That is always degree 1. Is `return` inside your loop? Or did you write `min(errors)` "
        "without `key=errors.get`?": partial(choose, among=[1]),
        "Degree 1 was not tried.": partial(choose, among=range(2, 11)),
        "The degree is one too low: position 0 of a list holds degree 1.": (
            lambda *parts: choose(*parts) - [1, 0]
        ),
        "The degree is right, but that error is of the last fit in your loop. Use the winner.": (
            lambda *parts: (choose(*parts)[0], error(parts[0], 10, parts[2]))
        ),
        "That is the mean squared error. J is half of it.": lambda *parts: choose(*parts) * [1, 2],
    }
    compare(attempt, inputs, choose, mistakes, tolerance=1e-4)


@exercise
def k_fold_error(attempt: Attempt, rng: np.random.Generator) -> None:
    def errors(x: np.ndarray, y: np.ndarray, degree: int, k: int, leak: bool = False) -> Any:
        fold = np.arange(len(y)) % k
        rests = [Rows(x, y).take((fold != j) | leak) for j in range(k)]
        return np.array([error(rests[j], degree, Rows(x, y).take(fold == j)) for j in range(k)])

    inputs = [(*pair([0, 1, 2, 3], [0, 2, 4, 2]), 1, 2)]
    inputs += [(*sample(rng, m), degree, k) for m, degree, k in [(9, 1, 3), (12, 2, 4), (5, 1, 5)]]
    mistakes = {
        "That is the mean squared error. J is half of it.": lambda *a: 2 * errors(*a).mean(),
        "The errors of the folds were added up. Take their mean.": lambda *a: errors(*a).sum(),
        "Those are the errors of the single folds. Return their mean.": errors,
        "That is the error of the first fold alone. Is `return` inside your loop?": (
            lambda *given: errors(*given)[0]
        ),
        "That is the error of the last fold alone. Keep all of them, and take their mean.": (
            lambda *given: errors(*given)[-1]
        ),
        "Each fit has seen the fold that validates it. Fit on the other folds only.": (
            lambda x, y, degree, k: errors(x, y, degree, k, leak=True).mean()
        ),
    }

    def in_blocks(x: np.ndarray, y: np.ndarray, degree: int, k: int) -> float:
        """Folds of neighbours are as good as folds that are dealt like cards."""
        return errors(x.reshape(k, -1).T.ravel(), y.reshape(k, -1).T.ravel(), degree, k).mean()

    compare(attempt, inputs, lambda *given: errors(*given).mean(), mistakes, also_right=[in_blocks])


@exercise
def standardize(attempt: Attempt, rng: np.random.Generator) -> None:
    def scaled(by: np.ndarray, values: np.ndarray, ddof: int = 0) -> np.ndarray:
        return (values - by.mean()) / by.std(ddof=ddof)

    inputs = [(np.array([10.0, 30.0]), np.array([20.0, 50.0, 0.0]))]
    inputs += [(rng.normal(50, 10, m).round(), rng.normal(55, 14, 4).round()) for m in (4, 6, 9)]
    mistakes = {
        "The scaler saw validation rows. Take the mean and spread from the training rows alone.": (
            lambda train, new: scaled(np.append(train, new), new)
        ),
        "The scaler saw validation rows, and only those. Use the training mean and spread.": (
            lambda train, new: scaled(new, new)
        ),
        "The standard deviation comes from the validation set. Take it from the training set.": (
            lambda train, new: (new - train.mean()) / new.std()
        ),
        "The mean comes from the validation set. Take it from the training set.": (
            lambda train, new: (new - new.mean()) / train.std()
        ),
        "The mean is right. Now divide by the training standard deviation.": (
            lambda train, new: new - train.mean()
        ),
        "Only the mean was divided. Put brackets round the subtraction.": (
            lambda train, new: new - train.mean() / train.std()
        ),
        "That divides by the variance. Use `std()`.": (
            lambda train, new: (new - train.mean()) / train.var()
        ),
    }
    compare(attempt, inputs, scaled, mistakes, also_right=[partial(scaled, ddof=1)])
