"""Two models to compare with: one that ignores the features, and a flexible one."""

from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from helpers.data.rows import Rows
from helpers.diagnostics import fitting
from helpers.models.batch import Errors
from helpers.models.costs import losses, mistakes
from ml_course.advisor.trials.cross_validation import CrossValidation, Trial, two_sets
from ml_course.advisor.trials.folds import Fold

BOOSTING_ROWS = 30_000


def try_baselines(cv: CrossValidation) -> list[Trial]:
    """Return the trials of a dummy model and, on every other fold, of a small gradient boosting."""
    rows, classes = len(cv.first_deal[-1][0]), cv.problem.classes
    boosting = (HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor)(
        max_iter=20 if rows < 300 else 40,
        learning_rate=0.15 if classes else 0.2,
        max_leaf_nodes=int(np.clip(np.sqrt(rows) / 4, 4, 31)),
        min_samples_leaf=int(np.clip(len(cv.first_deal[0][0]) // 20, 2, 20)),
        l2_regularization=1.0,
        max_bins=63,
        early_stopping=False,
        random_state=cv.seed,
    )
    dummy = DummyClassifier() if classes else DummyRegressor()
    loss = mistakes if fitting.judged_by_mistakes(cv.tunable.model) else losses
    return [
        cv.run("Baselines", _score, folds, model, cv.encoded, loss)[0]
        for model, folds in [(dummy, cv.first_deal), (boosting, cv.first_deal[::2])]
    ]


def _score(fold: Fold, model: Any, rows: Rows, loss: Any) -> Errors:
    train, validation = two_sets(rows, (fold[0][:: 1 + len(fold[0]) // BOOSTING_ROWS], fold[1]))
    found = loss(fitting.fit_copy(model, train), *validation)
    return np.array([np.nan]), found[None]  # its training error is of no use
