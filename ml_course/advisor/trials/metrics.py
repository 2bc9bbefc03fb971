"""The usual metrics of today's model, and its confusion matrix, on the validation rows."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.metrics import confusion_matrix, roc_auc_score

from helpers.diagnostics import fitting
from helpers.models.costs import typical_miss
from ml_course.advisor.trials.cross_validation import CrossValidation, Trial
from ml_course.advisor.trials.folds import Fold
from ml_course.advisor.trials.scoring import Data


class Measured(NamedTuple):
    metrics: dict[str, float]
    confusion: dict[str, dict[str, int]] | None  # by true class, then by predicted class


def measure(cv: CrossValidation, now: Trial) -> Measured:
    """Those that follow from J come from the trial. The others need one prediction for each row."""
    given = cv.data, cv.tunable.model, len(cv.classes)
    by_fold = list(cv.runner.map("Metrics", _predict, cv.first_deal, *given))
    predicted, P = (np.concatenate(each) for each in zip(*by_fold, strict=True))
    y = np.concatenate([cv.data.rows.y[held] for _, held in cv.first_deal])
    if not cv.problem.classes:
        rmse, mae = typical_miss(now.validation), np.abs(predicted - y).mean()
        explained = {"r2": float(1 - rmse**2 / y.var())} if np.ptp(y) else {}
        return Measured({"rmse": float(rmse), "mae": float(mae)} | explained, None)

    metrics = {"accuracy": float(np.mean(predicted == y))}
    if not fitting.judged_by_mistakes(cv.tunable.model):
        if len(present := np.unique(y)) > 1:  # each class against the rest; two give the same
            areas = [roc_auc_score(y == k, P[:, k]) for k in present[len(present) == 2 :]]
            metrics["auc"] = float(np.mean(areas))
        metrics["log_loss"] = now.validation
    names = [str(name) for name in cv.classes]
    counts = confusion_matrix(y, predicted, labels=range(len(names))).tolist()
    rows = (dict(zip(names, row, strict=True)) for row in counts)
    return Measured(metrics, dict(zip(names, rows, strict=True)))


def _predict(fold: Fold, data: Data, model: Any, classes: int) -> tuple[np.ndarray, np.ndarray]:
    train, validation = data.two_sets(fold)
    fitted, P = fitting.fit_copy(model, train), np.zeros((len(validation.y), classes))
    if classes and hasattr(fitted, "predict_proba"):
        P[:, fitted.classes_] = fitted.predict_proba(validation.x)
    return np.ravel(fitted.predict(validation.x)), P
