"""Keep the rows that can be learned from, and decide whether their target is a class."""

import pandas as pd

from ml_course.advisor.findings import Findings

MIN_ROWS = 4
MAX_CLASSES = 30


def usable_rows(
    table: pd.DataFrame, target: str, time: list[str], findings: Findings
) -> pd.DataFrame:
    for name in target, *time:
        if gaps := table[name].isna().sum():
            findings.add("missing", [name], gaps)
            table = table.dropna(subset=[name])
    if len(table) < MIN_ROWS:
        raise ValueError(f"{len(table)} usable rows are too few; the least is {MIN_ROWS}.")
    if table[target].nunique() < 2:
        raise ValueError(f"{target!r} has a single value or class, so there is nothing to predict.")
    return table


def is_classification(target: pd.Series, task: str | None) -> bool:
    numeric = target.dtype.kind in "iuf"
    if task == "regression" and not numeric:
        raise ValueError(f"{target.name!r} does not hold numbers, so it cannot be a regression.")
    return task == "classification" if task else not numeric or target.nunique() == 2


def usable_classes(table: pd.DataFrame, target: str, findings: Findings) -> pd.DataFrame:
    counts = table[target].value_counts()
    if len(counts) > MAX_CLASSES:
        raise ValueError(f"{target!r} has {len(counts):,} classes; the limit is {MAX_CLASSES}.")
    if (counts > 1).sum() < 2:
        raise ValueError(f"{target!r} needs two classes with at least two rows each.")
    if lone := [str(name) for name in counts.index[counts == 1]]:
        findings.add("lone_class", [target], lone)
    counts = counts[counts > 1]
    if (share := counts.iloc[-1] / counts.sum()) < 0.3 / len(counts):
        findings.add("rare_class", [target], share, str(counts.index[-1]))
    table = table[table[target].isin(counts.index)]
    return table.astype({target: str}) if table[target].dtype.kind in "fM" else table
