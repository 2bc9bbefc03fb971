"""The exercises of lesson 02."""

import numpy as np

import helpers  # its models load on first use, so that other exercises need only numpy
from helpers.checking import Attempt, compare, exercise
from helpers.data.made_up import wave
from helpers.data.rows import Rows
from helpers.models.costs import cost


@exercise
def choose_and_report(attempt: Attempt, rng: np.random.Generator) -> None:
    picks: list[np.intp] = []
    while len(set(picks)) < 3:  # draw until the three parts would each pick another degree
        train, validation, test = (wave(20, seed=seed) for seed in rng.integers(10**6, size=3))
        curve = helpers.validation_curve(helpers.Linear(), train, validation, degree=range(1, 11))
        tested = helpers.validation_curve(
            helpers.Linear(), train, test, degree=range(1, 11)
        ).validation
        picks = [curve.validation.argmin(), tested.argmin(), curve.train.argmin()]
    right, on_test, on_train = ((k + 1, tested[k]) for k in picks)
    degree, j = right
    mistakes = {
        "The degree was picked on the test set. Pick it by validation J.": on_test,
        "The degree was picked on the training set, where the highest always wins.": on_train,
        "That is the winner's validation J, which flatters. Report its test J.": (
            degree,
            curve.validation.min(),
        ),
        "The degree is one too low: position 0 of a list holds degree 1.": (degree - 1, j),
        "The degree is right, but that J is of the last model in your loop. Score the winner.": (
            degree,
            tested[-1],
        ),
        "The winner was refitted on the test rows. Fit on training rows only.": (
            degree,
            cost(helpers.Linear(int(degree)).fit(*test), *test),
        ),
        "That is only the degree. Return its test J as well.": degree,
        "The ½ is missing from J. `cost` has it.": (degree, 2 * j),
    }
    hint = (
        "Return two things: the degree from 1 to 10 with the lowest validation J, and the test J "
        "of that same model, fitted on the training rows alone."
    )
    compare(attempt(train, validation, test), right, mistakes, hint)

    bendy = np.polynomial.Chebyshev.basis(10)  # a curve that no lower degree can follow
    parts = [Rows(x, bendy(x) + rng.normal(0, 0.05, 200)) for x in rng.uniform(-1, 1, (3, 200))]
    j = cost(helpers.Linear(10).fit(*parts[0]), *parts[2])
    hint = "On these rows degree 10 wins. Did you try it? `range(1, 10)` stops at 9."
    compare(attempt(*parts), (10, j), {}, hint)


@exercise
def standardize(attempt: Attempt, rng: np.random.Generator) -> None:
    train, validation = rng.normal(50, 10, 30), rng.normal(55, 14, 12)

    def scaled_by(rows: np.ndarray) -> np.ndarray:
        return (validation - rows.mean()) / rows.std()

    mistakes = {
        "The scaler saw validation rows. Take the mean and spread from the training rows alone.": (
            scaled_by(np.append(train, validation))
        ),
        "The scaler saw validation rows, and only those. Use the training mean and spread.": (
            scaled_by(validation)
        ),
        "The mean is right. Now divide by the training standard deviation.": (
            validation - train.mean()
        ),
        "Only the mean was divided. Put brackets round the subtraction.": (
            validation - train.mean() / train.std()
        ),
        "That divides by the variance. Use `std()`.": (validation - train.mean()) / train.var(),
        "Nearly: use numpy's plain `std()`, which divides by m and not by m − 1.": (
            (validation - train.mean()) / train.std(ddof=1)
        ),
    }
    hint = "Return the validation values, less the training mean, over the training `std()`."
    compare(attempt(train, validation), scaled_by(train), mistakes, hint)
