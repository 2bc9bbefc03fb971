"""From a file or a DataFrame to a table of numbers, dates and categories, and what was amiss."""

import re
import warnings
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from io import BytesIO
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ml_course.advisor.findings import Findings
from ml_course.advisor.read.amounts import check_thousands, decimal_mark
from ml_course.advisor.read.columns import EXACT, OR_TEXT, Converted, convert_columns
from ml_course.advisor.read.faults import Fault, first
from ml_course.advisor.read.files import file_lines
from ml_course.advisor.read.header import name_columns
from ml_course.advisor.read.lines import Layout, find_layout
from ml_course.advisor.read.options import Options, Reading, checked, find_columns
from ml_course.advisor.read.totals import summary_rows

NOT_PLAIN = re.compile(r"[^-+\d.,eE ]| 0\d\d")  # what no plain number holds
TOTALS = "looks like a row of totals or averages"


@dataclass
class Cells:
    """A table whose text is still as typed. Its index numbers the lines, or the rows."""

    table: pd.DataFrame
    options: Options
    broken: list[Fault] = field(default_factory=list)
    notes: Findings = field(default_factory=Findings)
    readings: dict[str, Reading] = field(default_factory=dict)  # of what `read_table` converted
    empty: list[int] = field(default_factory=list)  # rows that `table` leaves out
    dots_assumed: bool = False  # a dot counts as the decimal mark, and the user has not said so


def read_table(
    path: str | PathLike[str],
    decimal: str | None = None,
    dayfirst: bool | None = None,
    text: Collection[str] = (),
    sheet: str | None = None,
    *,
    header: bool | None = None,
    encoding: str | None = None,
    yearfirst: bool | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Return the file's table with numbers, dates and categories told apart.

    One ValueError names all that cannot be read with certainty. `decimal` ("." or ",") settles
    1,234, and `dayfirst` or `yearfirst` settle 21/02/03. The columns in `text` stay as typed.
    `header=False` is for a file with no names, and `encoding` for one whose letters come out wrong.
    """
    options |= {"decimal": decimal, "dayfirst": dayfirst, "text": text, "sheet": sheet}
    options |= {"header": header, "encoding": encoding, "yearfirst": yearfirst}
    cells = load(path, checked(options))
    table, faults, notes, readings = tidy(cells)
    if faults:
        raise refusal(Path(path).name, faults)
    table.attrs = {"text": list(cells.options.text), "findings": list(map(asdict, notes))}
    table.attrs["readings"] = {name: list(each) for name, each in readings.items()}
    table.attrs["decimal"] = cells.options.decimal
    return table.reset_index(drop=True)


def refusal(name: str, faults: list[Fault]) -> ValueError:
    words = ";\n".join(first([fault.words for fault in sorted(faults, key=lambda f: f.row)], 200))
    advice = f" {OR_TEXT}" * any(fault.column or TOTALS in fault.words for fault in faults)
    return ValueError(f"Cannot read {name}: {words}. Correct or delete what is named.{advice}")


def load(
    path: str | PathLike[str], options: Options, as_typed: Collection[str] | None = ()
) -> Cells:
    """Cut a file into cells. Plain numbers are converted, but not in `text` or in `as_typed`.

    With None for `as_typed`, all cells stay as typed.
    """
    path = Path(path).expanduser()
    try:
        layout = find_layout(*file_lines(path, options), options.header)
        names = name_columns(layout.header)
        if not layout.rows and not layout.broken:
            raise ValueError("there are no rows under the header.")
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError as error:
        raise ValueError(f"Cannot read {path.name}: {error}") from None
    if not layout.rows:
        raise refusal(path.name, layout.broken)
    declared = options.decimal
    options = options._replace(
        text=find_columns(names, options.text),
        decimal=options.decimal or decimal_mark(zip_longest(*layout.head, fillvalue="")),
        decimal_dots=layout.separator == "," and options.decimal != ",",
    )
    mark = "." if options.decimal_dots else options.decimal
    as_typed = names if as_typed is None else find_columns(names, as_typed)
    table = _split(layout, names, mark, {*options.text, *as_typed})
    nameless = [name for name, own in zip(names, layout.header, strict=True) if not own.strip()]
    table = table.drop(columns=[name for name in nameless if table[name].isna().all()])
    cells = Cells(table, options, layout.broken, empty=layout.empty)
    cells.dots_assumed = options.decimal_dots and not declared
    if layout.added_a_name:
        cells.notes.add("short_header", names[:1])
    return cells


def _split(layout: Layout, names: list[str], mark: str | None, as_typed: set[str]) -> pd.DataFrame:
    """pandas converts the columns of plain numbers. Any that it may have changed are read again."""
    header = layout.separator.join("x" * len(names))  # so that pandas expects all columns
    text = "".join([header, "\n", *layout.rows.values()]).encode()

    def read(columns: list[str], **how: Any) -> pd.DataFrame:
        how |= {"sep": layout.separator, "skipinitialspace": True, "index_col": False, "header": 0}
        how |= {"names": names, "usecols": columns, "keep_default_na": False, "na_values": [""]}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(BytesIO(text), **how)

    def is_plain(values: np.ndarray) -> bool:
        if values.dtype == float:  # with no known mark, 1.234 may have been a thousand
            return bool(mark) and not (np.abs(values) >= EXACT).any()
        return values.dtype == np.int64

    cells = zip(names, zip_longest(*layout.head, fillvalue=""), strict=False)
    words = as_typed | {name for name, head in cells if NOT_PLAIN.search(" ".join(["", *head]))}
    table = read(names, decimal=mark or ".", dtype=dict.fromkeys(words, object))
    if again := [name for name in names if name not in words and not is_plain(table[name].values)]:
        table[again] = read(again, dtype=object)
    return table.set_axis(pd.Index(list(layout.rows), name="line"))


def tidy(cells: Cells, as_typed: Collection[str] = (), as_words: Collection[str] = ()) -> Converted:
    """Return the table without its rows of totals, all faults, and notes on how it was read."""
    raw, text = cells.table, cells.options.text
    as_typed = {*text, *as_typed}
    table, strays, notes, readings = convert_columns(raw, cells.options, as_typed, as_words)
    wordy = {name for name in raw if table[name].dtype.kind == "O"} | {s.column for s in strays}
    labels = raw[[name for name in raw if name in wordy and name not in text]]
    totals = raw.index[summary_rows(labels, table.select_dtypes(["integer", "floating"]))]
    if len(totals):
        rest = raw.drop(totals)
        table, strays, notes, readings = convert_columns(rest, cells.options, as_typed, as_words)
    if cells.dots_assumed:
        for _, column in table.select_dtypes(float).items():
            check_thousands(column)
    notes += [note for note in cells.notes if note not in notes]
    summaries = [Fault(row, f"{raw.index.name} {row} {TOTALS}") for row in totals]
    return Converted(table, [*cells.broken, *summaries, *strays], notes, readings)
