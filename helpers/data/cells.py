"""Decide whether a column of text holds numbers, dates or categories, and convert it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
import pandas as pd

from helpers.data.dates import Doubt, looks_like_date, read_dates

MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"}
NO_NUMBER = {"-", "--", "–", "—", ".", "n.a.", "none", "missing", "unknown"}  # or categories
OR_TEXT = "If the column is text, list it in `text` (when diagnosing, in `keep` or `drop`)."
CURRENCY = re.compile(r"[$€£¥₹]|\b(?:USD|EUR|GBP|CHF)\b")
NUMBERS = {
    decimal: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)"  # plain, or in threes
        rf"(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}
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
            cells = np.array([_trim(cell) for cell in spelled], dtype=object)
            counts = np.bincount(codes + 1, minlength=len(cells) + 1)[1:]
            try:
                values = _convert(cells, counts, decimal, dayfirst)
            except Doubt as doubt:
                cell, cause = doubt.args
                if str(name).casefold() not in {each.casefold() for each in text}:
                    line = table.index[np.argmax(codes == cells.tolist().index(cell))]
                    where = f"{place} {line}, column {name!r}"
                    raise ValueError(f"{where}: {cell!r} {cause} {OR_TEXT}") from None
                values = _categories(cells, counts)
            column = values.reindex(codes).set_axis(table.index)
        whole = column.dtype == float and _all_whole(column.to_numpy())
        columns[name] = column.astype("int64") if whole else column
    return pd.DataFrame(columns, copy=False)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return the mark that most cells prove, such as "," for 1,5; None if no cell proves one."""
    votes = {".": 0, ",": 0}
    for cell in cells:
        if "." in cell or "," in cell:
            fits = [mark for mark in votes if NUMBERS[mark].fullmatch(_bare(cell))]
            if len(fits) == 1 or (fits and cell.lstrip("-( ")[0] in "$£"):
                votes[fits[0]] += 1
                if votes[fits[0]] > 100:
                    break
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(_bare(cell)) for pattern in NUMBERS.values())


def _distinct(column: pd.Series) -> tuple[np.ndarray, Any]:
    try:
        return pd.factorize(column)
    except TypeError:
        raise ValueError(f"Column {column.name!r} holds lists or the like. `drop` it.") from None


def _all_whole(values: np.ndarray) -> bool:
    return bool((values == values.round()).all() and (np.abs(values) < 2**53).all())


def _trim(cell: Any) -> Any:
    """Numbers that a workbook typed stay numbers. All else becomes text with single spaces."""
    if isinstance(cell, int | float | np.number) and not isinstance(cell, bool):
        return cell
    cell = " ".join(str(cell).split())
    return "" if cell.casefold() in MISSING else cell


def _bare(cell: str) -> str:
    """Take off currency and percent signs. Accountants write −5 as (5)."""
    cell = CURRENCY.sub("", cell).replace("−", "-").strip(" %")
    return "-" + cell[1:-1].strip() if cell[:1] + cell[-1:] == "()" else cell.replace("- ", "-", 1)


def _convert(
    cells: np.ndarray, counts: np.ndarray, decimal: str | None, dayfirst: bool | None
) -> pd.Series:
    """Convert a column's distinct cells, going by what most of them are."""
    filled = np.array(
        [cell != "" and str(cell).casefold() not in NO_NUMBER for cell in cells], bool
    )
    sample = np.flatnonzero(filled)[:: 1 + filled.sum() // 500]

    def mostly(test: Any) -> bool:
        hits = np.array([bool(test(str(cell))) for cell in cells[sample]], dtype=bool)
        return bool(
            counts[sample][hits].sum() >= counts[sample].sum() / 2 > 0
            or hits.sum() > 0.7 * len(hits) > 5
        )

    if mostly(is_number) or (not len(sample) and (cells == "").all()):
        values = _numbers(cells[filled], decimal)
    elif mostly(looks_like_date):
        values = read_dates(cells[filled], dayfirst)
    elif len(sample) > 10 and mostly(NEARLY_NUMBER.fullmatch):
        values = _numbers(cells[filled], decimal)  # refuses, and names a cell
    else:
        return _categories(cells, counts)
    return pd.Series(values, index=np.flatnonzero(filled))


def _numbers(cells: np.ndarray, decimal: str | None) -> np.ndarray:
    written = [cell for cell in cells if isinstance(cell, str)]
    mark = decimal_mark(written[:200]) or decimal or decimal_mark(written)
    pattern, signs = NUMBERS[mark or "."], set()
    digits = str.maketrans(dict.fromkeys(" '’.,") | {mark or ".": "."})
    values = np.empty(len(cells))
    for k, cell in enumerate(cells):
        if not isinstance(cell, str):
            values[k] = cell
            continue
        bare = cell
        if not pattern.fullmatch(bare):
            bare = _bare(cell)
            signs.update(CURRENCY.findall(cell))
            if not pattern.fullmatch(bare):
                raise Doubt(
                    cell, "is not a number like the others. Correct it, or delete its line."
                )
            if len(signs) > 1:
                raise Doubt(cell, "is in another currency than the cells above it.")
        if not mark and ("." in bare or "," in bare):
            raise Doubt(cell, 'may be thousands or a decimal. Set `decimal` to "." or ",".')
        values[k] = float(bare.translate(digits)) / (100 if cell[-1] == "%" else 1)
    if any(cell[-1] == "%" for cell in written):
        for cell, value in zip(cells, values, strict=True):
            if isinstance(cell, str) and cell[-1] != "%" and value:
                raise Doubt(cell, "has no % sign, though other cells have one. Correct it.")
    return values


def _categories(cells: np.ndarray, counts: np.ndarray) -> pd.Series:
    """Spellings that differ only in case become the most frequent of them."""
    words = [str(cell) for cell in cells]
    tally: Counter[str] = Counter()
    for word, count in zip(words, counts.tolist(), strict=True):
        tally[word] += count
    usual = {word.casefold(): word for word, _ in reversed(tally.most_common())}
    return pd.Series([usual[word.casefold()] or np.nan for word in words])
