"""Check what a model is given, and name the cause when it cannot be used."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy import ndarray as Array

from helpers.data.rows import is_sparse

LARGEST = 1e100  # squares of larger numbers overflow
MAX_CELLS = 300_000_000  # examples × features; each takes 8 bytes


def length(x: Any) -> int:
    """Return the number of examples. A sparse matrix has no `len`."""
    return x.shape[0] if is_sparse(x) else len(x)


def as_table(x: Any) -> Any:
    """scikit-learn wants one feature as a table of one column."""
    if np.ndim(x) == 1 and np.asarray(x).dtype.kind in "biuf":
        return np.asarray(x)[:, None]
    return x


def numbers(values: Any, name: str) -> Array:
    """Return the values as an array of finite floats."""
    kind = getattr(getattr(values, "dtype", None), "kind", "")
    if kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers: {error}") from None
    if kind in ("m", "M"):
        array = np.where(array == np.iinfo(np.int64).min, np.nan, array)  # what NaT is cast to
    if not array.size:
        raise ValueError(f"{name} is empty.")
    if not -LARGEST <= array.min() <= array.max() <= LARGEST:
        if np.isnan(array).any():
            raise ValueError(f"{name} contains NaN (missing values).")
        raise ValueError(f"{name} contains infinity, or a number beyond {LARGEST:g}.")
    return array


def matrix(x: Any) -> Array:
    """Return X, examples × features. A single column of values is one feature."""
    if is_sparse(x):
        if np.prod(x.shape, dtype=float) > MAX_CELLS:
            raise ValueError(f"x of shape {x.shape} is past the limit of {MAX_CELLS:,} cells.")
        x = x.toarray()
    X = numbers(x, "x")
    if X.ndim not in (1, 2):
        raise ValueError(f"x must be one column or a table, but its shape is {X.shape}.")
    return X.reshape(len(X), -1)


def same_features(x: Any, count: int, names: Any, model: str = "the model") -> Array:
    """Return X for new examples, which must have the features that the model was fitted on."""
    X = matrix(x)
    if X.shape[1] != count:
        raise ValueError(
            f"X has {X.shape[1]} features, but {model} is expecting {count} features as input."
        )
    if names is not None and list(getattr(x, "columns", names)) != list(names):
        raise ValueError(f"x has the columns {list(x.columns)}, not {list(names)} as in fit.")
    return X


def target(y: Any, m: int) -> Array:
    """Return y as one value for each of m examples."""
    if y is None:
        raise ValueError("The model requires y to be passed, but the target y is None.")
    array = np.asarray(y)
    if array.shape not in [(m,), (m, 1)]:
        raise ValueError(f"Unequal lengths: x has {m} rows, but y has the shape {array.shape}.")
    array = array.reshape(m)
    if array.dtype.kind in "fc":
        numbers(array, "y")
    elif array.dtype.kind in "OmM" and any(map(_is_missing, set(array.tolist()))):
        raise ValueError("y contains NaN (missing values).")
    return array


def _is_missing(value: Any) -> bool:
    """NaN and its relatives in pandas are the only values that do not equal themselves."""
    return value is None or (value == value) not in {True}


def labels(y: Array) -> Array:
    """Return the different values of y, sorted."""
    if y.dtype == object:  # sorting every Python string would be slow
        y = np.fromiter(set(y.tolist()), dtype=object)
    try:
        return np.unique(y)
    except TypeError:
        raise ValueError("y mixes classes of different kinds, such as text and numbers.") from None


def classes(y: Array) -> Array:
    """Return the sorted classes of y, if a classifier can learn from them."""
    found = labels(y)
    if len(found) < 2:
        raise ValueError(f"y holds a single class ({found[0]}), and one class is too few.")
    if found.dtype.kind == "f" and len(found) > 2 and (found % 1).any():
        raise ValueError("y holds continuous numbers, not classes. Use Linear to predict numbers.")
    return found


def class_numbers(y: Array, known: Array) -> Array:
    """Return the place of each label among the known classes, or −1 if it is not one of them."""
    same_kind(y, known)
    places = np.full(len(y), -1)
    for place, label in enumerate(np.asarray(known)[:, None]):  # as arrays: a tuple is one label
        places += (y == label) * (place + 1)
    return places


def numbered_classes(y: Any, m: int) -> tuple[Array, Array]:
    """Return the classes of a training set, and the number of each example's class."""
    y = target(y, m)
    found = classes(y)
    return found, class_numbers(y, found)


def same_kind(y: Array, known: Any) -> None:
    """The class "1" is not the class 1: every answer would count as wrong."""
    if isinstance(y[0], str) != isinstance(known[0], str):
        raise ValueError("The classes are text in one part of the rows and numbers in the other.")


def whole(value: Any, name: str, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def penalty(lam: Any) -> None:
    if not isinstance(lam, Real) or not 0 <= float(lam) < np.inf:
        raise ValueError(f"λ (lam) must be a finite number and not negative, but it is {lam!r}.")
