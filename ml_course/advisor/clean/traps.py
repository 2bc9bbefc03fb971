"""Tests for columns and rows that would mislead a diagnosis."""

import math
import re

import numpy as np
import pandas as pd

ID_WORD = re.compile(r"(^|[\W_])(p?id|uuid|guid)($|[\W_])|(?-i:[a-z](ID|Id)$)", re.IGNORECASE)
COUNTER_WORD = re.compile(r"(?i)(^|[\W_])(no|nr|number|key|row)\W?$|^(row.?)?index$|^(order|code)$")
NAMELESS = re.compile(r"(?i)unnamed|column \d|level_\d")
INDEX_WORD = re.compile(r"(?i)[\W_](code|index|order)\W?$")  # a price index is no id
DATE_WORD = re.compile(r"(?i)(^|[\W_])(date|datum|fecha|day)|(date|time|stamp|_at|_on)$")
DATE_NUMBERS = {  # how a date may be written as a number, from about 1930 to 2100
    "a spreadsheet's day numbers": (10_000, 73_000),
    "year, month and day in a row": (1930_01_01, 2100_12_31),
    "seconds since 1970": (5e8, 4e9),
}


def handful(rows: int) -> int:
    """How many rows may be slips? 6 of 300, and 10 of 1,000."""
    return 2 + math.isqrt(rows) // 4


def dates_as_numbers(column: pd.Series) -> str | None:
    """Return the form in which a column with the name of a date may hold dates."""
    if not DATE_WORD.search(str(column.name)):
        return None
    fits = (form for form, (a, b) in DATE_NUMBERS.items() if a < column.min() <= column.max() < b)
    return next(fits, None)


def missing_codes(column: pd.Series) -> list[float]:
    """Return values such as −999: they repeat, and lie far outside the rest of the column."""
    values, counts = np.unique(column.dropna(), return_counts=True)
    codes = []
    for end in (0, -1, 0, -1):
        if len(values) < 3:
            break
        code, rest = float(values[end]), np.delete(values, end).astype(float)
        gap, width = np.abs(rest - code).min(), np.ptp(rest)
        nines = bool(
            re.fullmatch(r"-?9+[789](\.9*)?|-9", f"{code:.15g}") and np.mean(rest % 10 == 9) < 0.5
        )
        hundreds = code % 100 == 0 and np.mean(rest % 100 == 0) < 0.5
        if code <= -9 and rest[0] >= 0 and (nines or hundreds):
            far = True  # the only negative value, and a round one
        elif len(rest) < 10:  # among a few values, such as 10, 20 and 30, 99 may be one more
            far = nines and gap > 10 * width
        elif code < 0 and (nines or hundreds):
            far = gap > width / 2
        else:
            far = gap > width if nines else code != 0 and gap > 10 * width
        if far and counts[end] >= (2 if nines else 3):
            codes.append(code)
            values, counts = np.delete(values, end), np.delete(counts, end)
    return codes


def names_rows(column: pd.Series) -> str | None:
    """Return "id" or "text" if the column tells rows apart instead of describing them.

    "counter" is for whole numbers that look like an id, but may be a quantity.
    """
    values, name = column.dropna(), str(column.name)
    distinct = values.nunique()
    if distinct < 10 or values.dtype.kind == "M":
        return None
    if values.dtype.kind not in "iuf":
        if distinct > max(20, len(values) / 2) or distinct == len(values):
            return "text" if values[:200].str.count(" ").mean() >= 3 else "id"
    elif (values % 1 != 0).any():
        return None
    elif distinct > 0.95 * len(values):
        counts_up = (
            np.ptp(values) < 1.02 * distinct and not 1800 < values.min() < values.max() < 2100
        )
        as_counter = COUNTER_WORD.search(name) or NAMELESS.match(name)
        if counts_up and as_counter:
            return "id"
        if counts_up or COUNTER_WORD.search(name) or INDEX_WORD.search(name):
            return "id" if ID_WORD.search(name) else "counter"
    return "id" if ID_WORD.search(name) and distinct > min(50, len(values) / 2) else None


def duplicates(table: pd.DataFrame, seed: int) -> np.ndarray | None:
    """Return a number for each row that equal rows share, or None if no row is a copy.

    A table of a few coarse columns repeats itself by chance. Those rows are no copies, and to hold
    them out together would hide whole kinds of row from the model.
    """
    codes = pd.DataFrame(
        {k: pd.factorize(column)[0] for k, (_, column) in enumerate(table.items())}
    )
    copies = codes.duplicated().sum()
    if not copies:
        return None
    shuffled = pd.DataFrame(np.random.default_rng(seed).permuted(codes.to_numpy(), axis=0))
    if shuffled.duplicated().sum() > copies / 10 and copies > 0.02 * len(table):
        return None
    return codes.groupby(list(codes), sort=False).ngroup().to_numpy()
