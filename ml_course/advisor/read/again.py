"""Read the columns of new rows as those of an earlier table were read. Nothing is guessed anew."""

import warnings
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from ml_course.advisor.read.amounts import CURRENCY
from ml_course.advisor.read.categories import MISSING, folded
from ml_course.advisor.read.cells import AS_TYPED, ERROR, KINDS, is_gap, spell
from ml_course.advisor.read.columns import plain_text
from ml_course.advisor.read.dates import in_days
from ml_course.advisor.read.faults import Ambiguous, few, first
from ml_course.advisor.read.options import Options, Reading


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
        raise ValueError(f"In column {name!r}, {cell!r} {doubt}.") from None
    if not _same_unit(reading.unit, now.unit):
        raise ValueError(f"Column {name!r} held {reading}, but {found[0][0]!r} is {now}.")
    known = pd.Series(values, [each[0] for each in found], "datetime64[us]" if dates else float)
    converted = known.reindex(words).set_axis(column.index)

    strays = words[words.isin(cells) & converted.isna()]
    if len(strays):
        places = [f"{words.index.name} {row}: {cell!r:.60}" for row, cell in strays.items()]
        fault = f"In column {name!r}, this is not {reading}: {'; '.join(first(places, 10))}."
        if not few(sum(not ERROR.fullmatch(cell) for cell in strays), len(column)):
            raise ValueError(fault)
        warnings.warn(f"{fault} It counts as missing.", stacklevel=2)
    return converted


def read_known(column: pd.Series, reading: Reading, known: list[str]) -> pd.Series:
    """Return categories, each spelled as the `known` one that it stands for."""
    exact = set(known)
    by_spelling = {} if reading == AS_TYPED else {folded(word): word for word in known[::-1]}
    by_number = {}  # another program may have read 01234 as a number
    for word in known[::-1]:
        with suppress(ValueError):
            by_number[float(word)] = word

    def category(cell: Any) -> Any:
        word = spell(cell) if reading == AS_TYPED else " ".join(spell(cell).split())
        if word in exact:
            return word
        if not word or (reading != AS_TYPED and word.casefold() in MISSING):
            return np.nan
        return by_number.get(cell) or by_spelling.get(folded(word), word)

    codes, cells = pd.factorize(column.to_numpy(object))
    return pd.Series(np.array([*map(category, cells), np.nan], object)[codes], column.index, object)


def _settled(options: Options, reading: Reading, typed: bool) -> Options:
    """Settle each doubt as it was settled before. Numbers that Python wrote have a decimal dot."""
    if reading.order:
        options = options._replace(
            dayfirst=reading.order != "cab", yearfirst=reading.order == "abc"
        )
    dots = options.decimal_dots or not typed
    return options._replace(decimal=reading.decimal or options.decimal, decimal_dots=dots)


def _same_unit(before: str, now: str) -> bool:
    """A unit may be left off, and a currency added. But 12 beside 12% may mean either."""
    if before == now or (not before and CURRENCY.fullmatch(now)):
        return True
    return not now and before != "%"
