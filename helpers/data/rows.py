"""A set of examples: their features x and their targets y."""

from typing import Any, NamedTuple

import numpy as np


class Rows(NamedTuple):
    """Features and targets, one row for each example."""

    x: Any
    y: Any

    def take(self, which: Any) -> "Rows":
        """Return the rows at these positions."""
        x = self.x.iloc[which] if hasattr(self.x, "iloc") else self.x[which]
        return Rows(x, self.y[which])


def as_rows(x: Any, y: Any) -> Rows:
    """Pair x with y. A DataFrame or a sparse matrix stays one; all else becomes an array."""
    if hasattr(x, "tocsr"):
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
    return Rows(x, y)
