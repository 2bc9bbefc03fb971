"""Read dates in their usual spellings, without guessing the order of their parts."""

import re
from collections.abc import Iterable
from datetime import date

import pandas as pd

from ml_course.advisor.read.faults import Ambiguous
from ml_course.advisor.read.options import Options, Reading

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
DATE = re.compile(
    rf"(?:(?:19|20)\d\d-(?:0\d|1[012])|(?:0\d|1[012])/(?:19|20)\d\d|{_MONTH}[- ]\d{{4}}"  # a month
    r"|(?P<a>\d{4}(?=.\d\d?.\d\d?(?!\d))|\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark)(?P<c>\d{1,4})"
    rf"|(?P<words>(?:[a-z]+,? )?(?:{_DAY}[- /]?{_MONTH},?[- /]?|{_MONTH}[- /]{_DAY},?[- /,]))"
    r"(?P<year>(?:\d\d){1,2}))(?P<clock>[ T,]+\d\d?:\d\d.*)?",
    re.IGNORECASE,
)
ZONE_NAME = re.compile(r"(?:UTC|GMT) ?(?=[-+])| \(.*\)$")  # pandas takes UTC+2 to be west


def are_versions(cells: Iterable[str]) -> bool:
    """1.2.10 is a version. Among dates, some would have a leading zero or a day above 12."""
    return all(re.fullmatch(r"(1[012]|\d)(\.(0|[1-9]\d?)){2}", cell) for cell in cells)


def read_dates(dates: list[re.Match[str]], options: Options) -> tuple[pd.DatetimeIndex, Reading]:
    """Return the times in UTC, with NaT for a date that no calendar has."""
    short = [found for found in dates if found["a"] and len(found["a"]) < 4]
    order = _order(short, options)
    years = {found[order[0]] for found in short} | {found["year"] for found in dates}
    years = {year for year in years if year and len(year) == 2}
    last_year = (options.earlier and options.earlier.last_year) or _last_year(years)
    in_full = {year: str(_in_full(year, last_year)) for year in years} if last_year else {}

    def unmistakable(found: re.Match[str]) -> str:
        clock = ZONE_NAME.sub("", found["clock"] or "")
        if not found["a"]:
            year = in_full.get(found["year"], found["year"])
            return f"{found['words']}{year}{clock}" if year else found[0]
        year, month, day = found.group(*("abc" if len(found["a"]) == 4 else order))
        year = in_full.get(year, year)
        return f"{year}-{month}-{day}{clock}" if int(year) > 999 and int(month) <= 12 else ""

    written = list(map(unmistakable, dates))
    times = pd.to_datetime(written, format="mixed", errors="coerce", utc=True)
    reading = Reading("a date", order=order if short else None, last_year=last_year)
    return times.tz_localize(None).as_unit("us"), reading


def _order(dates: list[re.Match[str]], options: Options) -> str:
    """Return which of the three parts a, b and c are the year, the month and the day."""
    a, b, c = ([int(found[part]) for found in dates] for part in "abc")
    if not dates or (options.yearfirst and max(c) < 100):
        return "abc"
    if options.dayfirst is not None:
        return "cba" if options.dayfirst else "cab"
    # Days spread over the month. If chance hardly explains that these do not, they may be years.
    one_month = len({*zip(b, c, strict=True)}) == 1 and dates[0]["mark"] != "-"
    firsts_or_lasts = max(a) == 1 or min(a) >= 28
    chance = min(1, (max(a) - min(a) + 1) / 28) ** len(dates)
    narrow = chance < 0.05 and not one_month and not firsts_or_lasts
    could_be_days = max(b) <= 12 and 1 <= min(c) <= max(c) <= 31
    if could_be_days and (narrow or min(a) == 0 or max(a) > 31):
        doubt = "may have the year first. Set `yearfirst` (--yearfirst), or else `dayfirst`"
        raise Ambiguous(dates[0][0], f"{doubt} (--dayfirst or --no-dayfirst)")
    days_first, days_second = (sum(number > 12 for number in part) for part in (a, b))
    if days_first == days_second == 0 and dates[0]["mark"] != ".":
        doubt = "may have the day or the month first. Set `dayfirst` to True or False"
        raise Ambiguous(dates[0][0], f"{doubt} (--dayfirst or --no-dayfirst)")
    return "cba" if days_first >= days_second else "cab"


def _last_year(years: set[str]) -> int | None:
    """Return the end of the hundred years that have these years of two digits in their middle.

    They lie at most 20 years ahead, unless that tears the column apart.
    """
    if not years:
        return None

    def until(ahead: int) -> list[int]:
        return [_in_full(year, date.today().year + ahead) for year in years]

    def span(ahead: int) -> int:
        return max(until(ahead)) - min(until(ahead))

    ahead = 50 if 2 * span(50) < min(span(20), span(0)) else min((20, 0), key=span)
    return (min(until(ahead)) + max(until(ahead)) + 100) // 2


def _in_full(year: str, last_year: int) -> int:
    return last_year - (last_year - int(year)) % 100


def in_days(column: pd.Series) -> pd.Series:
    """Turn durations into days, and dates into days since the year 2000 began, in UTC."""
    if column.dtype.kind == "M":
        column = pd.to_datetime(column, utc=True) - pd.Timestamp("2000", tz="UTC")
    return column / pd.Timedelta(days=1)
