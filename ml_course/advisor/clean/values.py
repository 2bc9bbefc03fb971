"""Bring any DataFrame into one form: plain names, and numbers, dates or text in each column."""

import numpy as np
import pandas as pd

from ml_course.advisor.clean import traps
from ml_course.advisor.clean.findings import Findings
from ml_course.advisor.clean.roles import Roles
from ml_course.advisor.read.cells import tidy
from ml_course.advisor.read.dates import in_days
from ml_course.advisor.read.files import MAX_COLUMNS


def flatten(table: pd.DataFrame, asked: list[str]) -> pd.DataFrame:
    """Name the columns in text and number the rows. An index of dates, or one asked for, stays."""
    flat = table.set_axis([str(name) for name in table], axis=1).reset_index(drop=True)
    for level, name in enumerate(table.index.names):
        values, name = table.index.get_level_values(level), "index" if name is None else str(name)
        if name not in flat and (name in asked or values.dtype.kind == "M"):
            flat[name] = values
    if flat.shape[1] > MAX_COLUMNS:
        raise ValueError(f"{flat.shape[1]:,} columns are past the limit of {MAX_COLUMNS:,}.")
    if flat.columns.has_duplicates:
        raise ValueError(f"Two columns are named {flat.columns[flat.columns.duplicated()][0]!r}.")
    return flat


def convert(table: pd.DataFrame, roles: Roles) -> pd.DataFrame:
    """Read text as numbers or dates where that is what it holds. Durations become days."""
    numbers = [*roles.time, *([roles.target] if roles.task == "regression" else [])]
    text = [*roles.keep, *roles.groups, *([roles.target] if roles.task == "classification" else [])]
    coded = {
        name: column.astype(str).where(column.notna())
        for name, column in table.select_dtypes("category").items()
        if column.cat.categories.dtype.kind in "iu" and name not in numbers
    }  # whole numbers that their owner declared to be categories
    table = tidy(table, text=text)
    for name, column in coded.items():
        table[name] = column
    for name, column in table.select_dtypes("timedelta").items():
        table[name] = in_days(column)
    return table


def blank_codes(table: pd.DataFrame, spared: list[str], findings: Findings) -> pd.DataFrame:
    """Turn codes such as −999 into missing values."""
    table = table.copy(deep=False)
    for name, column in table.select_dtypes("number").items():
        column = table[name] = column if column.dtype == np.int64 else column.astype(float)
        if np.isinf(column).any():
            raise ValueError(f"Column {name!r} contains infinity. Correct it, or `drop` it.")
        if name not in spared and (codes := traps.missing_codes(column)):
            table[name] = column.mask(column.isin(codes))
            findings.add("sentinel", [name], " and ".join(f"{code:.15g}" for code in codes))
    return table
