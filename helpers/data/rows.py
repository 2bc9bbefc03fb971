"""A set of examples: their features x and their targets y."""

from typing import Any, NamedTuple

import numpy as np

AREA, PRICE = "living area (square feet)", "price ($1,000s)"


class _Pair(NamedTuple):
    x: Any
    y: Any


class Rows(_Pair):
    """Features and targets, one row for each example. It unpacks as (x, y)."""

    names = ("x", "y")  # of a lone feature and of the target, for the axes of charts

    def named(self, x: str, y: str) -> Rows:
        """Return the same rows under these names."""
        rows = Rows(*self)
        rows.names = (x, y)
        return rows

    def take(self, which: Any) -> Rows:
        """Return the rows at these positions."""
        x = self.x.iloc[which] if hasattr(self.x, "iloc") else self.x[which]
        return Rows(x, self.y[which]).named(*self.names)


def as_rows(x: Any, y: Any) -> Rows:
    """Pair x with y. A DataFrame or a sparse matrix stays one; all else becomes an array."""
    names = column_name(x, "x"), column_name(y, "y")
    if is_sparse(x):
        x = x.tocsr()  # the sparse format from which rows can be taken
    elif not hasattr(x, "columns"):
        x = np.asarray(x)
    y = np.asarray(y)
    if not (x.ndim and y.ndim):
        raise ValueError("x and y must each have an entry for every example, not a single value.")
    if x.shape[0] != len(y):
        raise ValueError(f"Unequal lengths: x has {x.shape[0]} rows and y has {len(y)}.")
    if not len(y):
        raise ValueError("x and y are empty: there are no rows.")
    return Rows(x, y).named(*names)


def is_sparse(x: Any) -> bool:
    """SciPy's sparse matrices, which `OneHotEncoder` makes, store only what is not zero."""
    return hasattr(x, "tocsr")


def column_name(values: Any, otherwise: str) -> str:
    """Return the name of a pandas Series, or of a table's only column."""
    names = getattr(values, "columns", [getattr(values, "name", None)])
    return str(names[0]) if len(names) == 1 and names[0] is not None else otherwise
