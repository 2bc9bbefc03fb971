"""Account for every line of a text: as a title, the header, a row, a note, or a broken line."""

import csv
import re
from collections import Counter
from statistics import mode
from typing import NamedTuple

from ml_course.advisor.read.faults import Fault
from ml_course.advisor.read.header import find_header, lacks_first_name
from ml_course.advisor.read.quotes import cell_pattern, read_record

MAX_COLUMNS = 1000
HEAD = 200  # rows that show the layout
PROSE = re.compile(r"(?!.*[,;|\t] ?\d).*(: |[^\W\d] [^\W\d]+ \w)")
REMARK = re.compile(r"(?i)#( |$)|\*|```|(sources?|notes?):")


class Layout(NamedTuple):
    separator: str
    header: list[str]
    added_a_name: bool  # the header was one short
    head: list[list[str]]  # the first rows under it
    rows: dict[int, str]  # the text of each sound row, by its line
    broken: list[Fault]
    empty: list[int]  # the lines that have a cell for each column, and nothing in any


def find_layout(lines: list[str], separators: str, has_header: bool | None) -> Layout:
    csv.field_size_limit(2**31 - 1)
    separator = _separator(lines, separators)
    head = _head(lines, separator)
    if max(map(len, head.values())) > MAX_COLUMNS:
        raise ValueError(f"it has more than the limit of {MAX_COLUMNS:,} columns.")
    start, header = find_header(head, has_header)
    below = [cells for line, cells in head.items() if line > start]
    if short := lacks_first_name(header, below):
        header = ["", *header]
    rows, causes, empty = _rows(lines, start, separator, header, below)
    for line in _notes(rows, separator):
        del rows[line]
        causes.pop(line, None)
    for line in causes:
        del rows[line]
    broken = [Fault(line, f"line {line} {cause}") for line, cause in causes.items()]
    return Layout(separator, header, short, below, rows, broken, empty)


def _rows(
    lines: list[str], start: int, separator: str, header: list[str], head: list[list[str]]
) -> tuple[dict[int, str], dict[int, str], list[int]]:
    """Return the text of each row under line `start`, why some are broken, and the empty ones."""
    named = max((k for k, name in enumerate(header, 1) if name.strip()), default=len(header))
    widths = Counter(len(row) for row in head if len(row) >= named and not any(row[len(header) :]))
    width = max(widths, key=widths.__getitem__, default=named)  # all rows may end in empty cells
    cell, mark, count = cell_pattern(separator), re.escape(separator), min(width, len(header))
    shape = f"{cell}(?:{mark}{cell}){{{count - 1}}}{mark * (width - count)}"
    is_ordinary = re.compile(rf"(?=\W*+\w){shape}\n?").fullmatch

    again = lines[start - 1] if any(header) else None  # joined files repeat their header
    end = start + read_record(lines, start, separator)[1] if again else start + 1
    rows, causes, empty = dict(enumerate(lines[end - 1 :], end)), {}, []
    odd = [line for line, text in rows.items() if text == again or not is_ordinary(text)]
    for line in filter(rows.__contains__, odd):
        cells, length = read_record(lines, line, separator)
        rows[line] += "".join(map(rows.pop, range(line + 1, line + length)))
        if cells is None:
            causes[line] = "opens a quote that does not close at the end of its cell"
        elif _is_empty(cells, line == end) or _is_comment(cells) or rows[line] == again:
            del rows[line]
            empty += [line] * (len(cells) == width and not any(cells))
        elif any(cells[len(header) :]) or len(cells) not in (width, named if cells[-1] else width):
            size = "fewer" if len(cells) < width else "more"
            causes[line] = f"has {size} cells than the table has columns"
    return rows, causes, empty


def _is_empty(cells: list[str], under_header: bool = True) -> bool:
    """Single dashes are values, unless they stand where units would."""
    has_values = not under_header and "-" in map(str.strip, cells)
    return not has_values and not "".join(cells).strip(" \t\xa0-=")


def _is_comment(cells: list[str]) -> bool:
    return len(cells) == 1 and bool(REMARK.match(cells[0]))


def _notes(rows: dict[int, str], separator: str) -> list[int]:
    """Return the last lines that hold one cell of prose, if they are set off from the rows."""
    notes, last = [], []
    for line, text in reversed(rows.items()):
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        words = list(filter(None, cells))
        if (
            len(words) > 1
            or text.count('"') % 2
            or not (PROSE.match(words[0]) or REMARK.match(words[0]))
        ):
            break
        last.append(line)
        if len(cells) == 1 or REMARK.match(words[0]) or line - 1 not in rows:
            notes = last.copy()
    return notes


def _separator(lines: list[str], choices: str) -> str:
    """Take the first that cuts most lines alike. Spaces are the last resort."""
    alike = {separator: _lines_alike(lines, separator) for separator in choices}
    spaced = alike.pop(" ", [])
    most = max(map(len, alike.values()))
    if most < len(spaced) / 3:
        return " "
    if not most:
        raise ValueError("it holds no table with commas, semicolons or tabs between its columns.")
    best, *others = [separator for separator in alike if len(alike[separator]) > 0.7 * most]
    for other in others:
        if alike[best][0] in alike[other][1:]:  # it cuts the header too, and the first does not
            best = other
    return best


def _lines_alike(lines: list[str], separator: str) -> list[int]:
    """Return the first lines that have the usual number of cells."""
    head = _head(lines, separator) if separator in "".join(lines[:HEAD]) else {}
    usual = mode([len(cells) for cells in head.values() if len(cells) > 1] or [0])
    return [line for line, cells in head.items() if len(cells) == usual]


def _head(lines: list[str], separator: str) -> dict[int, list[str]]:
    """Return the cells of the first rows that hold anything, by their lines."""
    head: dict[int, list[str]] = {}
    line = 1
    while line <= len(lines) and len(head) < HEAD:
        cells, length = read_record(lines, line, separator)
        if not _is_empty(cells := cells or lines[line - 1].strip().split(separator)):
            head[line] = cells
        line += length
    return head
