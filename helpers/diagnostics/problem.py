"""Turn a user's table into a problem that can be measured fairly, and record what was done."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from helpers.data.cells import tidy
from helpers.data.reading import MAX_COLUMNS
from helpers.diagnostics import traps
from helpers.diagnostics.leaks import find_leaks

MIN_ROWS = 4
MAX_CLASSES = 30
TASKS = ("regression", "classification")


@dataclass(frozen=True)
class Finding:
    kind: str
    columns: list[str]
    message: str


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
    table = table.rename(columns=str).reset_index(drop=True)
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
    table = tidy(table, text=[*keep, *group, *([target] if task == TASKS[1] else [])])

    findings: list[Finding] = []
    table = _blank_codes(table, [*keep, *group], findings)
    dates = list(table.drop(columns=[target, *group]).select_dtypes(["datetime", "datetimetz"]))
    if time is True and len(dates) != 1:
        raise ValueError("The table does not have exactly one date column. Name one in `time`.")
    if not clock and time is not False:
        clock = dates if len(dates) == 1 and table[dates[0]].nunique() > 1 else []
        if len(dates) > 1:
            findings.append(
                Finding(
                    "dates",
                    dates,
                    "Rows were shuffled. To go forward by one of these dates, name it in `time`.",
                )
            )
    table = _usable_rows(table, [target, *clock], findings)
    classes = _is_classes(table[target], task)
    if classes:
        table = _usable_classes(table, target, findings)
    if len(table) < MIN_ROWS:
        raise ValueError(f"{len(table)} usable rows are too few; the least is {MIN_ROWS}.")
    if table[target].nunique() < 2:
        raise ValueError(f"{target!r} has a single value or class, so there is nothing to predict.")

    labels = {*clock, *(group if len(group) == 1 else [])}  # several columns describe a group
    features = table.drop(columns=[target, *(labels - set(keep))])
    features = _usable_columns(features, table[target], classes, keep, findings)
    together = _together(
        table[[*dict.fromkeys([*features, target, *clock, *group])]], group, seed, findings
    )
    rank = _rank_in_time(table[clock[0]], findings) if clock else None
    y = table[target].to_numpy() if classes else table[target].to_numpy(float)
    findings.sort(key=lambda finding: finding.kind != "leak")
    return Problem(features, y, target, classes, together, rank, findings)


def _blank_codes(table: pd.DataFrame, spared: list[str], findings: list[Finding]) -> pd.DataFrame:
    for name, column in table.select_dtypes("number").items():
        column = table[name] = column if column.dtype == np.int64 else column.astype(float)
        if np.isinf(column).any():
            raise ValueError(
                f"Column {name!r} contains infinity. Correct it, or `drop` the column."
            )
        if name not in spared and (codes := traps.missing_codes(column)):
            table[name] = column.mask(column.isin(codes))
            shown = " and ".join(f"{code:.15g}" for code in codes)
            message = f"{shown} repeats far outside the other values, so it counts as missing."
            findings.append(Finding("sentinel", [name], f"{message} `keep` overrules this."))
    return table


def _usable_rows(table: pd.DataFrame, needed: list[str], findings: list[Finding]) -> pd.DataFrame:
    for name in needed:
        if gaps := table[name].isna().sum():
            findings.append(Finding("missing", [name], f"Rows without it were left out: {gaps:,}."))
            table = table.dropna(subset=[name])
    return table


def _is_classes(target: pd.Series, task: str | None) -> bool:
    numeric = target.dtype.kind in "iuf"
    if task == "regression" and not numeric:
        raise ValueError(f"{target.name!r} does not hold numbers, so it cannot be a regression.")
    return task == "classification" if task else not numeric or target.nunique() == 2


def _usable_classes(table: pd.DataFrame, target: str, findings: list[Finding]) -> pd.DataFrame:
    counts = table[target].value_counts()
    if len(counts) > MAX_CLASSES:
        raise ValueError(f"{target!r} has {len(counts):,} classes; the limit is {MAX_CLASSES}.")
    if lone := [str(name) for name in counts.index[counts == 1]]:
        if len(counts) - len(lone) < 2:
            raise ValueError(f"{target!r} needs two classes with at least two rows each.")
        message = f"A class with one row cannot be both learned and checked. Left out: {lone}."
        findings.append(Finding("lone_class", [target], message))
        counts = counts[counts > 1]
    if len(counts) and (share := counts.iloc[-1] / counts.sum()) < 0.3 / len(counts):
        message = (
            f"Only {share:.1%} of the rows are {str(counts.index[-1])!r}. The share of wrong "
            "answers would hide that, so go by log loss and the confusion counts."
        )
        findings.append(Finding("rare_class", [target], message))
    table = table[table[target].isin(counts.index)]
    return table.astype({target: str}) if table[target].dtype.kind in "fM" else table


def _usable_columns(
    features: pd.DataFrame, y: pd.Series, classes: bool, keep: list[str], findings: list[Finding]
) -> pd.DataFrame:
    features = features.loc[:, features.nunique(dropna=False) > 1]
    once = ~features.assign(**{" target": y}).duplicated()
    left_out = {}
    for name in features.columns.difference(keep, sort=False):
        kind = traps.names_rows(features.loc[once, name])
        if kind and (features.shape[1] > 1 or features[name].dtype.kind not in "iuf"):
            left_out[name] = kind
    for kind, what in (
        ("id", "It names rows instead of describing them"),
        ("text", "It is free text"),
    ):
        if names := [name for name in left_out if left_out[name] == kind]:
            findings.append(
                Finding(kind, names, f"{what}, so it was left out. `keep` overrules this.")
            )
    for leak in find_leaks(features.loc[once].drop(columns=list(left_out)), y[once], classes):
        if names := [name for name in leak if name not in keep]:
            left_out |= dict.fromkeys(names, "leak")
            message = f"This reproduces {y.name!r} to rounding, so the advice is given without it."
            findings.append(Finding("leak", names, f"{message} `keep` overrules this."))
    if len(left_out) == features.shape[1]:
        causes = "".join(f" {name!r} was left out ({kind})." for name, kind in left_out.items())
        raise ValueError(f"No column that varies is left to predict from.{causes} See `keep`.")
    return features.drop(columns=list(left_out))


def _together(
    table: pd.DataFrame, group: list[str], seed: int, findings: list[Finding]
) -> np.ndarray | None:
    if group:  # equal rows are in the same group, so they stay together too
        codes = table.groupby(group, dropna=False).ngroup().to_numpy()
        if codes.max() < 1:
            raise ValueError(f"{group[0]!r} has a single value, so no group can be held out.")
        findings.append(
            Finding("groups", group, f"Each of {codes.max() + 1:,} groups stays in one fold.")
        )
        return codes
    twins = traps.twins(table, seed)
    if twins is not None:
        message = (
            f"Rows that repeat another: {len(table) - twins.max() - 1:,}. Twins stay in one fold."
        )
        findings.append(Finding("duplicates", [], message))
    return twins


def _rank_in_time(column: pd.Series, findings: list[Finding]) -> np.ndarray:
    if column.dtype.kind not in "iufM" or column.nunique() < 2:
        raise ValueError(
            f"{column.name!r} needs two or more dates or numbers to give an order in time."
        )
    message = (
        "Each fold is fitted on earlier rows and validated on later ones. time=False shuffles."
    )
    findings.append(Finding("time", [str(column.name)], message))
    return pd.factorize(column, sort=True)[0]
