"""Check what a model is given, and name the cause when it cannot be used."""

from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import NotFittedError

LARGEST = 1e100  # squares of larger numbers overflow


def numbers(values: Any, name: str) -> np.ndarray:
    """Return the values as an array of finite floats."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers: {error}") from None
    if getattr(getattr(values, "dtype", None), "kind", "") in ("m", "M"):
        array = np.where(array == np.iinfo(np.int64).min, np.nan, array)  # what NaT is cast to
    if not array.size:
        raise ValueError(f"{name} is empty.")
    if not -LARGEST <= array.min() <= array.max() <= LARGEST:
        if np.isnan(array).any():
            raise ValueError(f"{name} contains NaN (missing values).")
        raise ValueError(f"{name} contains infinity, or a number beyond {LARGEST:g}.")
    return array


def columns(x: Any) -> np.ndarray:
    """Return x with one line for each feature: the layout that all the models work in."""
    array = numbers(x, "x")
    if array.ndim not in (1, 2):
        raise ValueError(f"x must be one column or a table, but its shape is {array.shape}.")
    return array.reshape(len(array), -1).T


def target(y: Any, m: int) -> np.ndarray:
    """Return y as one value for each of m rows."""
    array = np.asarray(y)
    if array.shape not in [(m,), (m, 1)]:
        raise ValueError(f"Unequal lengths: x has {m} rows, but y has the shape {array.shape}.")
    if array.dtype.kind == "f":
        numbers(array, "y")
    elif pd.isna(array).any():
        raise ValueError("y contains NaN (missing values).")
    return array.reshape(m).astype(array.dtype.newbyteorder("="), copy=False)  # as pandas needs


def classes(y: Any, m: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes of y, and a line of 0s and 1s for each."""
    y = target(y, m)
    names = np.sort(pd.unique(y))
    if len(names) < 2:
        raise ValueError(f"y holds a single class ({names[0]}). A classifier needs two or more.")
    if names.dtype.kind == "f" and len(names) > 2 and (names % 1).any():
        raise ValueError("y holds continuous numbers, not classes. Use Linear to predict numbers.")
    return names, (y == names[:, None]).astype(float)


def same_labels(y: np.ndarray, learned: Any) -> None:
    """The class "1" is not the class 1: every answer would count as wrong."""
    if isinstance(y[0], str) != isinstance(learned[0], str):
        raise ValueError("The classes are text in one part of the rows and numbers in the other.")


def whole(value: Any, name: str, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def penalty(lam: Any) -> None:
    if not isinstance(lam, Real) or not 0 <= float(lam) < np.inf:
        raise ValueError(f"λ (lam) must be a finite number and not negative, but it is {lam!r}.")


def same_features(new: Any, count: int, names: Any) -> np.ndarray:
    """Return the columns of new rows, which must be the features that were learned from."""
    x = columns(new)
    if len(x) != count:
        raise ValueError(f"x has {len(x)} features, but the model was fitted on {count}.")
    if names is not None and list(getattr(new, "columns", names)) != list(names):
        raise ValueError(f"x has the columns {list(new.columns)}, not {list(names)} as in fit.")
    return x


def remember(model: Any, x: Any) -> np.ndarray:
    """Return the columns of the training rows, and note their number and names on the model."""
    lines = columns(x)
    model.n_features_in_, model.columns_ = len(lines), getattr(x, "columns", None)
    return lines


def recall(model: Any, x: Any) -> np.ndarray:
    """Return the columns of rows that a fitted model is asked about."""
    if not hasattr(model, "features_"):
        raise NotFittedError(f"This {type(model).__name__} is not fitted yet. Call fit first.")
    return same_features(x, model.n_features_in_, model.columns_)
