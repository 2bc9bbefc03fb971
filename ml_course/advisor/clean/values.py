"""Bring any DataFrame into one form: plain names, and numbers, dates or text in each column."""

from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ml_course.advisor.clean import traps
from ml_course.advisor.clean.roles import Roles
from ml_course.advisor.findings import Finding, Findings
from ml_course.advisor.read.amounts import decimal_mark
from ml_course.advisor.read.columns import typed_text
from ml_course.advisor.read.dates import in_days
from ml_course.advisor.read.faults import few, first
from ml_course.advisor.read.lines import HEAD, MAX_COLUMNS
from ml_course.advisor.read.options import Options, Reading, find_columns
from ml_course.advisor.read.table import Cells, refusal, tidy


def flatten(table: pd.DataFrame, options: Options, asked: list[str]) -> Cells:
    """Name the columns in text and number the rows. An index of dates, or one asked for, stays."""
    for name in "sheet", "header", "encoding":
        if getattr(options, name) is not None:
            raise ValueError(f"{name}: not an option for a DataFrame.")
    flat = table.set_axis([str(name) for name in table], axis=1).reset_index(drop=True)
    flat.attrs = {}
    for level, name in enumerate(table.index.names):
        values, name = table.index.get_level_values(level), "index" if name is None else str(name)
        if name not in flat and (name in asked or values.dtype.kind == "M"):
            flat[name] = values
    if flat.shape[1] > MAX_COLUMNS:
        raise ValueError(f"{flat.shape[1]:,} columns are past the limit of {MAX_COLUMNS:,}.")
    if flat.columns.has_duplicates:
        raise ValueError(f"Two columns are named {flat.columns[flat.columns.duplicated()][0]!r}.")
    # What `read_table` was told, and what it noted, still holds.
    words = flat.loc[:, [kind.kind == "O" for kind in flat.dtypes]]
    text = [
        *find_columns(flat, options.text),
        *(n for n in table.attrs.get("text", ()) if n in words),
    ]
    notes = Findings(
        Finding(**each | {"message": each["message"].replace("`text`", "`text` in `read_table`")})
        for each in table.attrs.get("findings", ())
    )
    decimal = options.decimal or table.attrs.get("decimal")
    decimal = decimal or decimal_mark(map(str, c) for _, c in words[:HEAD].items())
    earlier = {n: Reading(*each) for n, each in table.attrs.get("readings", {}).items()}
    options = options._replace(text=text, decimal=decimal)
    return Cells(flat.rename_axis("row"), options, notes=notes, readings=earlier)


def convert(
    cells: Cells, roles: Roles, declared: bool, findings: Findings
) -> tuple[pd.DataFrame, dict[str, Reading]]:
    """Read text as numbers, dates or times where that is what it holds. Durations become days.

    If the user `declared` that the target holds classes, it stays as typed.
    """
    target, unused = roles.target, set(roles.drop) - {*roles.groups, *roles.time}
    # Of the dropped columns, text may still show a row to be a total.
    raw = cells.table.drop(columns=[n for n in unused if infer_dtype(cells.table[n]) != "string"])
    as_typed = {*roles.drop, *raw.select_dtypes("category")}
    if len(roles.groups) == 1 and roles.groups[0] not in roles.keep:  # or else they are features
        as_typed.update(roles.groups)
    if declared and raw[target].dtype.kind == "O":
        as_typed.add(target)
    as_typed -= {*roles.time, *([target] if roles.task == "regression" else [])}
    cells, as_words = replace(cells, table=raw), [target] if roles.task == "classification" else []
    table, faults, notes, readings = tidy(cells, as_typed, as_words)
    typed = raw.loc[table.index, roles.groups].apply(typed_text)
    if merged := {name for name in typed if typed[name].nunique() > table[name].nunique()}:
        table, faults, notes, readings = tidy(cells, as_typed | merged, as_words)
    table = table.drop(columns=list(unused), errors="ignore")

    broken = [fault for fault in faults if not fault.column]
    if not few(len(broken), len(table) + len(broken)):
        raise refusal("a table with so many faults", broken)
    for name in dict.fromkeys(fault.column for fault in faults):
        words = "; ".join(first([fault.words for fault in faults if fault.column == name], 10))
        findings.add("stray" if name else "broken_line", [name] if name else [], words)
    findings += [note for note in notes if note.columns[0] in table]
    for name, column in table.select_dtypes("timedelta").items():
        table[name] = in_days(column)
    for name in table.columns.difference(list(readings)):  # it came as numbers or dates
        kinds = ["a date"] if table[name].dtype.kind == "M" else ["a number", "a time"]
        earlier = cells.readings.get(name)
        readings[name] = earlier if earlier and earlier.kind in kinds else Reading(kinds[0])
    return table, readings


def blank_codes(
    table: pd.DataFrame, spared: list[str], findings: Findings
) -> tuple[pd.DataFrame, dict[str, list[float]]]:
    """Turn codes such as −999 into missing values. Also return the codes of each column."""
    table, found = table.copy(deep=False), {}
    for name, column in table.select_dtypes("number").items():
        column = table[name] = finite(column)
        if name not in spared and (codes := traps.missing_codes(column)):
            table[name], found[name] = column.mask(column.isin(codes)), codes
    for same in dict.fromkeys(map(tuple, found.values())):
        names = [name for name in found if tuple(found[name]) == same]
        findings.add("sentinel", names, " and ".join(f"{code:.15g}" for code in same))
    return table, found


def finite(column: pd.Series) -> pd.Series:
    """Return a column of any type of number as plain integers or floats."""
    column = column if column.dtype == np.int64 else column.astype(float)
    if np.isinf(column).any():
        raise ValueError(f"Column {column.name!r} contains infinity. Correct it, or `drop` it.")
    return column
