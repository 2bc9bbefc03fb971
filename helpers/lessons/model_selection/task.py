"""The scikit-learn task of lesson 02."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_wine
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers.checking import exercise
from helpers.judging import Attempt, compare
from helpers.lessons.common.charting import expecting_a_chart
from helpers.lessons.common.validating import FOLDS, NEGATIVE, OTHER_FOLDS, rmses


@exercise
def choose_degree(attempt: Attempt, rng: np.random.Generator) -> None:
    def choose(
        X: Any, y: Any, by: str = "cv", on: str = "test", leak: bool = False, cv: Any = FOLDS
    ) -> Any:
        X_rest, X_test, y_rest, y_test = train_test_split(X, y, test_size=0.2, random_state=0)
        searched, errors = (X, y) if leak else (X_rest, y_rest), {}
        for degree in range(1, 7):
            model = make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())
            test = root_mean_squared_error(y_test, model.fit(*searched).predict(X_test))
            errors[degree] = {"cv": rmses(model, *searched, cv)[1], "test": test}
        best = min(errors, key=lambda degree: errors[degree][by])
        return best, errors[best][on]

    wines = load_wine(as_frame=True).data
    pairs = [("color_intensity", "alcohol"), ("flavanoids", "color_intensity"), ("hue", "ash")]
    mistakes = {
        "The degree was picked on the test set. Pick it by cross-validation.": (
            partial(choose, by="test")
        ),
        "That is the winner's validation error. Report its error on the test set.": (
            partial(choose, on="cv")
        ),
        "The search has seen the test set. Give it only the other examples.": (
            partial(choose, leak=True)
        ),
        OTHER_FOLDS: partial(choose, cv=5),
        NEGATIVE: lambda X, y: np.multiply(choose(X, y), [1, -1]),
    }
    with expecting_a_chart():
        inputs = [(wines[[feature]], wines[target]) for feature, target in pairs]
        compare(attempt, inputs, choose, mistakes, tolerance=1e-3)
