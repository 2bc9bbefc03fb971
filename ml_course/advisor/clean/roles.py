"""Match the column names in the user's options to the table, and check that they agree."""

from typing import Any, NamedTuple

import pandas as pd

from ml_course.advisor.read.options import find_column, find_columns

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
    keep, drop, groups = (find_columns(table, names) for names in (keep, drop, groups))
    time = [] if time is None or isinstance(time, bool) else [find_column(table, time)]
    if clash := {target, *keep} & set(drop) or {target} & {*groups, *time}:
        raise ValueError(f"{clash.pop()!r} is named for two things that rule each other out.")
    return Roles(target, task, keep, drop, groups, time)
