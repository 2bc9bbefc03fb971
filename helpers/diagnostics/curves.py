"""Training and validation error against one hyperparameter, or against the number of examples."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier

from helpers.data.rows import Rows, as_rows
from helpers.diagnostics import fitting
from helpers.models import inputs
from helpers.models.hyperparameters import Hyperparameters
from helpers.words import number


@dataclass(frozen=True, eq=False)
class Curve:
    """The error at each value. `runs` holds [training, validation] × repeats × values."""

    name: str
    values: Any
    runs: np.ndarray

    @property
    def train(self) -> np.ndarray:
        return np.median(self.runs[0], axis=0)

    @property
    def validation(self) -> np.ndarray:
        return np.median(self.runs[1], axis=0)

    @property
    def best(self) -> Any:
        """The value with the lowest validation error; the first, if several tie."""
        value = self.values[int(self.validation.argmin())]
        return value.item() if isinstance(value, np.generic) else value

    @property
    def bands(self) -> np.ndarray:
        """The middle half of the repeats: [training, validation] × [low, high] × values."""
        return np.quantile(self.runs, [0.25, 0.75], axis=1).swapaxes(0, 1)

    def __repr__(self) -> str:
        lines = [f"{self.name:>12} {'J_train':>12} {'J_cv':>13}"]
        for value, train, validation in zip(self.values, self.train, self.validation, strict=True):
            lines.append(f"{value!s:>12} {number(train):>12} {number(validation):>13}")
        return "\n".join(lines)


def validation_curve(model: Any, train: Any, validation: Any, **varied: Iterable[Any]) -> Curve:
    """Fit a copy of the model for each value of one hyperparameter, as in `degree=range(1, 11)`."""
    train, validation = _two_sets(model, train, validation)
    if len(varied) != 1:
        raise ValueError("Name exactly one parameter and its values, as in degree=range(1, 11).")
    [(name, given)] = varied.items()
    values = _listed(given, name)

    if not (fitting.fits_in_batches(model) and name in Hyperparameters._fields):
        copies = (clone(model).set_params(**{name: value}) for value in values)
        errors = np.transpose([_errors(copy, train, validation) for copy in copies])
    else:  # fast path, with the same results
        grid = [model.hyperparameters._replace(**{name: value}) for value in values]
        j_train, losses = fitting.batch_errors(model, train, validation, grid)
        errors = np.array([j_train, losses.mean(axis=1)])
    numeric = all(isinstance(value, int | float | np.number) for value in values)
    return Curve(name, np.array(values) if numeric else values, errors[:, None])


def learning_curve(
    model: Any,
    train: Any,
    validation: Any,
    sizes: Iterable[int] | None = None,
    repeats: int = 20,
    seed: int = 0,
) -> Curve:
    """Fit on the first m training examples, for each m in `sizes`.

    The training error J_train is measured on those m examples, and the validation error J_cv on
    the whole validation set. Which examples come first is luck, so we shuffle `repeats` times.
    By default there are ten evenly spaced sizes, and any too small for the model are skipped.
    """
    train, validation = _two_sets(model, train, validation)
    wanted = _sizes(sizes, len(train.y))
    orders = orderings(train.y, repeats, seed, stratify=is_classifier(model))
    if fitting.fits_in_batches(model):  # fast path, with the results of the loop below
        runs = fitting.batch_learning_curve(model, train, validation, orders, wanted)
        return Curve("m", np.array(wanted), runs)

    fitted, errors = [], []
    for m in wanted:
        try:
            errors.append([_errors(model, train.take(order[:m]), validation) for order in orders])
            fitted.append(m)
        except ValueError as error:  # five nearest neighbours, say, need five examples
            if sizes is not None or m == wanted[-1]:
                raise ValueError(f"With m = {m} training examples: {error}") from error
    return Curve("m", np.array(fitted), np.transpose(errors))


def _errors(model: Any, train: Rows, validation: Rows) -> tuple[float, float]:
    """Fit a copy of the model, and return J_train and J_cv."""
    training_losses, validation_losses = fitting.fit_and_score(model, train, validation)
    return training_losses.mean(), validation_losses.mean()


def orderings(y: np.ndarray, repeats: int, seed: int, stratify: bool = False) -> np.ndarray:
    """Return the shuffled orders of a learning curve, one row for each repeat.

    A stratified order opens with one example of each class, and keeps the classes in proportion.
    """
    inputs.whole(repeats, "repeats", least=1)
    rng = np.random.default_rng(seed)
    orders = np.array([rng.permutation(len(y)) for _ in range(repeats)])
    if stratify:
        y = inputs.target(y, len(y))
        classes = inputs.class_numbers(y, inputs.labels(y))
        # Example i of a class of n gets the key i/n. Sorting by it interleaves the classes.
        progress = np.concatenate([np.arange(count) / count for count in np.bincount(classes)])
        for order in orders:
            by_class = order[np.argsort(classes[order], kind="stable")]
            order[:] = by_class[np.argsort(progress, kind="stable")]
    return orders


def _two_sets(model: Any, train: Any, validation: Any) -> tuple[Rows, Rows]:
    try:
        (x, y), (new_x, new_y) = train, validation
        paired = np.ndim(y) and np.ndim(new_y)
    except TypeError, ValueError:
        paired = False
    if not paired:
        raise ValueError(
            "After the model come two pairs (x, y): the training set and the validation set. "
            "To make them, write: train, validation = split(x, y, shares=(0.7, 0.3))"
        )
    train, validation = as_rows(x, y), as_rows(new_x, new_y)
    if is_classifier(model):
        inputs.classes(inputs.target(train.y, len(train.y)))
    return train, validation


def _sizes(sizes: Iterable[int] | None, total: int) -> list[int]:
    if sizes is None:
        return np.unique(np.linspace(0, total, 11)[1:].round().clip(1).astype(int)).tolist()
    sizes = _listed(sizes, "sizes")
    for m in sizes:
        inputs.whole(m, "Each of the sizes", least=1)
        if m > total:
            raise ValueError(f"A size of {m} is more than the {total} training rows.")
    return sizes


def _listed(values: Any, name: str) -> list[Any]:
    listed = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else []
    if not listed:
        raise ValueError(f"{name} must be a list of one or more values, not {values!r}.")
    return listed
