"""The scikit-learn task of lesson 04."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_wine, make_friedman1
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers.checking import exercise
from helpers.judging import Attempt, compare
from helpers.lessons.common.charting import expecting_a_chart
from helpers.lessons.common.validating import NEGATIVE, rmses


@exercise
def tune_ridge(attempt: Attempt, rng: np.random.Generator) -> None:
    def tune(X: Any, y: Any, highest: int = 4, rescale: bool = True, by: int = 1) -> Any:
        steps = [StandardScaler(), PolynomialFeatures(2), *[StandardScaler()] * rescale]
        lams = 10.0 ** np.arange(-2, highest + 1)
        errors = {lam: rmses(make_pipeline(*steps, Ridge(lam)), X, y) for lam in lams}
        best = min(errors, key=lambda lam: errors[lam][by])
        return best, errors[best][1]

    wines = load_wine(as_frame=True).data
    inputs = [(wines.drop(columns="alcohol"), wines.alcohol), make_friedman1(60, 5, random_state=0)]
    mistakes = {
        "On the wines, λ = 10 wins only because your list ends there. Make the list longer.": (
            partial(tune, highest=1)
        ),
        "The polynomial features are not standardized. Put a second scaler before `Ridge`.": (
            partial(tune, rescale=False)
        ),
        "That is always the smallest λ. Did you pick by the training error?": partial(tune, by=0),
        NEGATIVE: lambda X, y: np.multiply(tune(X, y), [1, -1]),
    }
    with expecting_a_chart():
        compare(attempt, inputs, tune, mistakes, tolerance=1e-3)
