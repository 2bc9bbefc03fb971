"""Training and validation error along one setting, or along the number of rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier

from helpers.data.splitting import Rows, as_rows
from helpers.diagnostics import fitting
from helpers.models import inputs
from helpers.models.polynomial import Setting, features_for
from helpers.words import number

GATHER_CELLS = 5_000_000  # put this many numbers in order at once
STACK_CELLS = 500_000  # fit this many numbers at once: more would fall out of the cache


@dataclass(frozen=True, eq=False)
class Curve:
    """J at each value. `runs` holds [training, validation] × repeats × values."""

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
        """The value with the lowest validation J; the first, if several tie."""
        value = self.values[int(self.validation.argmin())]
        return value.item() if isinstance(value, np.generic) else value

    @property
    def bands(self) -> np.ndarray:
        """The middle half of the repeats: [training, validation] × [low, high] × values."""
        return np.quantile(self.runs, [0.25, 0.75], axis=1).swapaxes(0, 1)

    def __repr__(self) -> str:
        lines = [f"{self.name:>12} {'training J':>12} {'validation J':>13}"]
        for value, train, validation in zip(self.values, self.train, self.validation, strict=True):
            lines.append(f"{value!s:>12} {number(train):>12} {number(validation):>13}")
        return "\n".join(lines)


def validation_curve(model: Any, train: Any, validation: Any, **setting: Iterable[Any]) -> Curve:
    """Fit a copy of the model for each value of one parameter, as in `degree=range(1, 11)`."""
    if len(setting) != 1:
        raise ValueError("Name exactly one parameter and its values, as in degree=range(1, 11).")
    [(name, given)] = setting.items()
    values = _listed(given, name)
    train, validation = as_rows(*train), as_rows(*validation)
    if fitting.is_ours(model) and name in Setting._fields:
        settings = [model.setting._replace(**{name: value}) for value in values]
        train, validation = fitting.checked(model, train, validation)
        own, costs = model.sweep(*train, *validation, settings)
        errors = np.array([own, costs.mean(-1)])
    else:
        _need_classes(model, train)
        models = (clone(model).set_params(**{name: value}) for value in values)
        errors = np.array([_errors(each, train, validation) for each in models]).T
    plain = all(isinstance(value, int | float | np.number) for value in values)
    return Curve(name, np.array(values) if plain else values, errors[:, None])


def learning_curve(
    model: Any,
    train: Any,
    validation: Any,
    sizes: Iterable[int] | None = None,
    repeats: int = 20,
    seed: int = 0,
) -> Curve:
    """Fit on the first m training rows for each m in `sizes`, over `repeats` orderings.

    Training J is measured on those m rows, and validation J on all validation rows.
    """
    train, validation = as_rows(*train), as_rows(*validation)
    total = len(train.y)
    if sizes is None:
        sizes = np.unique(np.linspace(0, total, 11)[1:].round().clip(1).astype(int))
    sizes = _listed(sizes, "sizes")
    inputs.whole(repeats, "repeats", least=1)
    for m in sizes:
        inputs.whole(m, "Each of the sizes", least=1)
        if m > total:
            raise ValueError(f"A size of {m} is more than the {total} training rows.")
    if ours := fitting.is_ours(model):
        train, validation = fitting.checked(model, train, validation)
    else:
        _need_classes(model, train)
    orders = orderings(train.y, repeats, seed, stratify=is_classifier(model))
    if ours:
        runs = _grow(model, train, validation, orders, sizes)
    else:
        errors = [[_errors(model, train.take(o[:m]), validation) for o in orders] for m in sizes]
        runs = np.transpose(errors)
    return Curve("m", np.array(sizes), runs)


def orderings(y: np.ndarray, repeats: int, seed: int, stratify: bool = False) -> np.ndarray:
    """Return the row orders of a learning curve, one line for each repeat.

    A stratified order opens with one row of each class and then keeps the classes in proportion.
    """
    rng = np.random.default_rng(seed)
    orders = np.array([rng.permutation(len(y)) for _ in range(repeats)])
    if stratify:
        codes = pd.factorize(inputs.target(y, len(y)), sort=True)[0]
        progress = np.concatenate([np.arange(count) / count for count in np.bincount(codes)])
        for order in orders:
            by_class = order[np.argsort(codes[order], kind="stable")]
            order[:] = by_class[np.argsort(progress, kind="stable")]
    return orders


def _grow(model: Any, train: Rows, held: Rows, orders: np.ndarray, sizes: list[int]) -> np.ndarray:
    """Return the runs of one of our models. Each ordering's rows are gathered only once."""
    count = max(1, GATHER_CELLS // (len(train.x) * max(sizes)))
    runs = np.empty((2, len(orders), len(sizes)))
    for start in range(0, len(orders), count):
        rows = orders[start : start + count, : max(sizes)]
        x, y = train.x.T.take(rows, axis=0).mT, train.y[rows]
        for place, m in enumerate(sizes):
            errors = [
                _score(model, *stack, held) for stack in _stacks(model, x[..., :m], y[:, :m], held)
            ]
            runs[:, start : start + count, place] = np.hstack(errors)
    return runs


def _stacks(model: Any, x: np.ndarray, y: np.ndarray, held: Rows) -> Iterator[tuple[Any, Any]]:
    """Yield the training sets several at a time where they can be fitted so, or else singly."""
    degree = features_for([model.setting]).degree
    cells = comb(x.shape[1] + degree, degree) * (y.shape[1] + len(held.y))
    count = max(1, STACK_CELLS // cells)
    for start in range(0, len(y), count):
        stack = x[start : start + count], y[start : start + count]
        yield from (
            [stack] if fitting.fits_in_one_stack(model, stack[0]) else zip(*stack, strict=True)
        )


def _score(model: Any, x: np.ndarray, y: np.ndarray, held: Rows) -> np.ndarray:
    """Return a line of training J and one of validation J, with an entry for each training set."""
    if y.size == 1 and is_classifier(model):  # one row has no second class to tell apart
        return np.reshape(_errors(model, Rows(x.T, y), Rows(held.x.T, held.y)), (2, 1))
    new = np.broadcast_to(held.x, y.shape[:-1] + held.x.shape)
    own, costs = model.sweep(x, y, new, held.y, [model.setting])
    return np.array([own.ravel(), costs.mean(-1).ravel()])


def _errors(model: Any, train: Rows, validation: Rows) -> list[float]:
    return [part.mean() for part in fitting.fit_and_score(model, train, validation)]


def _need_classes(model: Any, train: Rows) -> None:
    if is_classifier(model):
        inputs.classes(train.y, len(train.y))


def _listed(values: Any, name: str) -> list[Any]:
    listed = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else []
    if not listed:
        raise ValueError(f"{name} must be a list of one or more values, not {values!r}.")
    return listed
