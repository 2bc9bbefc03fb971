"""The steps from a user's table to a `Problem`, in order. Each records what it did."""

from os import PathLike
from typing import Any

import pandas as pd

from ml_course.advisor.clean import columns, dependence, keys, rows, values
from ml_course.advisor.clean.problem import Problem, Source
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
    groups: Any = None,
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
    seek_key, groups = groups is None, None if groups is False else groups
    if isinstance(table, pd.DataFrame):
        cells = values.flatten(table, options, [*listed(target), *listed(groups), *listed(time)])
    elif isinstance(table, str | PathLike):
        cells = load(table, options, as_typed=[*labels, *listed(groups)])
    else:
        raise ValueError(
            f"The table must be a DataFrame or a path, not a {type(table).__name__}. "
            "With arrays, give the target's values too: diagnose(x, y)."
        )
    roles = assign_roles(cells.table, target, task or model_task, keep, drop, groups, time)
    target, keep, grouping, order = roles.target, roles.keep, roles.groups, roles.time

    findings = Findings()
    table, readings = values.convert(cells, roles, task == "classification", findings)
    spared = [*keep, *grouping, *([target] if classes else [])]
    table, codes = values.blank_codes(table, spared, findings)
    source = Source(list(cells.table), table, readings, codes, options, cells.options)

    if not order and time is not False:
        order = dependence.find_time_column(table.drop(columns=[target, *grouping]), findings)
    if time is True and not order:
        raise ValueError("No single date column orders the rows. Name one in `time`.")

    table = rows.usable_rows(table, target, order, findings)
    if classes := rows.is_classification(table[target], roles.task, findings):
        table = rows.usable_classes(table, target, findings)
        y = rows.labels(table[target], cells.table[target])
    else:
        y = table[target].to_numpy(float)
    doubtful = []
    if seek_key and (
        key := keys.find_key(table.drop(columns=[*{target, *keep, *order}]), y, classes)
    ):
        grouping, doubtful = [key.name], [key.name] * key.may_be_quantity

    apart = dict.fromkeys(roles.drop, "drop")
    if len(grouping) == 1 and grouping[0] not in keep:  # several describe a group
        apart[grouping[0]] = "groups"
    features = table.drop(columns=[target, *apart], errors="ignore")
    chosen = columns.choose_columns(features, table[target], classes, keep, order, findings)

    compared = table[[*dict.fromkeys([*chosen.describing, target, *order])]]
    together = dependence.number_groups(compared, table[grouping], seek_key, seed, findings)
    rank = dependence.rank_in_time(table[order[0]], findings) if order else None
    left_out, doubtful = apart | chosen.left_out, chosen.doubtful + doubtful
    return Problem(
        source, table, y, target, classes, together, rank, left_out, doubtful, keep, findings
    )
