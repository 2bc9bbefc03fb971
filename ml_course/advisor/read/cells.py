"""Decide whether a column of text holds numbers, dates, times or categories, and convert it."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from ml_course.advisor.findings import Findings
from ml_course.advisor.read.amounts import AMOUNT, CURRENCY, is_number, read_amounts
from ml_course.advisor.read.categories import MISSING, read_categories
from ml_course.advisor.read.dates import DATE, are_versions, read_dates
from ml_course.advisor.read.faults import few
from ml_course.advisor.read.options import Options, Reading
from ml_course.advisor.read.times import TIME, read_times

GAPS = MISSING | {"-", "--", "–", "—", ".", "n.a.", "none", "missing", "unknown"}  # among numbers
ERROR = re.compile(r"#\S+[!?]|#+|Err:\d+")  # what a spreadsheet shows for a failed formula
LONG_DIGITS = re.compile(r"\d{16,}")  # more than a float holds
LEADING_ZERO = re.compile(r"0\d\d+")  # such as a postcode
MANY = 10  # with no more values than this, a column may well be categories
TEXT, AS_TYPED = Reading("text"), Reading("text as typed")
KINDS: dict[str, tuple[re.Pattern[str], Any]] = {
    "a number": (AMOUNT, read_amounts),
    "a date": (DATE, read_dates),
    "a time": (TIME, read_times),
}


def spell(cell: Any) -> str:
    """Write a cell as it was typed: a spreadsheet holds 12 as 12.0."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()


def is_gap(cell: str) -> bool:
    return cell.casefold() in GAPS


def convert(
    counts: dict[str, int], name: str, options: Options, notes: Findings
) -> tuple[pd.Series, list[str], Reading]:
    """Return the value of each distinct cell, the stray cells, and how the others were read."""
    gaps, errors = set(filter(is_gap, counts)), set(filter(ERROR.fullmatch, counts))
    votes = dict(counts)
    for cell in gaps | errors:
        del votes[cell]
    if not votes and all(cell.casefold() in MISSING for cell in gaps):
        return pd.Series(dtype=float), list(errors), Reading("a number")

    values, reading = _best_reading(votes, options)
    kind, unit = reading.kind, reading.unit
    has_unit = bool(unit) and unit != "%" and not CURRENCY.fullmatch(unit)
    read = values.index.tolist()
    if kind == "text" or (has_unit and kind == "a number" and len(read) <= MANY):  # such as 4WD
        return read_categories(counts, name, notes), [], TEXT
    unread = sorted(votes.keys() - read)
    is_alike = DATE.fullmatch if kind == "a date" else is_number
    odd = {cell: votes[cell] for cell in unread if not is_alike(cell)}
    if not (_most(read, votes) and _are_slips(odd, votes)):
        notes.add("mixed", [name], unread[0], kind, sum(map(votes.__getitem__, unread)))
        return read_categories(counts, name, notes), [], TEXT
    if changed := next(iter(read) if has_unit else filter(LEADING_ZERO.fullmatch, read), None):
        notes.add("as_numbers", [name], changed, values[changed], " hours" * (kind == "a time"))
    return values, [*unread, *errors], reading


def _best_reading(votes: dict[str, int], options: Options) -> tuple[pd.Series, Reading]:
    """Return the values of the kind that reads most cells, and that reading."""
    best = pd.Series(dtype=float), TEXT
    if are_versions(votes) or all(map(LONG_DIGITS.fullmatch, votes)):
        return best
    sample = list(votes)[:: 1 + len(votes) // 1000]
    for pattern, read in KINDS.values():
        if not any(map(pattern.fullmatch, sample)):
            continue
        found = list(filter(None, map(pattern.fullmatch, votes)))
        if len(found) > len(best[0]) and _most(cells := [each[0] for each in found], votes):
            values, reading = read(found, options)
            values = pd.Series(values, np.array(cells, dtype=object)).dropna()
            if len(values) == len(votes):
                return values, reading
            if best[1] == TEXT or len(values) > len(best[0]):
                best = values, reading
    return best


def _most(cells: Collection[str], votes: dict[str, int]) -> bool:
    """Are these cells half of the rows, or half of many values?"""
    rows = sum(map(votes.__getitem__, cells))
    return rows >= sum(votes.values()) / 2 > 0 or len(cells) > max(MANY, len(votes) / 2)


def _are_slips(odd: dict[str, int], votes: dict[str, int]) -> bool:
    """Slips are few among many values, or else rare and seldom repeated. A class is neither."""
    if len(votes) - len(odd) > MANY and few(len(odd), len(votes)):
        return True
    weight, rows = sum(odd.values()) * max(odd.values(), default=0), sum(votes.values())
    are_codes = len(votes) < rows / 2  # such as 2, 4 and 5more
    return few(weight, rows) and not (are_codes and weight > rows / 10)
