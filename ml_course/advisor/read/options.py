"""What the user can declare about a table, and the columns that those options name."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple

SWITCH = (None, True, False)
CHOICES = {"decimal": (None, ".", ","), "dayfirst": SWITCH, "yearfirst": SWITCH, "header": SWITCH}


class Reading(NamedTuple):
    """What a column was read as, and how its doubts were settled. New rows are read by this."""

    kind: str  # "a number", "a date", "a time", "text" or "text as typed"
    unit: str = ""
    decimal: str | None = None
    order: str | None = None  # of a date such as 01/02/03: which parts are year, month and day
    last_year: int | None = None  # the latest that a year of two digits stands for
    stopwatch: bool = False  # 59:30 is minutes and seconds

    def __str__(self) -> str:
        return f"{self.kind} in {self.unit}" if self.unit and self.kind == "a number" else self.kind


class Options(NamedTuple):
    decimal: str | None = None
    dayfirst: bool | None = None
    yearfirst: bool | None = None
    text: Collection[str] = ()
    sheet: str | None = None
    header: bool | None = None
    encoding: str | None = None
    decimal_dots: bool = False  # found out, not declared: between commas, 1.125 is no thousand
    earlier: Reading | None = None  # for a column of new rows: how it was read at first


NAMES = Options._fields[:-2]  # those that a user can declare


def checked(options: dict[str, Any], others: Collection[str] = ()) -> Options:
    """`others` are the caller's own options, which a misspelling may have meant."""
    for name, value in options.items():
        if name not in NAMES:
            raise ValueError(f"There is no option {name!r}. {_nearest(name, [*others, *NAMES])}")
        if name in CHOICES and (value not in CHOICES[name] or type(value) is int):  # 0 == False
            raise ValueError(f"{name} must be one of {list(CHOICES[name])}, not {value!r}.")
    return Options(**options)


def listed(names: Any) -> list[str]:
    """Accept one column name or several."""
    several = isinstance(names, Collection) and not isinstance(names, str)
    return [str(name) for name in (names if several else [] if names is None else [names])]


def find_column(columns: Iterable[str], name: object) -> str:
    """Return the column of this name, in any letter case. A misspelling gets the nearest names."""
    name, names = str(name), list(columns)
    alike = [each for each in names if each.casefold() == " ".join(name.split()).casefold()]
    if name in names or len(alike) == 1:
        return name if name in names else alike[0]
    raise ValueError(f"There is no column {name!r}. {_nearest(name, names)}")


def find_columns(columns: Collection[str], names: Any) -> list[str]:
    return [find_column(columns, name) for name in listed(names)]


def _nearest(name: str, names: Collection[str]) -> str:
    folded = {each.casefold(): each for each in names}
    near = [repr(folded[each]) for each in get_close_matches(name.casefold(), folded, cutoff=0.5)]
    return f"Did you mean {' or '.join(near)}?" if near else f"There are {list(names)[:20]}."
