"""The steps from a user's table to a `Problem`, in order. Each records what it did."""

from os import PathLike
from typing import Any

import pandas as pd

from ml_course.advisor.clean import columns, dependence, rows, values
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.clean.roles import assign_roles
from ml_course.advisor.findings import Findings
from ml_course.advisor.read.options import checked, listed
from ml_course.advisor.read.table import load


def prepare(
    table: pd.DataFrame | str | PathLike[str],
    target: str,
    task: str | None = None,
    keep: Any = (),
    drop: Any = (),
    groups: str | None = None,
    time: str | bool | None = None,
    seed: int = 0,
    model_task: str | None = None,
    **reading: Any,
) -> Problem:
    """Clear the table of traps. The options are those of `diagnose`. The table is not changed.

    `model_task` is what the user's own model is for. Unlike `task`, it keeps no cell as typed.
    """
    options = checked(reading, ["task", "keep", "drop", "groups", "time", "degree", "lam", "seed"])
    classes = "classification" in (task, model_task)
    labels = [target] if classes else []
    if isinstance(table, pd.DataFrame):
        cells = values.flatten(table, options, [*listed(target), *listed(groups), *listed(time)])
    elif isinstance(table, str | PathLike):
        cells = load(table, options, as_typed=[*labels, *listed(groups)])
    else:
        raise ValueError(f"The table must be a DataFrame or a path, not a {type(table).__name__}.")
    roles = assign_roles(cells.table, target, task or model_task, keep, drop, groups, time)
    target, keep, grouping, order = roles.target, roles.keep, roles.groups, roles.time

    findings = Findings()
    table = values.convert(cells, roles, task == "classification", findings)
    table = values.blank_codes(table, [*keep, *grouping, *([target] if classes else [])], findings)

    if not order and time is not False:
        order = dependence.find_time_column(table.drop(columns=[target, *grouping]), findings)
    if time is True and not order:
        raise ValueError("The table does not have exactly one date column. Name one in `time`.")

    table = rows.usable_rows(table, target, order, findings)
    if classes := rows.is_classification(table[target], roles.task):
        table = rows.usable_classes(table, target, findings)

    apart = {*order, *(grouping if len(grouping) == 1 else [])}  # several describe a group
    features = table.drop(columns=[target, *(apart - set(keep))])
    used, describing = columns.usable_columns(features, table[target], classes, keep, findings)

    compared = table[[*dict.fromkeys([*describing, target, *order])]]
    together = dependence.number_groups(compared, table[grouping], seed, findings)
    rank = dependence.rank_in_time(table[order[0]], findings) if order else None
    y = table[target].to_numpy() if classes else table[target].to_numpy(float)
    return Problem(table[used], y, target, classes, together, rank, list(findings))
