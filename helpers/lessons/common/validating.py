"""The folds and the score that the scikit-learn tasks ask for."""

from typing import Any

import joblib
from sklearn.model_selection import KFold, cross_validate

FOLDS = KFold(5, shuffle=True, random_state=0)
NEGATIVE = "That is scikit-learn's score, the negative RMSE. Flip its sign."
OTHER_FOLDS = "That comes from folds that are not shuffled. Pass `cv=folds`."
_known: dict[str, tuple[float, float]] = {}  # each known mistake asks for the same fits again


def rmses(model: Any, X: Any, y: Any, cv: Any = FOLDS) -> tuple[float, float]:
    """Return the mean training RMSE and the mean validation RMSE over the folds."""
    key = joblib.hash((model, X, y, cv))
    if key not in _known:
        scoring = "neg_root_mean_squared_error"
        scores = cross_validate(model, X, y, cv=cv, scoring=scoring, return_train_score=True)
        _known[key] = -scores["train_score"].mean(), -scores["test_score"].mean()
    return _known[key]
