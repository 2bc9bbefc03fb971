"""Two models to compare with: one that ignores the features, and a flexible one."""

from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from helpers.diagnostics.fitting import judged_by_mistakes
from ml_course.advisor.trials.cross_validation import CrossValidation, Trial
from ml_course.advisor.trials.folds import Fold, in_pairs
from ml_course.advisor.trials.gains import clusters
from ml_course.advisor.trials.scoring import score_model

BOOSTING_ROWS = 30_000
TREES = 300  # in one fit; with many classes each round grows a tree for each
ENOUGH = 1200  # validated rows or groups, after which boosting skips its remaining folds


def boosting_model(cv: CrossValidation) -> Any:
    """Return a gradient boosting that is sized to the table."""
    rows, trees = len(cv.first_deal[-1][0]), len(cv.classes) if len(cv.classes) > 2 else 1
    rounds = min(TREES // trees, 40 if cv.problem.classes or rows > 2000 else 60)
    kind = HistGradientBoostingClassifier if cv.problem.classes else HistGradientBoostingRegressor
    return kind(
        learning_rate=0.12 if rounds == 60 else 0.2 if rounds > 20 else 0.3,
        max_iter=rounds,
        max_leaf_nodes=int(np.clip(np.sqrt(rows / trees) / 3, 4, 31)),
        min_samples_leaf=int(np.clip(len(cv.first_deal[0][0]) // 50, 4, 20)),
        l2_regularization=3.0,
        max_features=0.4 if len(cv.encoding.names) > 5 else 1.0,
        max_bins=63,
        early_stopping=False,
        random_state=cv.seed,
    )


def try_baselines(cv: CrossValidation) -> tuple[Trial, Trial]:
    """Return the trials of a dummy model and of the boosting."""
    by_mistakes = judged_by_mistakes(cv.tunable.model)

    def trial(model: Any, folds: list[Fold]) -> Trial:
        return cv.run("Baselines", score_model, folds, cv.encoded, model, by_mistakes)[0]

    dummy = DummyClassifier() if cv.problem.classes else DummyRegressor()
    return trial(dummy, cv.folds), trial(boosting_model(cv), _boosting_folds(cv))


def _boosting_folds(cv: CrossValidation) -> list[Fold]:
    """Boosting is slow, so it gets at most five folds, and on a long table only one."""
    if cv.problem.time is None:
        folds = in_pairs(cv.first_deal) if len(cv.first_deal) > 5 else cv.first_deal
        units = clusters(cv.problem)
        validated = np.cumsum([len(np.unique(units[held])) for _, held in folds])
        folds = folds[: np.searchsorted(validated, ENOUGH) + 1]
    else:
        folds = cv.first_deal
    return [(train[:: 1 + len(train) // BOOSTING_ROWS], held) for train, held in folds]
