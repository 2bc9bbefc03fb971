"""The exercises of lesson 07."""

import numpy as np

from helpers.checking import Attempt, compare, exercise
from helpers.diagnostics.remedies import REMEDIES


@exercise
def worst_rows(attempt: Attempt, rng: np.random.Generator) -> None:
    prices, k = rng.uniform(100, 400, 40), int(rng.integers(6, 10))
    residuals = rng.normal(0, 25, 40)
    order = np.argsort(-abs(residuals))
    residuals[order[:2]] = abs(residuals[order[:2]]) * rng.permutation([-1, 1])  # one of each sign
    one_sided = "A large miss can lie on either side. Sort by the size of the residual"
    mistakes = {
        f"{one_sided}: these are only the houses priced too low.": np.argsort(-residuals)[:k],
        f"{one_sided}: these are only the houses priced too high.": np.argsort(residuals)[:k],
        "Those are the best rows. `argsort` puts the smallest first.": order[::-1][:k],
        "Those are the right rows. Put the worst first.": order[:k][::-1],
        "Those are the misses. Return their positions, to look the rows up by.": (
            abs(residuals)[order[:k]]
        ),
    }
    hint = "Return the positions of the k largest misses in either direction, the largest first."
    compare(attempt(prices - residuals, prices, k), order[:k], mistakes, hint)


@exercise
def give_advice(attempt: Attempt, rng: np.random.Generator) -> None:
    *names, last = sorted(REMEDIES)
    wild, sound, tiny = rng.permutation(names)[:3].tolist()
    worth = float(rng.uniform(0.02, 0.1))
    hint = 'Find the highest cautious gain. Return its name if it is above `worth`, or "nothing".'
    by_gain = "That has the highest gain, but it is in great doubt. Rank by the cautious gain."
    too_small = 'Even the best cautious gain is not above `worth` here. Return "nothing".'
    on_gain = "Hold the cautious gain against `worth`, not the plain gain."
    by_name = "`max` of a dict compares its names. Pass `key=cautious.get` to compare the gains."
    for factor, right, mistakes in (
        (1.5, sound, {by_gain: wild, "That is the lowest cautious gain, not the highest.": tiny}),
        (0.5, "nothing", {f"{too_small} {on_gain}": sound, by_gain: wild}),
    ):
        pairs = {wild: (6, 0.2), sound: (3, factor), tiny: (0.3, 0.1), last: (0.4, 0.15)}
        names = rng.permutation(list(pairs)).tolist()
        gains, cautious = ({name: worth * pairs[name][k] for name in names} for k in (0, 1))
        compare(attempt(gains, cautious, worth), right, mistakes | {by_name: last}, hint)
