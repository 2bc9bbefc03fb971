"""Account for every line of a text: as a title, the header, a row, a note, or a broken line."""

import csv
import re
from collections import Counter
from statistics import mode
from typing import NamedTuple

from ml_course.advisor.read.amounts import is_number
from ml_course.advisor.read.faults import Fault
from ml_course.advisor.read.header import find_header

MAX_COLUMNS = 1000
HEAD = 200  # rows that show the layout
BLANK = " \t\xa0-="  # a row of nothing else is empty, or ruled
NOTE = re.compile(r"(?!.*[,;|\t]\d)(#|\*|```|.*: |.*[^\W\d] [^\W\d]+ \w)")


class Layout(NamedTuple):
    separator: str
    header: list[str]
    head: list[list[str]]  # the first rows under it
    rows: dict[int, str]  # the text of each sound row, by its line
    broken: list[Fault]
    header_was_short: bool


def find_layout(lines: list[str], has_header: bool | None) -> Layout:
    csv.field_size_limit(2**31 - 1)
    separator = _separator(lines)
    head = _head(lines, separator)
    if max(map(len, head.values())) > MAX_COLUMNS:
        raise ValueError(f"it has more than the limit of {MAX_COLUMNS:,} columns.")
    start, header = find_header(head, has_header)
    below = [cells for line, cells in head.items() if line > start]
    rows, causes = _rows(lines, start, separator, header, below)
    while rows and _is_note(next(reversed(rows.values())), separator):
        causes.pop(rows.popitem()[0], None)
    broken = [
        Fault(line, f"line {line} {cause}")
        for line, cause in causes.items()
        if not rows.pop(line).startswith("# ")  # a comment
    ]
    return Layout(
        separator, header, below, rows, broken, header != head.get(start, header) and any(header)
    )


def _rows(
    lines: list[str], start: int, separator: str, header: list[str], head: list[list[str]]
) -> tuple[dict[int, str], dict[int, str]]:
    """Return the text of each row under line `start`, and what is wrong with the broken ones."""
    named = max((k for k, name in enumerate(header, 1) if name.strip()), default=len(header))
    widths = Counter(len(row) for row in head if len(row) >= named and not any(row[len(header) :]))
    width = max(widths, key=widths.__getitem__, default=named)  # all rows may end in empty cells
    shape = re.escape(separator).join(_cell(separator) * (k < len(header)) for k in range(width))
    is_ordinary = re.compile(rf"(?=\W*+\w){shape}\n?").fullmatch

    again = lines[start - 1] if any(header) else None  # joined files repeat their header
    end = start + _record(lines, start, separator)[1] if again else start + 1
    rows, causes = dict(enumerate(lines[end - 1 :], end)), {}
    odd = [line for line, text in rows.items() if text == again or not is_ordinary(text)]
    for line in filter(rows.__contains__, odd):
        cells, length = _record(lines, line, separator)
        rows[line] += "".join(map(rows.pop, range(line + 1, line + length)))
        if cells is None:
            causes[line] = "opens a quote that does not close at the end of its cell"
        elif not "".join(cells).strip(BLANK) or rows[line] == again:
            del rows[line]
        elif any(cells[len(header) :]) or len(cells) not in (width, named if cells[-1] else width):
            size = "fewer" if len(cells) < width else "more"
            causes[line] = f"has {size} cells than the table has columns"
    return rows, causes


def _cell(separator: str) -> str:
    """Return the pattern of a cell that stands in quotes, or does not begin with one."""
    quoted, bare = '"(?:[^"]++|"")*+"', f'[^" {separator}][^{separator}]*+'
    return (
        f" *+(?:{bare}|{quoted})" if separator == " " else f"(?>{bare}| *+(?:{bare}|{quoted} *+|))"
    )


def _record(lines: list[str], line: int, separator: str) -> tuple[list[str] | None, int]:
    """Return the cells that begin in this line, and how many lines they take.

    A quoted cell may hold line breaks. But a quote that ends inside a cell, or that swallows whole
    rows, is a slip: then there are no cells.
    """
    rest = map(lines.__getitem__, range(line - 1, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
    cells = next(reader)
    taken, cell = lines[line - 1 : line - 1 + reader.line_num], _cell(separator)
    if not re.fullmatch(rf"(?:{cell}[{separator}])*+(?:{cell})?\s*", "".join(taken)):
        return None, 1
    if len(taken) > 1:  # rows have their numbers in the same places
        own, *later = ([is_number(c.strip('"\n')) for c in t.split(separator)] for t in taken)
        if len(own) == len(cells) and any(own) and own in later:
            return None, 1
    return cells, len(taken)


def _is_note(text: str, separator: str) -> bool:
    """Is it a single cell of prose, as may stand under a table?"""
    cells = list(filter(str.strip, next(csv.reader([text], delimiter=separator))))
    return len(cells) == 1 and bool(NOTE.match(cells[0]))


def _separator(lines: list[str]) -> str:
    """Choose among those that cut most lines alike. The comma, also a decimal mark, is last."""
    alike = {separator: _lines_alike(lines, separator) for separator in "\t;|,"}
    most = max(map(len, alike.values()))
    if most < len(_lines_alike(lines, " ")) / 3:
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
        cells, length = _record(lines, line, separator)
        if cells and "".join(cells).strip(BLANK):
            head[line] = cells
        line += length
    return head
