"""Read the columns of new rows as those of an earlier table were read. Nothing is guessed anew."""

import csv
import warnings
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ml_course.advisor.read.amounts import CURRENCY
from ml_course.advisor.read.categories import MISSING, folded
from ml_course.advisor.read.cells import AS_TYPED, ERROR, KINDS, is_gap, spell
from ml_course.advisor.read.columns import plain_text, respell
from ml_course.advisor.read.dates import in_days
from ml_course.advisor.read.faults import Ambiguous, few, first
from ml_course.advisor.read.files import file_lines
from ml_course.advisor.read.options import Options, Reading
from ml_course.advisor.read.table import Cells, load, refusal

TRUTH = {"true": "1", "yes": "1", "false": "0", "no": "0"}


def load_new(path: str | PathLike[str], options: Options, columns: list[str]) -> Cells:
    """Return all cells as typed. No line may be broken. `columns` are those that are needed."""
    if len(columns) == 1:  # then the file may have just that one, and no separator
        with suppress(OSError, ValueError, csv.Error):  # `load` has the words for these
            lines, separators = file_lines(Path(path).expanduser(), options)
            rows = {
                k: row[0] for k, row in enumerate(csv.reader(lines, delimiter="\x1f"), 1) if row
            }
            if rows and folded(rows.pop(min(rows)).strip()) == folded(columns[0]) and rows:
                table = pd.DataFrame({columns[0]: rows}, dtype=object).rename_axis("line")
                return Cells(table, options._replace(decimal_dots=separators == ","))
    cells = load(path, options, as_typed=None)
    if cells.broken:
        raise refusal(Path(path).name, cells.broken)
    return cells


def read_values(column: pd.Series, reading: Reading, options: Options) -> pd.Series:
    """Return numbers or dates. A few stray cells count as missing, with a warning."""
    dates, name = reading.kind == "a date", column.name
    if column.isna().all():
        return pd.Series(index=column.index, dtype="datetime64[us]" if dates else float)
    if column.dtype.kind in ("M" if dates else "iufm"):
        return column if dates else (in_days(column) if column.dtype.kind == "m" else column)

    words = plain_text(column)
    cells = [cell for cell in words.dropna().unique() if not is_gap(cell)]
    pattern, read = KINDS[reading.kind]
    found = list(filter(None, map(pattern.fullmatch, cells)))
    options = _settled(options, reading, typed=pd.api.types.infer_dtype(column) == "string")
    try:
        values, now = read(found, options) if found else ([], reading)
    except Ambiguous as ambiguous:
        cell, doubt = ambiguous.args
        raise ValueError(f"In column {name!r}, {cell!r} {doubt}, in `diagnose`.") from None
    if not _same_unit(reading.unit, now.unit):
        raise ValueError(f"Column {name!r} held {reading}, but {found[0][0]!r} is {now}.")
    known = pd.Series(values, [each[0] for each in found], "datetime64[us]" if dates else float)
    converted = known.reindex(words).set_axis(column.index).rename(name)

    strays = words[words.isin(cells) & converted.isna()]
    if len(strays):
        fault = f"In column {name!r}, this is not {reading}: {_places(strays, '{!r:.60}')}."
        if not few(sum(not ERROR.fullmatch(cell) for cell in strays), len(column)):
            raise ValueError(fault)
        warnings.warn(f"{fault} It counts as missing.", stacklevel=2)
    return converted


def read_known(column: pd.Series, reading: Reading, known: list[str]) -> pd.Series:
    """Return categories, each spelled as the `known` one that it stands for."""
    exact = set(known)
    by_spelling = {} if reading == AS_TYPED else {folded(word): word for word in known[::-1]}
    by_number = {_as_number(word): word for word in known[::-1]}

    def category(cell: Any) -> Any:
        word = spell(cell) if reading == AS_TYPED else " ".join(spell(cell).split())
        if word in exact:
            return word
        if not word or (reading != AS_TYPED and word.casefold() in MISSING):
            return np.nan
        # Another program may have turned 01234 into a number, or True into 1.
        loosely = reading != AS_TYPED or not isinstance(cell, str)
        number = _as_number(word) if loosely else None
        return (
            by_spelling.get(folded(word)) or (number is not None and by_number.get(number)) or word
        )

    found = respell(column, category)
    if unseen := [f"{word!r:.60}" for word in found.dropna().unique() if word not in exact]:
        words = ", ".join(first(unseen, 10))
        warnings.warn(f"In column {column.name!r}, the model has never seen {words}.", stacklevel=2)
    return found


def check_range(column: pd.Series, reading: Reading, low: float, high: float) -> None:
    """Far outside the first table's range, no prediction is sure. It may also be another unit."""
    beyond, width = (column - column.clip(low, high)).abs(), high - low
    far = column[beyond > width / 2]
    whole = column[(beyond > 2 * width) & (column / 100).between(low, high)]
    if reading.unit == "%" and len(whole):
        raise ValueError(
            f"Column {column.name!r} held percentages, where 12% is the number 0.12. Divide these "
            f"by 100, or write them with a percent sign: {_places(whole, '{:.10g}')}."
        )
    if len(far):
        warnings.warn(
            f"Column {column.name!r} ran from {low:.10g} to {high:.10g}. Predictions are less sure "
            f"for these, which lie far outside: {_places(far, '{:.10g}')}.",
            stacklevel=2,
        )


def _places(cells: pd.Series, form: str) -> str:
    named = [f"{cells.index.name} {row}: {form.format(cell)}" for row, cell in cells.items()]
    return "; ".join(first(named, 10))


def _as_number(word: str) -> float | None:
    try:
        return float(TRUTH.get(word.casefold(), word))
    except ValueError:
        return None


def _settled(options: Options, reading: Reading, typed: bool) -> Options:
    """Settle each doubt as it was settled before. Numbers that Python wrote have a decimal dot."""
    if reading.order:
        options = options._replace(
            dayfirst=reading.order != "cab", yearfirst=reading.order == "abc"
        )
    dots = options.decimal_dots or not typed
    decimal = reading.decimal or options.decimal
    return options._replace(decimal=decimal, decimal_dots=dots, earlier=reading)


def _same_unit(before: str, now: str) -> bool:
    """A unit may be left off, and a currency added. But 12 beside 12% may mean either."""
    if before == now or (not before and CURRENCY.fullmatch(now)):
        return True
    return not now and before != "%"
