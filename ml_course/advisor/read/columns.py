"""Convert the columns of a table, each distinct cell once, and find the rows of stray cells."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ml_course.advisor.findings import Findings
from ml_course.advisor.read.categories import read_categories
from ml_course.advisor.read.cells import AS_TYPED, TEXT, convert, spell
from ml_course.advisor.read.faults import Ambiguous, Fault
from ml_course.advisor.read.options import Options, Reading

EXACT = 2**53  # a float holds all whole numbers below this
OR_TEXT = "If a column holds plain text, list it in `text` (--text)."


class Converted(NamedTuple):
    table: pd.DataFrame
    faults: list[Fault]
    notes: Findings
    readings: dict[str, Reading]  # of the columns that held text


def convert_columns(
    raw: pd.DataFrame, options: Options, as_typed: Collection[str], as_words: Collection[str]
) -> Converted:
    """Columns in `as_words` are categories, even if they hold numbers."""
    columns, faults, notes, readings = {}, [], Findings(), {}
    for name, column in raw.items():
        if name in as_typed:
            column, readings[name] = typed_text(column), AS_TYPED
        elif column.dtype.kind in "Ob":
            column, strays, readings[name] = _convert(column, options, name in as_words, notes)
            faults += strays
        whole = column.dtype == float and are_whole(column.to_numpy())
        columns[name] = column.astype("int64") if whole else column
    return Converted(pd.DataFrame(columns, raw.index, copy=False), faults, notes, readings)


def plain_text(column: pd.Series) -> pd.Series:
    """Return the values as text, with single spaces between their words."""
    return respell(column, lambda cell: " ".join(str(cell).split()))


def typed_text(column: pd.Series) -> pd.Series:
    """Return the values as text, exactly. Only an empty cell is missing."""
    exact = str if isinstance(column.dtype, pd.CategoricalDtype) else spell
    return respell(column, lambda cell: exact(cell) or np.nan).infer_objects()


def _convert(
    column: pd.Series, options: Options, as_words: bool, notes: Findings
) -> tuple[pd.Series, list[Fault], Reading]:
    if pd.api.types.infer_dtype(column) != "string":  # it holds numbers that Python will write
        options = options._replace(decimal_dots=True)
    name, words = str(column.name), plain_text(column)
    counts = Counter(words.dropna().tolist())
    if as_words:
        return words.map(read_categories(counts, name, notes)), [], TEXT

    def place(row: int) -> str:
        return f"{words.index.name} {row}, column {name!r}: {words[row]!r:.60}"

    try:
        values, strays, reading = convert(counts, name, options, notes)
    except Ambiguous as ambiguous:
        cell, doubt = ambiguous.args
        raise ValueError(f"In {place((words == cell).idxmax())} {doubt}. {OR_TEXT}") from None
    rows = words.index[words.isin(strays)]
    faults = [Fault(row, f"{place(row)} is not {reading} like the others", name) for row in rows]
    return words.map(values), faults, reading


def are_whole(values: np.ndarray) -> bool:
    return bool((values == values.round()).all() and (np.abs(values) < EXACT).all())


def respell(column: pd.Series, spelling: Callable[[Any], Any]) -> pd.Series:
    try:
        codes, cells = pd.factorize(column.to_numpy(object))
    except TypeError:
        raise ValueError(f"Column {column.name!r} holds lists or the like. `drop` it.") from None
    words = np.array([*map(spelling, cells), np.nan], dtype=object)  # an empty cell has code −1
    return pd.Series(words[codes], column.index, dtype=object)
