"""Words that the sentences and axes of several labs share."""

from helpers.data.houses import axis_label
from helpers.data.rows import PRICE, Rows
from helpers.models.costs import typical_miss
from helpers.words import dollars, number


def axis_labels(rows: Rows) -> tuple[str, str]:
    """Name a chart's axes after the feature and the target of these examples."""
    return axis_label(rows.names[0], rows.x), axis_label(rows.names[1], rows.y)


def error(j: float) -> str:
    """Write a J with the digits that the lessons print: 43.6, 722 or 1,135."""
    return number(j, digits=4 if 1000 <= j < 10_000 else 3)


def with_rmse(j: float, rows: Rows | None = None) -> str:
    """Write a J with what it means: 722 (an RMSE of $38,000).

    It is a J of house prices, unless `rows` are given and have another target.
    """
    prices = rows is None or axis_label(rows.names[1], rows.y) == PRICE
    return f"{error(j)} (an RMSE of {(dollars if prices else number)(typical_miss(j))})"


def both_errors(j_train: float, j_cv: float, rows: Rows | None = None) -> str:
    return (
        f"the training error is {error(j_train)} and the validation error is "
        f"{with_rmse(j_cv, rows)}"
    )


def change(before: float, after: float) -> str:
    """Write "goes from 803 to 485 (an RMSE of $31,100)", or "stays at" if both read the same."""
    verb = "stays at" if error(before) == error(after) else f"goes from {error(before)} to"
    return f"{verb} {with_rmse(after)}"
