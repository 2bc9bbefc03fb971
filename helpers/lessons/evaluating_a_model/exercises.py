"""The exercises of lesson 01."""

import numpy as np

from helpers.checking import Attempt, Mistake, compare, exercise, same


@exercise
def reported_cost(attempt: Attempt, rng: np.random.Generator) -> None:
    m = int(rng.integers(15, 30))
    y, residuals = rng.uniform(100, 400, m), rng.normal(0, 40, m)
    theta, lam = rng.normal(0, 30, 4), rng.uniform(1, 10)
    j = np.mean(residuals**2) / 2
    penalty, without_first = (lam / (2 * m) * np.sum(kept**2) for kept in (theta, theta[1:]))
    counted = "the penalty was counted. It steers the fit, but is no part of the error."
    mistakes = {
        "That is the mean squared error: the ½ is missing.": 2 * j,
        f"That is what training minimizes: {counted}": j + penalty,
        f"Even without the first θ, {counted}": j + without_first,
        f"Two things: the ½ is missing, and {counted}": 2 * j + penalty,
        f"Two things: the ½ is missing from both terms, and {counted}": 2 * (j + penalty),
        "The squares were added up, but not divided by the number of rows.": m * j,
        "That divides by m twice: the mean has done it already.": j / m,
        "That is the typical miss, √(2J). Return J itself.": np.sqrt(2 * j),
    }
    hint = "Return one number: half the mean of (predicted − y)²."
    compare(attempt(y + residuals, y, theta, lam), j, mistakes, hint)


@exercise
def split_rows(attempt: Attempt, rng: np.random.Generator) -> None:
    tenth = int(rng.integers(5, 15))
    x, y = np.sort(rng.uniform(500, 3000, 10 * tenth)), np.sort(rng.uniform(50, 400, 10 * tenth))
    answer = attempt(x, y)
    try:
        train, test = (np.array(part, dtype=float).reshape(2, len(part[0])) for part in answer)
    except (TypeError, ValueError, LookupError):
        raise Mistake(
            "Return two pairs, (train_x, train_y), (test_x, test_y), with one y for each x."
        ) from None
    both = np.hstack([train, test])
    if np.isin(test[0], train[0]).any():
        raise Mistake("Some rows are in both parts. A test row must be new to the model.")
    if not same(np.sort(both), [x, y]):
        raise Mistake("Each row must appear exactly once, with x first and y second in each pair.")
    if not same(both[1, both[0].argsort()], y):
        raise Mistake("x and y were shuffled apart. Use one order for both.")
    size = train.shape[1]
    if size not in (7 * tenth, int(0.7 * len(y))):  # 0.7 * 90 is a hair under 63
        raise Mistake(f"The training set has {size} of the {len(y)} rows. It should have 70%.")
    if train[0].max() < test[0].min() or test[0].max() < train[0].min():
        raise Mistake(
            "All the large houses are in one part: the rows were not shuffled before the cut."
        )
