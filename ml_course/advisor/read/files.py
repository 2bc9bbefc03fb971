"""Read a table from a CSV, TSV or xlsx file as people save them: find the header and the rows."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Collection
from io import BytesIO, StringIO
from itertools import islice, zip_longest
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
import pandas as pd
from bs4 import UnicodeDammit
from python_calamine import CalamineError

from ml_course.advisor.read.amounts import decimal_mark, is_number
from ml_course.advisor.read.cells import tidy

MAX_BYTES = 200_000_000  # of the file, and of a workbook once it is unpacked
MAX_COLUMNS = 1000
HEAD = 200  # lines in which to look for the header
NOT_PLAIN = re.compile(r"[^-+\d.,eE\s]")  # what no plain number holds
TOTAL = re.compile(r"(?i)(grand |sub-?)?totals?\b.*|(sum|summe|gesamt|mean|average|avg|median):?")


def read_table(
    path: str | PathLike[str],
    decimal: str | None = None,
    dayfirst: bool | None = None,
    text: Collection[str] = (),
    sheet: str | None = None,
) -> pd.DataFrame:
    """Return the file's table with numbers, dates and categories told apart.

    What cannot be read with certainty raises a ValueError that names the line. `decimal` ("." or
    ",") and `dayfirst` settle 1,234 and 01/02/2024. The columns in `text` may stay text.
    """
    path = Path(path).expanduser()
    try:
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
        _check_size(path.stat().st_size)
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            header, body = _workbook(path, sheet)
        else:
            header, body, decimal = _delimited(path, decimal)
        table = tidy(_name_columns(header, body), decimal, dayfirst, text, place="line")
        _check_header(table, body.index[0] - 1)
        _check_totals(table)
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, csv.Error, BadZipFile, CalamineError) as error:
        raise ValueError(f"Cannot read {path.name}: {str(error).strip()}") from None
    return table.reset_index(drop=True)


def _delimited(path: Path, decimal: str | None) -> tuple[list[str], pd.DataFrame, str | None]:
    """Return the header, the cells below it indexed by line, and the decimal mark if it shows."""
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise ValueError("it is not text. Save it as CSV (UTF-8) or xlsx.")
    lines = list(islice(StringIO(text[:1_000_000], newline=""), HEAD))
    heads = {
        mark: list(csv.reader(lines, delimiter=mark, skipinitialspace=True)) for mark in "\t;|,"
    }
    separator = max(heads, key=lambda mark: _regularity(heads[mark]))
    head = heads[separator]
    at = _find_header(head)
    decimal = decimal or decimal_mark(cell for row in head[at + 1 :] for cell in row)
    # pandas converts the plain numbers, unless 1.234 may be a thousand. `tidy` gets the rest.
    columns = enumerate(zip_longest(*head[at + 1 : at + 20], fillvalue=""))
    wordy = [
        k for k, cells in columns if any(cells) and all(map(NOT_PLAIN.search, filter(None, cells)))
    ]
    kinds = dict.fromkeys(wordy, object) if decimal or separator == "," else object
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        body = pd.read_csv(
            BytesIO(decoded.markup),
            encoding=decoded.original_encoding,
            encoding_errors="replace",
            sep=separator,
            skiprows=at + 1,
            names=range(max(map(len, head))),
            decimal=decimal or ".",
            dtype=kinds,
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    return head[at], body.set_axis(range(at + 2, at + 2 + len(body))), decimal


def _workbook(path: Path, sheet: str | None) -> tuple[list[str], pd.DataFrame]:
    with ZipFile(path) as archive:
        _check_size(sum(part.file_size for part in archive.infolist()))
    options: dict[str, Any] = {"header": None, "keep_default_na": False, "na_values": [""]}
    sheets = pd.read_excel(path, None, engine="calamine", dtype=object, **options)
    names = [sheet] if sheet else [name for name, grid in sheets.items() if min(grid.shape) > 1]
    if len(names) != 1 or names[0] not in sheets:
        raise ValueError(f"name the sheet with the table, one of {list(sheets)}, in `sheet`.")
    grid = sheets[names[0]]
    head = grid[:HEAD].map(lambda cell: "" if pd.isna(cell) else str(cell)).to_numpy().tolist()
    at = _find_header(head)
    return head[at], grid[at + 1 :].set_axis(range(at + 2, len(grid) + 1)).infer_objects()


def _regularity(rows: list[list[str]]) -> int:
    """How many rows have the most usual number of cells, if that is more than one?"""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _find_header(head: list[list[str]]) -> int:
    """The header is the first row that spans the table. Titles and notes above it do not."""
    if max(map(len, head), default=0) > MAX_COLUMNS:
        raise ValueError(f"it has more than the limit of {MAX_COLUMNS:,} columns.")
    filled = [{k for k, cell in enumerate(row) if cell.strip()} for row in head]
    counts = Counter(k for row in filled for k in row)
    used = sorted(k for k, count in counts.items() if count > sum(map(bool, filled)) / 3)
    if len(used) < 2:
        raise ValueError("it holds no table with commas, semicolons or tabs between its columns.")
    spans = [len(row.intersection(used[1:])) for row in filled]  # the first may have no name
    return next(k for k, span in enumerate(spans) if span >= 0.75 * max(spans))


def _name_columns(header: list[str], body: pd.DataFrame) -> pd.DataFrame:
    """Drop empty or ruled rows, nameless empty columns and the notes under the table."""
    numbers = body.select_dtypes("number").notna().to_numpy().sum(1)
    filled = _filled(body[numbers < 2])  # two numbers make a real row
    counts = pd.Series(numbers, body.index)
    counts[numbers < 2] = filled.to_numpy().sum(1)
    lines = counts.index[counts > 0]
    while len(lines) and counts[lines[-1]] == 1:
        [cell] = body.loc[lines[-1], filled.loc[lines[-1]]]
        if not re.search(r"^#|: |\w \w+ \w", str(cell)):
            break
        lines = lines[:-1]
    if not len(lines):
        raise ValueError("there are no rows under the header.")
    if len(lines) < len(body):
        body = body.loc[lines]
    names = {}
    for k in body:
        if name := " ".join(header[k].split()) if k < len(header) else "":
            names[k] = name
        elif (used := _filled(body[[k]])[k]).any():
            if k >= len(header):
                raise ValueError(f"line {used.idxmax()} has more cells than the header has names.")
            names[k] = f"column {k + 1}"
    for name, count in Counter(names.values()).items():
        if count > 1:
            raise ValueError(f"the header has {name!r} {count} times. Is it really the header?")
    return body[list(names)].rename(columns=names)


def _filled(cells: pd.DataFrame) -> pd.DataFrame:
    """Mark the cells that hold more than spaces or a ruled line."""
    filled = cells.notna()
    for k, column in cells.select_dtypes(exclude="number").items():
        blanks = [c for c in column.unique() if isinstance(c, str) and not c.strip(" \t\xa0-=")]
        if blanks:
            filled[k] &= ~column.isin(blanks)
    return filled


def _check_header(table: pd.DataFrame, line: int) -> None:
    names = list(table.select_dtypes("number"))
    numbered = sum(map(is_number, names))
    if numbered > 0.8 * len(names) and names != [str(k) for k in range(len(names))]:
        raise ValueError(f"line {line} holds numbers, not names. Add a header above it.")


def _check_totals(table: pd.DataFrame) -> None:
    """Refuse a row that sums up the others: as one more example it would spoil every fit."""
    numbers, found = table.select_dtypes("number").to_numpy(float), []

    def share_of_sums(place: int, others: np.ndarray) -> float:
        own = numbers[place]
        rest = others.sum(0, where=~np.isnan(others)) - own
        sums = np.isclose(rest, own, rtol=1e-4, atol=0) & (np.abs(own) > 2)
        return sums.sum() / max(1, np.sum(~np.isnan(own)))

    last = len(table) - 1
    if len(table) > 5:
        found += [place for place in (last, 0) if share_of_sums(place, numbers) > 0.5]
    for _, column in table.select_dtypes(exclude=["number", "datetime"]).items():
        for word in filter(TOTAL.fullmatch, map(str, pd.unique(np.asarray(column)))):
            place = (column == word).argmax()  # the word alone is no proof: it can be a category
            if place == last or share_of_sums(place, numbers[: place + 1]):
                found.append(place)
    if found:
        raise ValueError(f"line {table.index[found[0]]} looks like a row of totals. Delete it.")


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{size / 1e6:,.0f} MB is past the limit of {MAX_BYTES / 1e6:.0f} MB.")
