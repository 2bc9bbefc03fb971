"""Fit candidates and score every row: together for our own models, one by one for any other."""

from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.dummy import DummyClassifier

from helpers.data.splitting import Rows
from helpers.models import inputs
from helpers.models.costs import as_table, row_costs, row_mistakes
from helpers.models.features import find_indicators
from helpers.models.linear import Linear
from helpers.models.logistic import Logistic

Costs = tuple[np.ndarray, np.ndarray]  # of the training rows and of the held-out rows


def is_ours(model: Any) -> bool:
    """A subclass may fit in its own way, so only the two classes themselves count."""
    return type(model) in (Linear, Logistic)


def judged_by_mistakes(model: Any) -> bool:
    """A classifier without probabilities has no log loss, so its mistakes are counted."""
    return is_classifier(model) and not hasattr(model, "predict_proba")


def fit_copy(model: Any, train: Rows) -> Any:
    """Fit a fresh copy. Rows of a single class can teach only that class."""
    lone = is_classifier(model) and (train.y == train.y[0]).all()
    return (DummyClassifier() if lone else clone(model)).fit(as_table(train.x), train.y)


def fit_and_score(model: Any, train: Rows, held: Rows) -> Costs:
    score = row_mistakes if judged_by_mistakes(model) else row_costs
    fitted = fit_copy(model, train)
    return score(fitted, *train), score(fitted, *held)


def checked(model: Any, train: Rows, held: Rows) -> tuple[Rows, Rows]:
    """Check both parts once for a model's `sweep`, and turn them to one line for each feature."""
    x = inputs.columns(train.x)
    new = inputs.same_features(held.x, len(x), getattr(train.x, "columns", None))
    y, new_y = inputs.target(train.y, x.shape[1]), inputs.target(held.y, new.shape[1])
    if isinstance(model, Linear):
        y, new_y = inputs.numbers(y, "y"), inputs.numbers(new_y, "y")
    else:  # numbers compare sooner than words; −1 is a class that the training rows lack
        names, truth = inputs.classes(y, len(y))
        inputs.same_labels(new_y, names)
        y, new_y = truth.argmax(0), np.select(list(new_y == names[:, None]), range(len(names)), -1)
    return Rows(x, y), Rows(new, new_y)


def fits_in_one_stack(model: Any, x: np.ndarray) -> bool:
    """Can `Linear` fit these training sets as one array? They must expand to the same terms."""
    if type(model) is not Linear or model.terms is not None:
        return False
    if model.degree <= 1:
        return True
    indicators = find_indicators(x)
    return bool((indicators == indicators[0]).all())
