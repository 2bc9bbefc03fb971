"""The steps from a user's table to a `Problem`, in order. Each records what it did."""

from typing import Any

import pandas as pd

from ml_course.advisor.clean import columns, dependence, rows, values
from ml_course.advisor.clean.findings import Findings
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.clean.roles import assign_roles, listed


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
    table = values.flatten(table, asked=[*listed(target), *listed(groups), *listed(time)])
    roles, findings = assign_roles(table, target, task, keep, drop, groups, time), Findings()
    target, keep, grouping, order = roles.target, roles.keep, roles.groups, roles.time

    table = table.drop(columns=list(set(roles.drop) - {*grouping, *order}))
    table = values.convert(table, roles)
    table = values.blank_codes(table, [*keep, *grouping], findings)

    if not order and time is not False:
        order = dependence.find_time_column(table.drop(columns=[target, *grouping]), findings)
    if time is True and not order:
        raise ValueError("The table does not have exactly one date column. Name one in `time`.")

    table = rows.usable_rows(table, target, order, findings)
    if classes := rows.is_classification(table[target], task):
        table = rows.usable_classes(table, target, findings)

    labels = {*order, *(grouping if len(grouping) == 1 else [])}  # several describe a group
    features = table.drop(columns=[target, *(labels - set(keep))])
    used, describing = columns.usable_columns(features, table[target], classes, keep, findings)

    compared = table[[*dict.fromkeys([*describing, target, *order])]]
    together = dependence.number_groups(compared, table[grouping], seed, findings)
    rank = dependence.rank_in_time(table[order[0]], findings) if order else None
    y = table[target].to_numpy() if classes else table[target].to_numpy(float)
    return Problem(table[used], y, target, classes, together, rank, list(findings))
