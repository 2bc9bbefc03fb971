"""Decide whether a column of text holds numbers, dates or categories, and convert it."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from ml_course.advisor.read.amounts import decimal_mark, is_number, read_amounts
from ml_course.advisor.read.dates import UnclearCell, looks_like_date, read_dates

MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"}
NO_NUMBER = {"-", "--", "–", "—", ".", "n.a.", "none", "missing", "unknown"}  # or categories
OR_TEXT = "If the column is text, list it in `text` (when diagnosing, in `keep` or `drop`)."
NEARLY_NUMBER = re.compile(
    r"(?:[<>~≤≥$€£¥₹] ?|[A-Za-z]{1,3}[$. ] ?)?-?\d[\d., ]*"
    r"(?:[^\d\W_A-JLN-Z]|[-°]|[ck]?m[23]| ?[^\d-]{2,8})?"
)


def tidy(
    table: pd.DataFrame,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    text: Collection[str] = (),
    place: str = "row",
) -> pd.DataFrame:
    """Convert every column that is not yet numbers or dates. Those in `text` may stay text."""
    raw = table.select_dtypes(exclude=["number", "datetime", "datetimetz", "timedelta"])
    coded = {name: _distinct(column) for name, column in raw.items()}
    decimal = decimal or decimal_mark(
        str(cell) for _, cells in coded.values() for cell in cells[:200]
    )
    columns = {}
    for name, column in table.items():
        if name in coded:
            codes, spelled = coded[name]
            cells = _trim(spelled)
            counts = np.bincount(codes + 1, minlength=len(cells) + 1)[1:]
            try:
                values = _convert(cells, counts, decimal, dayfirst)
            except UnclearCell as unclear:
                cell, cause = unclear.args
                if str(name).casefold() not in {each.casefold() for each in text}:
                    line = table.index[np.argmax(codes == cells.tolist().index(cell))]
                    where = f"{place} {line}, column {name!r}"
                    raise ValueError(f"{where}: {cell!r} {cause} {OR_TEXT}") from None
                values = _categories(cells, counts)
            values = values.reindex(range(len(cells))).array
            column = pd.Series(values.take(codes, allow_fill=True), table.index, copy=False)
        whole = column.dtype == float and _all_whole(column.to_numpy())
        columns[name] = column.astype("int64") if whole else column
    return pd.DataFrame(columns, copy=False)


def _distinct(column: pd.Series) -> tuple[np.ndarray, list[Any]]:
    try:
        codes, cells = pd.factorize(np.asarray(column, dtype=object))
    except TypeError:
        raise ValueError(f"Column {column.name!r} holds lists or the like. `drop` it.") from None
    return codes, cells.tolist()


def _all_whole(values: np.ndarray) -> bool:
    return bool((values == values.round()).all() and (np.abs(values) < 2**53).all())


def _trim(cells: list[Any]) -> np.ndarray:
    """Numbers that a workbook typed stay numbers. All else becomes text with single spaces."""
    kinds = set(map(type, cells))
    if kinds != {str} or _has_stray_space(" ".join(cells)):  # most columns are spared the loop
        typed = {kind for kind in kinds - {bool} if issubclass(kind, int | float | np.number)}
        cells = [cell if type(cell) in typed else " ".join(str(cell).split()) for cell in cells]
    return np.array(cells, dtype=object)


def _has_stray_space(text: str) -> bool:
    return "  " in f" {text} " or not text.isprintable()


def _among(cells: np.ndarray, words: set[str]) -> np.ndarray:
    """Mark the cells that are one of these words, in any letter case."""
    folded = map(str.casefold, map(str, cells))
    return np.fromiter(map(words.__contains__, folded), bool, len(cells))


def _convert(
    cells: np.ndarray, counts: np.ndarray, decimal: str | None, dayfirst: bool | None
) -> pd.Series:
    """Convert a column's distinct cells, going by what most of them are."""
    filled = ~_among(cells, MISSING | NO_NUMBER)
    sample = np.flatnonzero(filled)[:: 1 + filled.sum() // 500]

    def mostly(test: Any) -> bool:
        hits = np.array([bool(test(str(cell))) for cell in cells[sample]], dtype=bool)
        return bool(
            counts[sample][hits].sum() >= counts[sample].sum() / 2 > 0
            or hits.sum() > 0.7 * len(hits) > 5
        )

    if mostly(is_number) or (not len(sample) and _among(cells, MISSING).all()):
        values = _numbers(cells[filled], decimal)
    elif mostly(looks_like_date):
        values = read_dates(cells[filled], dayfirst)
    elif len(sample) > 10 and mostly(NEARLY_NUMBER.fullmatch):
        values = _numbers(cells[filled], decimal)  # refuses, and names a cell
    else:
        return _categories(cells, counts)
    return pd.Series(values, index=np.flatnonzero(filled))


def _numbers(cells: np.ndarray, decimal: str | None) -> np.ndarray:
    written = np.array([type(cell) is str for cell in cells.tolist()], dtype=bool)
    values = np.empty(len(cells))
    values[~written] = cells[~written]
    values[written] = read_amounts(cells[written].tolist(), decimal)
    return values


def _categories(cells: np.ndarray, counts: np.ndarray) -> pd.Series:
    """Spellings that differ only in case become the most frequent of them."""
    words = np.array(list(map(str, cells.tolist())), dtype=object)
    codes, folded = pd.factorize(np.array(list(map(str.casefold, words)), dtype=object))
    if len(folded) < len(words):
        tally = pd.Series(counts).groupby([codes, words], sort=False).transform("sum")
        words = words[tally.groupby(codes).idxmax()][codes]
    words[_among(folded, MISSING)[codes]] = np.nan
    return pd.Series(words.tolist())
