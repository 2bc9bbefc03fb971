"""The scikit-learn task of lesson 05."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers.checking import exercise
from helpers.judging import Attempt, compare
from helpers.lessons.common.charting import expecting_a_chart
from helpers.lessons.common.validating import FOLDS, OTHER_FOLDS, rmses


@exercise
def advise_on_data(attempt: Attempt, rng: np.random.Generator) -> None:
    def advise(
        model: Any, X: Any, y: Any, required: float, stuck: str = "other model", cv: Any = FOLDS
    ) -> Any:
        train, validation = rmses(model, X, y, cv)
        advice = (
            "done" if validation <= required else stuck if train > required else "more examples"
        )
        return train, validation, advice

    patients = load_diabetes(return_X_y=True)
    line, bent = LinearRegression(), make_pipeline(PolynomialFeatures(2), StandardScaler(), Ridge())
    inputs = [(line, *patients, 50), (bent, *patients, 56), (line, *patients, 60)]
    inputs += [(bent, *patients, 40)]
    mistakes = {
        "The errors are right. But if even the training error is too high, more examples "
        "will not be enough.": partial(advise, stuck="more examples"),
        OTHER_FOLDS: partial(advise, cv=5),
        "Those are scikit-learn's scores, the negative RMSEs. Flip their signs.": (
            lambda model, X, y, required: (*np.negative(rmses(model, X, y)), "done")
        ),
    }
    with expecting_a_chart():
        compare(attempt, inputs, advise, mistakes, tolerance=1e-3)
