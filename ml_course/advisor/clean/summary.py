"""Account for each column of the user's table."""

import pandas as pd

from helpers.words import scale
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.read.faults import first

LISTED = 9  # of a column with more different words, only their number is given
LEFT_OUT = {
    "drop": "left out: listed in drop",
    "constant": "left out: it never varies",
    "id": "left out: an id",
    "text": "left out: free text",
    "leak": "left out: a leak",
    "groups": "the groups of the folds",
    "time": "the order of the folds",
}


def column_summary(problem: Problem, indicators: dict[str, int]) -> pd.DataFrame:
    """`indicators` says how many each column of categories has become."""
    source, rows = problem.source, dict[str, list[object]]()
    for name in source.names:
        column = source.table.get(name)
        if column is None:
            rows[name] = ["not read", "", None, LEFT_OUT["drop"]]
        else:
            gaps = int(column.isna().sum())
            rows[name] = [
                str(source.readings[name]),
                _values(column),
                gaps,
                _use(problem, name, indicators.get(name)),
            ]
    summary = pd.DataFrame.from_dict(rows, "index", columns=["read as", "values", "missing", "use"])
    return summary.rename_axis("column").astype({"missing": "Int64"})


def _values(column: pd.Series) -> str:
    if column.isna().all():
        return ""
    if column.dtype.kind == "M":
        return f"{column.min().date()} to {column.max().date()}"
    if column.dtype.kind in "iuf":
        return " to ".join(dict.fromkeys(scale([float(column.min()), float(column.max())], 6)))
    common = column.value_counts()
    if len(common) > LISTED:  # these may be people's names, and a report gets passed on
        return f"{len(common):,} different"
    return ", ".join(first([f"{value:.20}{'…' * (len(value) > 20)}" for value in common.index], 3))


def _use(problem: Problem, name: str, indicators: int | None) -> str:
    if name == problem.target:
        return "the target: classes" if problem.classes else "the target: a quantity"
    if name in problem.left_out:
        return LEFT_OUT[problem.left_out[name]]
    kind = problem.table[name].dtype.kind
    if indicators:
        rare = problem.table[name].nunique(dropna=False) - indicators
        return "a feature: categories" + f", the rarest {rare:,} as one" * (rare > 1)
    return "a feature: days" if kind == "M" else "a feature: a quantity"
