"""Match the column names in the user's options to the table, and check that they agree."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Any, NamedTuple

import pandas as pd

TASKS = ("regression", "classification")


class Roles(NamedTuple):
    """The options of `diagnose`, with each column spelled as the table spells it."""

    target: str
    task: str | None
    keep: list[str]
    drop: list[str]
    groups: list[str]
    time: list[str]  # one column, or none


def assign_roles(
    table: pd.DataFrame, target: str, task: str | None, keep: Any, drop: Any, groups: Any, time: Any
) -> Roles:
    if task not in (None, *TASKS):
        raise ValueError(f"task must be {' or '.join(TASKS)}, not {task!r}.")
    target = find_column(table, target)
    keep, drop, groups = ([find_column(table, n) for n in listed(o)] for o in (keep, drop, groups))
    time = [] if time is None or isinstance(time, bool) else [find_column(table, time)]
    if clash := {target, *keep} & set(drop) or {target} & {*groups, *time}:
        raise ValueError(f"{clash.pop()!r} is named for two things that rule each other out.")
    return Roles(target, task, keep, drop, groups, time)


def listed(names: Any) -> list[str]:
    """Accept one column name or several."""
    several = isinstance(names, Collection) and not isinstance(names, str)
    return [str(name) for name in (names if several else [] if names is None else [names])]


def find_column(table: pd.DataFrame, name: object) -> str:
    """Return the column of this name, in any letter case. A misspelling gets the nearest names."""
    name, names = str(name), list(table)
    alike = [each for each in names if each.casefold() == " ".join(name.split()).casefold()]
    if name in names or len(alike) == 1:
        return name if name in names else alike[0]
    folded = {each.casefold(): each for each in names}
    near = [repr(folded[each]) for each in get_close_matches(name.casefold(), folded, cutoff=0.5)]
    help_ = f"Did you mean {' or '.join(near)}?" if near else f"The first columns are {names[:20]}."
    raise ValueError(f"There is no column {name!r}. {help_}")
