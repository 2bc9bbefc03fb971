"""The exercises of lesson 04."""

import numpy as np

import helpers  # its models load on first use, so that other exercises need only numpy
from helpers.checking import Attempt, compare, exercise
from helpers.data.rows import Rows


@exercise
def two_costs(attempt: Attempt, rng: np.random.Generator) -> None:
    m, lam = int(rng.integers(8, 20)), rng.uniform(2, 5)
    predicted, y, theta = rng.normal(size=m), rng.normal(size=m), rng.normal(1, 2, 5)
    j = np.mean((predicted - y) ** 2) / 2
    penalty, on_intercept = (lam / (2 * m) * np.sum(part**2) for part in (theta[1:], theta[:1]))
    counted = "the penalty was counted. It steers training, but the error to report is plain J."
    too_much = j + penalty + on_intercept
    mistakes = {
        f"In the second number, {counted}": (j + penalty, j + penalty),
        f"Leave theta[0] out of the sum. Also, {counted}": (too_much, too_much),
        "The intercept was penalized. Leave theta[0] out of the sum.": (too_much, j),
        "The penalty is missing from what training minimizes.": (j, j),
        "The two are swapped. The one with the penalty comes first.": (j, j + penalty),
        "The penalty is not divided by m, the number of rows.": (j + m * penalty, j),
        "`lam / 2 * m` multiplies by m. Write `lam / (2 * m)`.": (j + m**2 * penalty, j),
        "The first number is the penalty alone. Training minimizes J plus it.": (penalty, j),
        "The ½ is missing from the penalty.": (j + 2 * penalty, j),
        "The ½ is missing from J.": (2 * j + penalty, 2 * j),
        "The ½ is missing from both J and the penalty.": (2 * (j + penalty), 2 * j),
    }
    hint = "Return J + (λ/2m) Σ θ² without theta[0], then J: half the mean squared error."
    compare(attempt(predicted, y, theta, lam), (j + penalty, j), mistakes, hint)


@exercise
def search_lambda(attempt: Attempt, rng: np.random.Generator) -> None:
    lams = [0.0, *(0.25 * 2.0**k for k in range(14))]
    best = 0
    while not 6 <= best <= 11:  # draw until J falls steadily to a winner far along the list
        x = rng.normal(size=(80, 4))
        rows = Rows(x, x[:, 0] + rng.normal(size=80))
        train, validation = rows.take(slice(25)), rows.take(slice(25, None))
        errors = helpers.validation_curve(helpers.Linear(2), train, validation, lam=lams).validation
        best = int(errors.argmin())
        best *= bool((np.diff(errors[: best + 1]) < 0).all())
    mistakes = {
        "That is the end of the list, and a larger λ does better. Keep doubling.": lams[3],
        "The list was extended only once. Keep doubling until the last value loses.": lams[4],
        "λ was picked by training J, where the smallest always wins.": 0,
        "That is the last λ tried, which lost. Return the one before it.": lams[best + 1],
        "That is the winner's validation J. Return its λ.": errors[best],
    }
    hint = "Return the λ with the lowest plain validation J, for Linear(2) on the training rows."
    compare(attempt(train, validation, lams[:4]), lams[best], mistakes, hint)
    hint = "Here the list already held the winner, away from its end. Return that one."
    compare(attempt(train, validation, lams), lams[best], {}, hint)
