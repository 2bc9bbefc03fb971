"""Make one table of features and a target that were given apart, as scikit-learn takes them."""

from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from helpers.models import inputs


def holds_values(given: Any) -> bool:
    """Is this a value for each row, and not the name of a column? A tuple can be a name."""
    return isinstance(given, list | range) or (hasattr(given, "__array__") and np.ndim(given) > 0)


def as_frame(x: Any) -> pd.DataFrame:
    """The columns of an array are named "column 1", "column 2" and so on."""
    if isinstance(x, pd.DataFrame | pd.Series | dict):
        return pd.DataFrame(x)
    if inputs.is_sparse(x):
        x = inputs.matrix(x)
    if not holds_values(x) or np.ndim(x) > 2:
        raise ValueError(f"x must be a DataFrame, or an array of rows and columns, not {x!r:.60}.")
    table = pd.DataFrame(x).infer_objects()
    return table.rename(columns=lambda k: k if isinstance(k, str) else f"column {k + 1}")


def with_column(x: Any, values: Any, name: str) -> tuple[pd.DataFrame, str]:
    """Return x with the values as one more column, row by row, and the name that it got."""
    if isinstance(x, str | PathLike):
        raise ValueError(f"With a file, name a column in place of giving the values of {name}.")
    table, column = as_frame(x), pd.DataFrame(values)
    if column.shape != (len(table), 1):
        raise ValueError(
            f"x has {len(table):,} rows, so {name} needs one value for each, but its shape is "
            f"{np.shape(values)}. To name a column of the table, give the name as a string."
        )
    name = column.columns[0] if isinstance(column.columns[0], str) else name
    while name in table:
        name += "_"
    return table.assign(**{name: column.iloc[:, 0].array}), name
