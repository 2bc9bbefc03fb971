"""The steps that clear a table of traps. Each records what it did in the findings."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ml_course.advisor.clean import traps
from ml_course.advisor.clean.findings import Findings
from ml_course.advisor.clean.leaks import find_leaks

MAX_CLASSES = 30


def blank_codes(table: pd.DataFrame, spared: list[str], findings: Findings) -> None:
    """Turn codes such as −999 into gaps, in place."""
    for name, column in table.select_dtypes("number").items():
        column = table[name] = column if column.dtype == np.int64 else column.astype(float)
        if np.isinf(column).any():
            raise ValueError(f"Column {name!r} contains infinity. Correct it, or `drop` it.")
        if name not in spared and (codes := traps.missing_codes(column)):
            table[name] = column.mask(column.isin(codes))
            findings.add("sentinel", [name], " and ".join(f"{code:.15g}" for code in codes))


def lone_date(table: pd.DataFrame, findings: Findings) -> list[str]:
    """Return the one date column. One that many rows lack, such as a cancellation, is no clock."""
    dates = table.select_dtypes(["datetime", "datetimetz"])
    dates = dates.loc[:, dates.nunique() > 1]
    clocks = list(dates.columns[dates.notna().mean() >= 0.9])
    if len(clocks) != 1 and len(dates.columns):
        findings.add("dates", dates)
    return clocks if len(clocks) == 1 else []


def usable_rows(table: pd.DataFrame, needed: list[str], findings: Findings) -> pd.DataFrame:
    for name in needed:
        if gaps := table[name].isna().sum():
            findings.add("missing", [name], gaps)
            table = table.dropna(subset=[name])
    return table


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


def usable_columns(
    features: pd.DataFrame, y: pd.Series, classes: bool, keep: list[str], findings: Findings
) -> tuple[list[str], list[str]]:
    """Return the columns to predict from, and those of them that describe a row."""
    features = features.loc[:, features.nunique(dropna=False) > 1]
    once = ~pd.concat([features, y], axis=1).duplicated()
    labels = {name: traps.names_rows(column[once]) for name, column in features.items()}
    if len(labels) == 1 and len(features.select_dtypes("number").columns) == 1:
        labels = dict.fromkeys(labels)  # the only column is meant as a feature, even 1, 2, 3
    left_out = {name: kind for name, kind in labels.items() if kind and name not in keep}
    for kind in "id", "text":
        if names := [name for name in left_out if left_out[name] == kind]:
            findings.add(kind, names)
    for leak in find_leaks(features[once].drop(columns=list(left_out)), y[once], classes):
        names = [name for name in leak if name not in keep]
        left_out |= dict.fromkeys(names, "leak")
        findings.add("leak" if names else "kept", names or leak, y.name)
    used = [name for name in features if name not in left_out]
    if not used:
        causes = "".join(f" {name!r} was left out ({kind})." for name, kind in left_out.items())
        raise ValueError(f"No column that varies is left to predict from.{causes} See `keep`.")
    return used, [name for name in used if not labels[name]] or used


def bundles(
    rows: pd.DataFrame, groups: pd.DataFrame, seed: int, findings: Findings
) -> np.ndarray | None:
    """Number the rows so that twins, and members of a group, share a number."""
    twins = traps.twins(rows, seed)
    if twins is not None:
        findings.add("duplicates", [], len(rows) - twins.max() - 1)
    if groups.empty:
        return twins
    codes = groups.groupby(list(groups), dropna=False).ngroup().to_numpy()
    findings.add("groups", groups, codes.max() + 1)
    if twins is not None:  # groups that share a twin become one
        shared = coo_array(
            (np.ones(len(codes)), (codes, len(codes) + twins)), (2 * len(codes),) * 2
        )
        joined = np.unique(connected_components(shared)[1][codes], return_inverse=True)[1]
        codes = joined if joined.max() >= codes.max() / 2 else codes  # unless few would be left
    if codes.max() < 1:
        raise ValueError(f"{list(groups)} makes a single group, so none can be held out.")
    return codes


def rank_in_time(column: pd.Series, findings: Findings) -> np.ndarray:
    if column.dtype.kind not in "iufM" or column.nunique() < 2:
        raise ValueError(f"{column.name!r} needs two or more dates or numbers to give an order.")
    findings.add("time", [str(column.name)])
    return pd.factorize(column, sort=True)[0]
