"""The confusion matrix of today's model, over the validation rows."""

from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix

from helpers.data.rows import Rows
from helpers.diagnostics import fitting
from ml_course.advisor.trials.cross_validation import CrossValidation, two_sets
from ml_course.advisor.trials.folds import Fold


def count_predictions(cv: CrossValidation) -> dict[str, dict[str, int]]:
    """Count the validation rows by true class and by predicted class."""
    by_fold = cv.runner.map("Confusion", _predict, cv.first_deal, cv.tunable.model, cv.rows)
    predicted = np.concatenate(list(by_fold))
    actual = np.concatenate([cv.rows.y[held] for _, held in cv.first_deal])
    counts = confusion_matrix(actual, predicted, labels=range(len(cv.classes))).tolist()
    names = [str(name) for name in cv.classes]
    return {
        name: dict(zip(names, row, strict=True)) for name, row in zip(names, counts, strict=True)
    }


def _predict(fold: Fold, model: Any, rows: Rows) -> np.ndarray:
    train, validation = two_sets(rows, fold)
    return fitting.fit_copy(model, train).predict(validation.x)
