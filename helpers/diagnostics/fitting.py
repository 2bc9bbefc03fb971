"""Fit a copy of any scikit-learn model, and measure its loss on each example."""

from collections.abc import Sequence
from typing import Any

from numpy import ndarray as Array
from sklearn.base import clone, is_classifier
from sklearn.dummy import DummyClassifier

from helpers.data.rows import Rows
from helpers.models import batch, inputs
from helpers.models.costs import losses, mistakes
from helpers.models.estimators import Linear, Logistic
from helpers.models.hyperparameters import Hyperparameters
from helpers.models.threads import one_thread


def fit_copy(model: Any, train: Rows) -> Any:
    """Fit a fresh copy. Examples of a single class can teach only that class."""
    one_class = is_classifier(model) and (train.y == train.y[0]).all()
    return (DummyClassifier() if one_class else clone(model)).fit(inputs.as_table(train.x), train.y)


def judged_by_mistakes(model: Any) -> bool:
    """A classifier without probabilities has no log loss, so its mistakes are counted."""
    return is_classifier(model) and not hasattr(model, "predict_proba")


def fit_and_score(model: Any, train: Rows, validation: Rows) -> tuple[Array, Array]:
    """Return the loss on each training example, and on each validation example."""
    score = mistakes if judged_by_mistakes(model) else losses
    fitted = fit_copy(model, train)
    return score(fitted, *train), score(fitted, *validation)


def fits_in_batches(model: Any) -> bool:
    """Can `batch` fit it? A subclass may fit in its own way, so only the two classes count."""
    return type(model) in (Linear, Logistic)


def batch_errors(
    model: Any, train: Rows, validation: Rows, grid: Sequence[Hyperparameters]
) -> batch.Errors:
    grid = [chosen.checked() for chosen in grid]
    if is_classifier(model):
        with one_thread():
            return batch.logistic_errors(*_as_arrays(model, train, validation), grid)
    return batch.linear_errors(*_as_arrays(model, train, validation), grid)


def batch_learning_curve(
    model: Any, train: Rows, validation: Rows, orders: Array, sizes: list[int]
) -> Array:
    given = model.hyperparameters.checked(), *_as_arrays(model, train, validation), orders, sizes
    if is_classifier(model):
        with one_thread():
            return batch.logistic_learning_curve(*given)
    return batch.linear_learning_curve(*given)


def _as_arrays(model: Any, train: Rows, validation: Rows) -> tuple[Rows, Rows]:
    """Check both sets as `fit` and `predict` would, and number their classes."""
    X = inputs.matrix(train.x)
    new = inputs.same_features(validation.x, X.shape[1], getattr(train.x, "columns", None))
    y, new_y = inputs.target(train.y, len(X)), inputs.target(validation.y, len(new))
    if is_classifier(model):
        known = inputs.labels(y)
        y, new_y = inputs.class_numbers(y, known), inputs.class_numbers(new_y, known)
    else:
        y, new_y = inputs.numbers(y, "y"), inputs.numbers(new_y, "y")
    return Rows(X, y), Rows(new, new_y)
