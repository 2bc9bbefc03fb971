"""Read numbers as people write them: with separators, a currency, a percent sign or a unit."""

import math
import re
from collections.abc import Iterable
from itertools import islice
from statistics import mode

import pandas as pd

from ml_course.advisor.read.faults import Ambiguous
from ml_course.advisor.read.options import Options, Reading

WITH_DOT, WITH_COMMA = (  # as the decimal mark; the digits before it stand plain or in groups
    re.compile(
        rf"(?:(?:\d+|[1-9]\d{{0,2}}(?:(?:[{group}]\d\d)*[{group} '’]\d{{3}})+)(?:[{mark}]\d*)?"
        rf"|[{mark}]\d+)(?:[eE][-+]?\d+)?|(?i:inf)"
    )
    for mark, group in (".,", ",.")
)
CURRENCY = re.compile(r"[A-Z]{0,2}\$|[€£¥₹₩₽]|Rs\.?|USD|EUR|GBP|CHF")
THOUSANDS = 'may hold thousands or a decimal. Set `decimal` (--decimal) to "." or ","'
MARK = re.compile("[.,]")
PLAIN = {mark: str.maketrans(dict.fromkeys(" '’.,") | {mark: "."}) for mark in ".,"}
SIGNS = set("-−(")  # accountants write −5 as (5) or 5-
AMOUNT = re.compile(
    rf"(?P<sign>[-+−(]? ?(?:(?P<before>{CURRENCY.pattern}) ?[-−(]?)?)"
    r"(?P<figure>[.,]?\d[\d.,'’]*(?: \d{3}[\d.,]*)*(?:[eE][-+]?\d+)?|(?i:inf)\b)\)? ?"
    rf"(?:(?P<after>{CURRENCY.pattern})"
    r"|(?P<unit>%|°[CF]?|/?[^\W\d](?:[^\W\d]|[/. ]){0,11}[23]?))?"
    r"\)?(?P<minus>-?)"
)


def is_number(cell: str) -> bool:
    """Is it a number with no unit but a currency or a percent sign?"""
    found = AMOUNT.fullmatch(cell.strip())
    return bool(found and found["unit"] in (None, "%") and _marks(found))


def decimal_mark(columns: Iterable[Iterable[str]]) -> str | None:
    """Return the mark that the columns agree on, if any of them shows one."""
    marked = (islice(filter(MARK.search, cells), 30) for cells in columns)
    amounts = (filter(None, map(AMOUNT.fullmatch, cells)) for cells in marked)
    marks = {_vote(list(map(_marks, each))) for each in amounts} - {None}
    return marks.pop() if len(marks) == 1 else None


def check_thousands(numbers: pd.Series) -> None:
    """Between commas a dot marks decimals. But 1.125 and 2.480 beside 950 and 870 may not."""
    large, small = numbers[numbers >= 100], numbers[numbers < 100]
    if (
        min(large.nunique(), small.nunique()) >= 3
        and (large == large.round()).all()
        and 10 <= 10 * small.min() <= 10 * small.max() < large.min() <= large.max() < 1000
        and (small == small.round(3)).all()
        and (doubtful := small[small != small.round(2)]).size > len(small) / 2
    ):
        place = f"line {doubtful.index[0]}, column {numbers.name!r}"
        raise ValueError(f"In {place}: '{doubtful.iloc[0]}' {THOUSANDS}.")


def read_amounts(amounts: list[re.Match[str]], options: Options) -> tuple[list[float], Reading]:
    """Return the values, with NaN for those unlike the rest, and their unit and decimal mark."""
    marks = list(map(_marks, amounts))
    mark = _column_mark(amounts, marks, options)
    currencies = [amount["before"] or amount["after"] for amount in amounts]
    units = [_unit(amount["unit"]) if amount["unit"] else "" for amount in amounts]
    currency, unit = mode([*filter(None, currencies)] or [""]), mode(units)
    if options.earlier and options.earlier.unit and options.earlier.unit in units:
        unit = options.earlier.unit  # new rows may leave it off, unless it changes the number
        units = [own or ("" if unit == "%" else unit) for own in units]
    values = []
    for amount, fits, own_currency, own_unit in zip(amounts, marks, currencies, units, strict=True):
        own = "." if fits == "." and options.decimal_dots else mark
        value = float(amount["figure"].translate(PLAIN[own])) if own in fits else math.nan
        if own_currency not in (None, currency) or (value and own_unit != unit):  # 0 needs no unit
            value = math.nan
        if amount["minus"] or not SIGNS.isdisjoint(amount["sign"]):
            value = -value
        values.append(value / 100 if unit == "%" else value)
    return values, Reading("a number", unit or currency, mark)


def _column_mark(amounts: list[re.Match[str]], marks: list[str], options: Options) -> str:
    """Go by the cells that fit one mark alone. Only then ask the user's option, or the table."""
    fit_both = (amount for amount, fits in zip(amounts, marks, strict=True) if len(fits) == 2)
    doubtful = [amount for amount in fit_both if MARK.search(amount["figure"])]
    dots = ["." for amount in doubtful if options.decimal_dots and "." in amount["figure"]]
    mark = _vote(marks + dots) or options.decimal
    if not mark and any(amount["before"] not in ("$", "£") for amount in doubtful):
        raise Ambiguous(doubtful[0][0], THOUSANDS)
    return mark or "."


def _marks(amount: re.Match[str]) -> str:
    """Return the decimal marks with which this is a number."""
    if amount[0].count("(") != amount[0].count(")"):
        return ""
    figure = amount["figure"]
    return "." * bool(WITH_DOT.fullmatch(figure)) + "," * bool(WITH_COMMA.fullmatch(figure))


def _vote(marks: list[str]) -> str | None:
    dots, commas = marks.count("."), marks.count(",")
    return None if dots == commas else "." if dots > commas else ","


def _unit(unit: str) -> str:
    """Write a unit in one way: 1 Year and 2 years have the same."""
    unit = unit.casefold().rstrip(".")
    return unit.removesuffix("s") if len(unit) > 2 else unit
