"""Find how rows depend on each other: as duplicates, in groups, or through time."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ml_course.advisor.clean import traps
from ml_course.advisor.findings import Findings


def find_key(table: pd.DataFrame, y: np.ndarray, classes: bool) -> list[str]:
    """Return the key that repeats. Of several, it is the one whose rows are most alike in y."""
    keys = [name for name, column in table.items() if traps.is_repeated_key(column)]
    if len(keys) < 2:
        return keys
    targets = pd.get_dummies(y, dtype=float) if classes else pd.DataFrame(y)

    def variance_within(name: str) -> float:
        codes = pd.factorize(table[name], use_na_sentinel=False)[0]
        deviations = (targets - targets.groupby(codes).transform("mean")).to_numpy()
        return float((deviations**2).sum() / (len(codes) - codes.max() - 1))

    return [min(keys, key=variance_within)]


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
    """Return the one date column. One that many rows lack, such as a cancellation, is no order."""
    dates = table.select_dtypes(["datetime", "datetimetz"])
    dates = dates.loc[:, dates.nunique() > 1]
    complete = list(dates.columns[dates.notna().mean() >= 0.9])
    if len(complete) != 1 and len(dates.columns):
        findings.add("dates", dates)
    for name, column in table.select_dtypes("number").items():
        if form := traps.dates_as_numbers(column):
            findings.add("date_numbers", [name], form)
    return complete if len(complete) == 1 else []


def rank_in_time(column: pd.Series, findings: Findings) -> np.ndarray:
    if column.dtype.kind not in "iufM" or column.nunique() < 2:
        raise ValueError(f"{column.name!r} needs two or more dates or numbers to give an order.")
    findings.add("time", [str(column.name)])
    return pd.factorize(column, sort=True)[0]
