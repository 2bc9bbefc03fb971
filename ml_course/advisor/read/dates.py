"""Read dates in their usual spellings, without guessing between day and month."""

import re

import numpy as np
import pandas as pd

_CLOCK = r"(?:[ T,]+\d\d?:\d\d.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
YEAR_FIRST = re.compile(rf"\d{{4}}([-/.])\d\d?\1\d\d?{_CLOCK}")
MONTH_ONLY = re.compile(r"(?:19|20)\d\d-(?:0\d|1[012])|(?:0\d|1[012])/(?:19|20)\d\d")
YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2((?:\d\d){{1,2}})({_CLOCK})")
IN_WORDS = re.compile(
    rf"(?:[a-z]+,? )?(?:{_DAY}[- /]?{_MONTH}|{_MONTH}[- /]{_DAY}),?[- /]?(?:\d\d){{1,2}}{_CLOCK}"
    rf"|{_MONTH}[- ]\d{{4}}",
    re.IGNORECASE,
)


class UnclearCell(ValueError):
    """A cell that cannot be read with certainty. The arguments are the cell and the cause."""


def looks_like_date(cell: str) -> bool:
    in_figures = YEAR_FIRST.fullmatch(cell) or YEAR_LAST.fullmatch(cell)
    return bool(in_figures or MONTH_ONLY.fullmatch(cell) or IN_WORDS.fullmatch(cell))


def read_dates(cells: np.ndarray, dayfirst: bool | None) -> np.ndarray:
    """A day above 12 anywhere in the column settles the order, and so do dots between the parts."""
    words = list(map(str, cells.tolist()))
    short = {k: found for k, found in enumerate(map(YEAR_LAST.fullmatch, words)) if found}
    if dayfirst is None and short:
        first, second = (max(int(found[part]) for found in short.values()) for part in (1, 3))
        some = next(iter(short.values()))
        if max(first, second) <= 12 and some[2] != ".":
            raise UnclearCell(some[0], "may have the day or the month first. Set `dayfirst`.")
        dayfirst = second <= 12
        days, years = ({int(found[part]) for found in short.values()} for part in (1, 4))
        if dayfirst and max(years) <= 31 and len(years) > len(days) and min(days) > 1:
            raise UnclearCell(
                some[0], "may have the year first. Write it in full, or set `dayfirst`."
            )
    for k, word in enumerate(words):
        if k in short:
            words[k] = _unmistakable(short[k], bool(dayfirst))
        elif not looks_like_date(word):
            words[k] = ""
    dates = pd.to_datetime(words, format="mixed", errors="coerce", utc=True)
    if dates.hasnans:
        raise UnclearCell(
            cells[dates.isna().argmax()], "is not a date like the others. Correct it."
        )
    return dates.tz_localize(None).to_numpy("datetime64[us]")


def _unmistakable(found: re.Match[str], dayfirst: bool) -> str:
    """Rewrite a date so that no parser has to guess. pandas is quickest with a full year first."""
    first, _, second, year, clock = found.groups("")
    day, month = (first, second) if dayfirst else (second, first)
    if int(month) > 12:
        return ""
    return f"{year}-{month}-{day}{clock}" if int(year) > 999 else f"{month}/{day}/{year}{clock}"


def in_days(column: pd.Series) -> pd.Series:
    """Turn durations into days, and dates into days since the first of them."""
    return (column - column.min() if column.dtype.kind == "M" else column) / pd.Timedelta(days=1)
