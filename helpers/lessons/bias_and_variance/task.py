"""The scikit-learn task of lesson 03."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes, make_friedman1
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.checking import exercise
from helpers.judging import Attempt, compare
from helpers.lessons.common.charting import expecting_a_chart
from helpers.lessons.common.validating import NEGATIVE, rmses

NEIGHBOURS = [1, 2, 5, 10, 20, 50, 100, 200]


@exercise
def diagnose_neighbours(attempt: Attempt, rng: np.random.Generator) -> None:
    def decide(X: Any, y: Any, k: int, scaled: bool = True, on: int = 1, sign: int = 1) -> Any:
        scaler = StandardScaler(with_std=scaled)
        models = {n: make_pipeline(scaler, KNeighborsRegressor(n)) for n in NEIGHBOURS}
        errors = {n: sign * rmses(model, X, y)[on] for n, model in models.items()}
        best = min(errors, key=errors.__getitem__)
        return best, errors[best], "variance" if k < best else "bias"

    def swapped(X: Any, y: Any, k: int) -> tuple[int, float, str]:
        best, error, _ = decide(X, y, k)
        return best, error, "bias" if k < best else "variance"

    def as_score(X: Any, y: Any, k: int) -> tuple[int, float, str]:
        best, error, fault = decide(X, y, k)
        return best, -error, fault

    def as_position(X: Any, y: Any, k: int) -> tuple[int, float, str]:
        best, error, fault = decide(X, y, k)
        return NEIGHBOURS.index(best), error, fault

    X, y = make_friedman1(300, 5, random_state=0)
    patients, in_other_units = load_diabetes(return_X_y=True), (X * [1, 1, 1, 1, 1000], y)
    inputs = [(*patients, 2), (*patients, 15), (*patients, 30), (*in_other_units, 15)]
    mistakes = {
        "The best k is right, but the faults are swapped. A small k is the flexible one.": swapped,
        "That k has the highest validation error. The scores are negative errors, so flip their "
        "sign before you look for the lowest.": partial(decide, sign=-1),
        NEGATIVE: as_score,
        "The first number is a position in your list. Return the value that stands there.": (
            as_position
        ),
        "The features are not standardized, so the one with the largest numbers decides who is a "
        "neighbour. Put a `StandardScaler` first.": partial(decide, scaled=False),
        "That k has the lowest training error. Pick by the validation error.": (
            partial(decide, on=0)
        ),
    }
    with expecting_a_chart():
        compare(attempt, inputs, decide, mistakes, tolerance=1e-3)
