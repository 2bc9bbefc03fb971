"""Turn a user's table into a problem that can be measured fairly, and record what was done."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from ml_course.advisor.clean import clearing
from ml_course.advisor.clean.findings import Finding, Findings
from ml_course.advisor.read.cells import tidy
from ml_course.advisor.read.dates import in_days
from ml_course.advisor.read.files import MAX_COLUMNS

MIN_ROWS = 4
TASKS = ("regression", "classification")


@dataclass(frozen=True, eq=False)
class Problem:
    features: pd.DataFrame
    y: np.ndarray
    target: str
    classes: bool
    groups: np.ndarray | None  # rows with the same number stay in one fold
    time: np.ndarray | None  # the rank of each row in time
    findings: list[Finding]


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


def prepare(
    table: pd.DataFrame,
    target: str,
    task: str | None = None,
    keep: Any = (),
    drop: Any = (),
    groups: str | None = None,
    time: str | bool | None = None,
    seed: int = 0,
) -> Problem:
    """Clear the table of traps. The options are those of `diagnose`. The table is not changed."""
    table = _flat(table, asked=[*listed(target), *listed(groups), *listed(time)])
    if table.shape[1] > MAX_COLUMNS:
        raise ValueError(f"{table.shape[1]:,} columns are past the limit of {MAX_COLUMNS:,}.")
    if table.columns.has_duplicates:
        raise ValueError(f"Two columns are named {table.columns[table.columns.duplicated()][0]!r}.")
    if task not in (None, *TASKS):
        raise ValueError(f"task must be {' or '.join(TASKS)}, not {task!r}.")
    target = find_column(table, target)
    keep, drop, group = ([find_column(table, n) for n in listed(o)] for o in (keep, drop, groups))
    clock = [] if time is None or isinstance(time, bool) else [find_column(table, time)]
    if clash := {target, *keep} & set(drop) or {target} & {*group, *clock}:
        raise ValueError(f"{clash.pop()!r} is named for two things that rule each other out.")
    table = table.drop(columns=list(set(drop) - {*group, *clock}))
    numbers = [*clock, *([target] if task == TASKS[0] else [])]
    coded = {
        name: column.astype(str).where(column.notna())
        for name, column in table.select_dtypes("category").items()
        if column.cat.categories.dtype.kind in "iu" and name not in numbers
    }  # whole numbers that their owner declared to be categories
    table = tidy(table, text=[*keep, *group, *([target] if task == TASKS[1] else [])])
    for name, column in coded.items():
        table[name] = column
    for name, column in table.select_dtypes("timedelta").items():
        table[name] = in_days(column)

    findings = Findings()
    clearing.blank_codes(table, [*keep, *group], findings)
    if not clock and time is not False:
        clock = clearing.lone_date(table.drop(columns=[target, *group]), findings)
    if time is True and not clock:
        raise ValueError("The table does not have exactly one date column. Name one in `time`.")
    table = clearing.usable_rows(table, [target, *clock], findings)
    if len(table) < MIN_ROWS:
        raise ValueError(f"{len(table)} usable rows are too few; the least is {MIN_ROWS}.")
    if table[target].nunique() < 2:
        raise ValueError(f"{target!r} has a single value or class, so there is nothing to predict.")
    if classes := _is_classes(table[target], task):
        table = clearing.usable_classes(table, target, findings)

    labels = {*clock, *(group if len(group) == 1 else [])}  # several columns describe a group
    features = table.drop(columns=[target, *(labels - set(keep))])
    used, describing = clearing.usable_columns(features, table[target], classes, keep, findings)
    rows = table[[*dict.fromkeys([*describing, target, *clock])]]
    together = clearing.bundles(rows, table[group], seed, findings)
    rank = clearing.rank_in_time(table[clock[0]], findings) if clock else None
    y = table[target].to_numpy() if classes else table[target].to_numpy(float)
    return Problem(table[used], y, target, classes, together, rank, list(findings))


def _flat(table: pd.DataFrame, asked: list[str]) -> pd.DataFrame:
    """Name the columns in text and number the rows. An index of dates, or one asked for, stays."""
    flat = table.set_axis([str(name) for name in table], axis=1).reset_index(drop=True)
    for level, name in enumerate(table.index.names):
        values, name = table.index.get_level_values(level), "index" if name is None else str(name)
        if name not in flat and (name in asked or values.dtype.kind == "M"):
            flat[name] = values
    return flat


def _is_classes(target: pd.Series, task: str | None) -> bool:
    numeric = target.dtype.kind in "iuf"
    if task == "regression" and not numeric:
        raise ValueError(f"{target.name!r} does not hold numbers, so it cannot be a regression.")
    return task == "classification" if task else not numeric or target.nunique() == 2
