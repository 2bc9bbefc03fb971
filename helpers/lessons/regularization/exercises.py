"""The exercises of lesson 04."""

from functools import partial
from typing import Any

import numpy as np

from helpers.checking import exercise
from helpers.data.rows import Rows
from helpers.judging import Attempt, compare


@exercise
def two_costs(attempt: Attempt, rng: np.random.Generator) -> None:
    def costs(h: Any, y: Any, theta: Any, lam: float, first: int = 1) -> Any:
        j = np.mean((h - y) ** 2) / 2
        return np.array([j + lam / (2 * len(y)) * np.sum(theta[first:] ** 2), j])

    inputs: list[Any] = [
        (np.array([3.0, 5.0]), np.array([1.0, 5.0]), np.array([7.0, 1.0, -2.0]), 4.0)
    ]
    for m, lam in (3, 0.5), (5, 0.0), (6, 10.0):
        inputs += [(*rng.normal(0, 3, (2, m)).round(1), rng.normal(1, 3, 4).round(1), lam)]
    mistakes = {
        "The second number has the penalty in it. The error that you report is the plain J.": (
            lambda *given: costs(*given)[[0, 0]]
        ),
        "The penalty is missing from the first number.": lambda *given: costs(*given)[[1, 1]],
        "The two are swapped. The penalized cost comes first.": lambda *given: costs(*given)[::-1],
        "The intercept was penalized. Leave theta[0] out of the sum.": partial(costs, first=0),
        "The penalty is not divided by m, the number of examples.": (
            lambda h, y, theta, lam: costs(h, y, theta, lam * len(y))
        ),
        "`lam / 2 * m` multiplies by m. Write `lam / (2 * m)`.": (
            lambda h, y, theta, lam: costs(h, y, theta, lam * len(y) ** 2)
        ),
        "The ½ is missing from the penalty.": lambda h, y, theta, lam: costs(h, y, theta, 2 * lam),
        "The ½ is missing from J.": lambda h, y, theta, lam: 2 * costs(h, y, theta, lam / 2),
        "The ½ is missing from both J and the penalty.": lambda *given: 2 * costs(*given),
    }
    compare(attempt, inputs, costs, mistakes)


def _ridge(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """θ for no intercept, as the least-squares fit to X with √λ · I beneath it."""
    n = X.shape[1]
    return np.linalg.lstsq(np.vstack([X, np.sqrt(lam) * np.eye(n)]), np.append(y, [0] * n))[0]


@exercise
def normal_equation(attempt: Attempt, rng: np.random.Generator) -> None:
    def fit(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
        theta = _ridge(X - X.mean(axis=0), y - y.mean(), lam)
        return np.append(y.mean() - X.mean(axis=0) @ theta, theta)

    inputs = [(np.array([[-1.0], [1.0]]), np.array([100.0, 300.0]), 2.0)]
    for m, n, lam in (4, 1, 0.0), (5, 2, 3.0), (3, 3, 0.5), (6, 3, 100.0):
        inputs += [(rng.normal(1, 2, (m, n)).round(1), rng.normal(5, 3, m).round(1), lam)]
    mistakes = {
        "The intercept was penalized. The first entry on the diagonal of L must be 0.": (
            lambda X, y, lam: _ridge(np.insert(X, 0, 1, axis=1), y, lam)
        ),
        "There is no intercept. Put a column of ones in front of X.": _ridge,
        "The intercept comes last in your θ. Put the column of ones first.": (
            lambda *given: np.roll(fit(*given), -1)
        ),
        "λ was divided by m. In the normal equation the two m cancel.": (
            lambda X, y, lam: fit(X, y, lam / len(y))
        ),
    }
    compare(attempt, inputs, fit, mistakes)


@exercise
def choose_lambda(attempt: Attempt, rng: np.random.Generator) -> None:
    def choose(train: Rows, validation: Rows, lams: Any, by: int = 1, penalty: int = 0) -> Any:
        def errors(lam: float) -> list[float]:
            theta = _ridge(*train, lam)
            squares = [(np.sum((X @ theta - y) ** 2), len(y)) for X, y in (train, validation)]
            return [(total + penalty * lam * theta @ theta) / (2 * m) for total, m in squares]

        best = min(lams, key=lambda lam: errors(lam)[by])
        return np.array([best, errors(best)[1]])

    def one_feature(y: float) -> tuple[Rows, Rows]:
        X = np.array([[-1.0], [1.0]])
        return Rows(X, np.array([-4.0, 4.0])), Rows(X, np.array([-y, y + 1]))

    # The winner is in the middle, last and first. The last list is in no order.
    inputs = [(*one_feature(y), [0.0, 2.0, 6.0]) for y in (1.5, 0.5, 4)]
    X = rng.normal(size=(12, 3)).round(1)
    y = (X[:, 0] + rng.normal(size=12)).round(1)
    inputs += [(Rows(X[:5], y[:5]), Rows(X[5:], y[5:]), [100.0, 0.01, 1.0, 10.0])]
    mistakes = {
        "That is always the smallest λ. Did you pick by the training error? Or did you write "
        "`min(errors)` without `key=errors.get`?": partial(choose, by=0),
        "Your validation error has the penalty in it. Leave it out.": partial(choose, penalty=1),
        "λ never reaches the fit, so every candidate is the same model.": (
            lambda train, validation, lams: (lams[0], choose(train, validation, [0])[1])
        ),
        "Only the first λ was tried. Is `return` inside your loop?": (
            lambda train, validation, lams: choose(train, validation, lams[:1])
        ),
        "That is the mean squared error. J is half of it.": lambda *given: choose(*given) * [1, 2],
    }
    compare(attempt, inputs, choose, mistakes)
