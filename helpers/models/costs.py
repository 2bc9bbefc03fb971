"""How wrong is a model? No error here includes the penalty."""

from typing import Any

import numpy as np
from sklearn.base import is_classifier

from helpers.models import inputs

SMALLEST_CHANCE = np.finfo(float).eps  # so one sure and wrong answer costs 36, not infinity


def cost(model: Any, x: Any, y: Any) -> float:
    """Return J: half the mean squared error for numbers, the mean log loss for classes."""
    return float(row_costs(model, x, y).mean())


def misclassification(model: Any, x: Any, y: Any) -> float:
    """Return the share of rows that are given the wrong class."""
    return float(row_mistakes(model, x, y).mean())


def typical_miss(j: Any) -> Any:
    """Turn a regression's J into the units of the target: the root mean squared error."""
    return np.sqrt(2 * j)


def row_costs(model: Any, x: Any, y: Any) -> np.ndarray:
    """Return each row's part in J. Their mean is `cost`."""
    y = inputs.target(y, len(x))
    if not is_classifier(model):
        predicted = inputs.numbers(model.predict(as_table(x)), "The model's prediction")
        return squared_costs(predicted.reshape(len(y)), inputs.numbers(y, "y"))
    if not hasattr(model, "predict_proba"):
        raise ValueError(f"{model} gives no probabilities, so no log loss. Use misclassification.")
    return log_costs(model.predict_proba(as_table(x)).T, model.classes_, y)


def row_mistakes(model: Any, x: Any, y: Any) -> np.ndarray:
    if not is_classifier(model):
        raise ValueError(f"{model} predicts numbers, not classes. Use cost.")
    said, y = model.predict(as_table(x)), inputs.target(y, len(x))
    inputs.same_labels(y, said)
    return (said != y).astype(float)


def squared_costs(predicted: np.ndarray, y: np.ndarray, out: Any = None) -> np.ndarray:
    misses = np.subtract(predicted, y, out=out)
    misses *= misses
    misses /= 2
    return misses


def log_costs(chances: np.ndarray, classes: np.ndarray, y: np.ndarray) -> np.ndarray:
    """`chances` has a line for each class. A class that the model never saw has no chance."""
    inputs.same_labels(y, classes)
    given = (chances * (y == np.asarray(classes)[:, None])).sum(-2)
    return -np.log(np.maximum(given, SMALLEST_CHANCE))


def as_table(x: Any) -> Any:
    """scikit-learn wants one feature as a table of one column."""
    if np.ndim(x) == 1 and np.asarray(x).dtype.kind in "biuf":
        return np.asarray(x)[:, None]
    return x
