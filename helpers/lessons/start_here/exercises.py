"""The exercises of lesson 00."""

import numpy as np

from helpers.checking import Attempt, compare, exercise


@exercise
def typical_error(attempt: Attempt, rng: np.random.Generator) -> None:
    prices = rng.uniform(100, 400, 20)
    residuals = rng.normal(0, 40, 20)
    squared = np.mean(residuals**2)
    mistakes = {
        "That is the mean of the squares. Now take its square root.": squared,
        "That is J. Leave out the ½, and take the root: `** 0.5`, since `** 1/2` only halves.": (
            squared / 2
        ),
        "That is the root of J. The typical miss has no ½.": np.sqrt(squared / 2),
        "The squares were added up. Take their mean.": np.linalg.norm(residuals),
        "Misses above and below cancel out. Square them first.": residuals.mean(),
        "Misses above and below cancel out. Square each before the mean.": -residuals.mean(),
        "That is the mean size of a miss. Square first, then take the mean, then the root.": (
            np.abs(residuals).mean()
        ),
        "Leave the answer in thousands of dollars, as the prices are.": 1000 * np.sqrt(squared),
    }
    hint = "Return one number: the square root of the mean of (predicted − prices)²."
    compare(attempt(prices + residuals, prices), np.sqrt(squared), mistakes, hint)


@exercise
def share_removed(attempt: Attempt, rng: np.random.Generator) -> None:
    before = rng.uniform(500, 1000)
    for gain in rng.uniform(0.1, 0.4), -rng.uniform(0.1, 0.4):
        after = before * (1 - gain)
        mistakes = {
            "The sign is wrong. The gain is positive when J falls, negative when it rises.": -gain,
            "That is the share that is left. Subtract it from 1.": 1 - gain,
            "That is the drop in J. Divide it by J before the remedy.": before - after,
            "Divide by J before the remedy, not by J after it.": (before - after) / after,
            "Return a share such as 0.25, not a percentage.": 100 * gain,
        }
        hint = "Return one number: the drop in J, divided by J before the remedy."
        compare(attempt(before, after), gain, mistakes, hint)
