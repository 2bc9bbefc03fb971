"""The scikit-learn task of lesson 08."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

from helpers.checking import exercise
from helpers.judging import Attempt, compare
from helpers.lessons.common.charting import expecting_a_chart


@exercise
def audit_claim(attempt: Attempt, rng: np.random.Generator) -> None:
    def audit(model: Any, X: Any, y: Any, patient: Any, required: float, trust: int = 1) -> Any:
        score = partial(cross_val_score, model, X, y, scoring="neg_root_mean_squared_error")
        errors = (
            -score(cv=KFold(4, shuffle=True, random_state=0)).mean(),
            -score(cv=GroupKFold(4, shuffle=True, random_state=0), groups=patient).mean(),
        )
        return *errors, bool(errors[trust] <= required)

    patient = np.arange(40).repeat(5)
    traits = rng.normal(size=(40, 3))[patient]
    X = traits + rng.normal(0, 0.05, traits.shape)
    visits = X, 5 * traits[:, 0] + rng.normal(0, 10, 40)[patient] + rng.normal(0, 1, 200), patient
    near, line = KNeighborsRegressor(1), LinearRegression()
    inputs = [(near, *visits, 6), (line, *visits, 25), (line, *visits, 2)]
    mistakes = {
        "The errors are right. But new patients are the goal, so decide by the folds by patient.": (
            partial(audit, trust=0)
        ),
        "Those are scikit-learn's scores, the negative RMSEs. Flip their signs.": (
            lambda *given: (*np.negative(audit(*given)[:2]), True)
        ),
    }
    with expecting_a_chart():
        compare(attempt, inputs, audit, mistakes, tolerance=1e-3)
