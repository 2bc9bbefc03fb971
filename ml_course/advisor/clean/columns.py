"""Choose the columns to predict from: not constants, ids, free text or leaks."""

from typing import NamedTuple

import pandas as pd

from ml_course.advisor.clean import traps
from ml_course.advisor.clean.leaks import find_leaks
from ml_course.advisor.findings import Findings


class Choice(NamedTuple):
    left_out: dict[str, str]  # with the reason
    doubtful: list[str]  # left out until they are shown to help: the time, and possible counters
    describing: list[str]  # features that describe a row, and do not just name it


def choose_columns(
    features: pd.DataFrame,
    y: pd.Series,
    classes: bool,
    keep: list[str],
    time: list[str],
    findings: Findings,
) -> Choice:
    varies = features.nunique(dropna=False) > 1
    left_out = dict.fromkeys(features.columns[~varies], "constant")
    once = ~pd.concat([features, y], axis=1).duplicated()
    others = features.loc[once, varies & ~features.columns.isin(time)]
    labels = {name: traps.names_rows(column) for name, column in others.items()}
    if len(labels) == 1 and len(others.select_dtypes("number").columns) == 1 and not time:
        labels = dict.fromkeys(labels)  # the only column is meant as a feature, even 1, 2, 3
    labels |= dict.fromkeys(features.columns.intersection(time), "time")
    left_out |= {name: kind for name, kind in labels.items() if kind and name not in keep}

    suspects = [name for name in others if left_out.get(name) in (None, "counter")]
    leaks, strong = find_leaks(others[suspects], y[once], classes)
    for leak in leaks:
        if all(left_out.get(name) == "counter" for name in leak):  # the table is sorted by y
            left_out |= dict.fromkeys(leak, "id")
            continue
        names = [name for name in leak if name not in keep]
        left_out |= dict.fromkeys(names, "leak")
        findings.add("leak" if names else "kept", names or leak, y.name)
    if strong:
        findings.add("strong", strong, y.name)

    doubtful = [name for name in [*time, *others] if left_out.get(name) in ("time", "counter")]
    if len(left_out) == features.shape[1] and left_out.get(next(iter(doubtful), "")) == "time":
        del left_out[doubtful.pop(0)]  # a trend is all that there is to learn
    left_out = {name: "id" if why == "counter" else why for name, why in left_out.items()}
    for kind in "id", "text":
        if names := [name for name in features if left_out.get(name) == kind]:
            findings.add(kind, names)
    used = [name for name in features if name not in left_out]
    if not used:
        causes = "".join(f" {name!r} was left out ({kind})." for name, kind in left_out.items())
        raise ValueError(f"No column that varies is left to predict from.{causes} See `keep`.")
    return Choice(left_out, doubtful, [name for name in used if not labels[name]] or used)
