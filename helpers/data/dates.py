"""Read dates in their usual spellings, without guessing between day and month."""

import re

import numpy as np
import pandas as pd

_CLOCK = r"(?:[ T,]+\d\d?:\d\d.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
YEAR_FIRST = re.compile(rf"\d{{4}}([-/.])\d\d?\1\d\d?{_CLOCK}")
MONTH_ONLY = re.compile(r"(?:19|20)\d\d-(?:0\d|1[012])|(?:0\d|1[012])/(?:19|20)\d\d")
YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2((?:\d\d){{1,2}}){_CLOCK}")
IN_WORDS = re.compile(
    rf"(?:[a-z]+,? )?(?:{_DAY}[- /]?{_MONTH}|{_MONTH}[- /]{_DAY}),?[- /]?(?:\d\d){{1,2}}{_CLOCK}"
    rf"|{_MONTH}[- ]\d{{4}}",
    re.IGNORECASE,
)


class Doubt(ValueError):
    """A cell that cannot be read with certainty. The arguments are the cell and the cause."""


def looks_like_date(cell: str) -> bool:
    return any(form.fullmatch(cell) for form in (YEAR_FIRST, MONTH_ONLY, YEAR_LAST, IN_WORDS))


def read_dates(cells: np.ndarray, dayfirst: bool | None) -> np.ndarray:
    """A day above 12 anywhere in the column settles the order, and so do dots between the parts."""
    words = pd.Series(cells).astype(str)
    short = {k: found for k, word in enumerate(words) if (found := YEAR_LAST.fullmatch(word))}
    if dayfirst is None and short:
        first, second = (max(int(found[part]) for found in short.values()) for part in (1, 3))
        some = next(iter(short.values()))
        if max(first, second) <= 12 and some[2] != ".":
            raise Doubt(some[0], "may have the day or the month first. Set `dayfirst`.")
        dayfirst = second <= 12
        days, years = ({int(found[part]) for found in short.values()} for part in (1, 4))
        if dayfirst and max(years) <= 31 and len(years) > len(days) and min(days) > 1:
            raise Doubt(some[0], "may have the year first. Write it in full, or set `dayfirst`.")
    for k, found in short.items():  # with the month first, no parser has to guess
        day, month = (found[1], found[3]) if dayfirst else (found[3], found[1])
        words[k] = f"{month}/{day}/{found[0][found.end(3) + 1 :]}" if int(month) <= 12 else ""
    dates = pd.to_datetime(words, format="mixed", errors="coerce", utc=True)
    for cell, failed in zip(cells, dates.isna(), strict=True):
        if failed or not looks_like_date(str(cell)):
            raise Doubt(cell, "is not a date like the others. Correct it.")
    return dates.dt.tz_localize(None).to_numpy("datetime64[us]")


def in_days(column: pd.Series) -> pd.Series:
    """Turn durations into days, and dates into days since the first of them."""
    return (column - column.min() if column.dtype.kind == "M" else column) / pd.Timedelta(days=1)
