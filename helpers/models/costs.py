"""How wrong is a model? No error here includes the penalty."""

from typing import Any

import numpy as np
from numpy import ndarray as Array

from helpers.models import inputs

SMALLEST_PROBABILITY = np.finfo(float).eps  # a confident wrong prediction then costs 36, not ∞


def squared_loss(h: Array, y: Array) -> Array:
    """½ (h − y)² for each example."""
    return (h - y) ** 2 / 2


def log_loss(p_true: Array) -> Array:
    """−log p for each example, where p is the probability that the model gave to its true class.

    For two classes this is the familiar −y log h − (1 − y) log(1 − h).
    """
    return -np.log(p_true)


def cost(model: Any, x: Any, y: Any) -> float:
    """Return J: half the mean squared error for regression, the log loss for classification."""
    return float(losses(model, x, y).mean())


def misclassification(model: Any, x: Any, y: Any) -> float:
    """Return the share of examples that are given the wrong class."""
    return float(mistakes(model, x, y).mean())


def typical_miss(j: Any) -> Any:
    """Turn a regression's J into the units of the target: the root mean squared error, √(2J)."""
    return np.sqrt(2 * j)


def losses(model: Any, x: Any, y: Any) -> Array:
    """Return a fitted model's loss on each example."""
    x, y = inputs.as_table(x), inputs.target(y, inputs.length(x))
    if not hasattr(model, "classes_"):
        h = inputs.numbers(model.predict(x), "The model's prediction")
        return squared_loss(h.reshape(len(y)), inputs.numbers(y, "y"))
    if not hasattr(model, "predict_proba"):
        raise ValueError(f"{model} gives no probabilities, so no log loss. Use misclassification.")
    return class_losses(model.predict_proba(x), inputs.class_numbers(y, model.classes_))


def class_losses(P: Array, y: Array) -> Array:
    """P has a column for each class. A y of −1 is a class that the model has never seen."""
    p_true = np.where(y >= 0, P[np.arange(len(y)), y], 0)
    return log_loss(np.maximum(p_true, SMALLEST_PROBABILITY))


def mistakes(model: Any, x: Any, y: Any) -> Array:
    """Return the 0/1 loss: 1 for each example that a fitted classifier gets wrong."""
    predicted, y = model.predict(inputs.as_table(x)), inputs.target(y, inputs.length(x))
    if not hasattr(model, "classes_"):
        raise ValueError(f"{model} predicts numbers, not classes. Use cost.")
    inputs.same_kind(y, predicted)
    return (predicted != y).astype(float)
