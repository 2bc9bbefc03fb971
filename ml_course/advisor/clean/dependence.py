"""Find how rows depend on each other: as duplicates, in groups, or through time."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ml_course.advisor.clean import traps
from ml_course.advisor.findings import Findings

AGREEING = 0.95  # the rank correlation of two dates, such as those of an order and its delivery


def number_groups(
    rows: pd.DataFrame, groups: pd.DataFrame, guessed: bool, seed: int, findings: Findings
) -> np.ndarray | None:
    """Number the rows so that duplicates, and members of a group, share a number."""
    duplicates = traps.duplicates(rows, seed)
    if duplicates is not None:
        findings.add("duplicates", [], len(rows) - duplicates.max() - 1)
    if groups.empty:
        return duplicates
    codes = groups.groupby(list(groups), dropna=False).ngroup().to_numpy()
    findings.add("groups: guessed" if guessed else "groups", groups, codes.max() + 1)
    if duplicates is not None:  # groups that share a duplicate become one
        shared = coo_array(
            (np.ones(len(codes)), (codes, len(codes) + duplicates)), (2 * len(codes),) * 2
        )
        joined = np.unique(connected_components(shared)[1][codes], return_inverse=True)[1]
        codes = joined if joined.max() >= codes.max() / 2 else codes  # unless few would be left
    if codes.max() < 1:
        raise ValueError(f"{list(groups)} makes a single group, so none can be held out.")
    return codes


def find_time_column(table: pd.DataFrame, findings: Findings) -> list[str]:
    """Return the date column that orders the rows: the only one, or the first of some that agree.

    One that many rows lack, such as a cancellation, is no order.
    """
    dates = table.select_dtypes(["datetime", "datetimetz"])
    dates = dates.loc[:, dates.nunique() > 1]
    complete = list(dates.columns[dates.notna().mean() >= 0.9])
    agree = bool(complete) and (dates[complete].rank().corr() > AGREEING).all(axis=None)
    if not agree and len(dates.columns):
        findings.add("dates", dates)
    for name, column in table.select_dtypes("number").items():
        if form := traps.dates_as_numbers(column):
            findings.add("date_numbers", [name], form)
    return complete[:1] if agree else []


def rank_in_time(column: pd.Series, findings: Findings) -> np.ndarray:
    if column.dtype.kind not in "iufM" or column.nunique() < 2:
        raise ValueError(f"{column.name!r} needs two or more dates or numbers to give an order.")
    findings.add("time", [str(column.name)])
    return pd.factorize(column, sort=True)[0]
