"""Find the row that names the columns, among the first rows of a file."""

from collections import Counter
from itertools import pairwise, takewhile
from statistics import mode

from ml_course.advisor.read.amounts import is_number
from ml_course.advisor.read.cells import is_gap
from ml_course.advisor.read.dates import DATE
from ml_course.advisor.read.faults import few

DATA, UNKNOWN, NAMES = range(3)  # what a row looks like
NO_HEADER = (
    "line {} looks like data, not like names. If the file has no header, set header=False "
    "(--no-header). If that line is the header, set header=True (--header)."
)


def find_header(head: dict[int, list[str]], declared: bool | None) -> tuple[int, list[str]]:
    """Return the header's line and its cells. With no header, the line before the first row."""
    lines, rows = list(head), list(head.values())
    width = mode([len(row) for row in rows if len(row) > 1])
    if declared is False:
        titles = takewhile(lambda line: _is_title(head, line), lines)
        return max(titles, default=0), [""] * width

    # The header is the first row that spans the table. Titles and notes above it do not.
    filled = [{k for k, cell in enumerate(row) if cell.strip()} for row in rows]
    counts = Counter(k for row in filled for k in row)
    used = sorted(k for k, count in counts.items() if count > len(rows) / 3)
    spans = [len(row.intersection(used[1:] or used)) for row in filled]  # the first may be nameless
    wide = [k for k, span in enumerate(spans) if span >= 0.75 * max(spans)]
    at = wide[0]
    for before, k in pairwise(wide):  # a narrow table may be no wider than its title
        if any(map(is_number, rows[k])) or _evidence(rows[k], rows[k + 1 :]) != NAMES:
            break
        at = k if lines[k] > lines[before] + 1 else at

    evidence = _evidence(rows[at], rows[at + 1 :])
    above = at and (evidence == DATA or (evidence == UNKNOWN and lines[at] - 1 in head))
    if above and len(filled[at - 1]) > 1 and len(rows[at - 1]) >= width - 1:  # it lacks some names
        at, evidence = at - 1, _evidence(rows[at - 1], rows[at:])
    if evidence == DATA and not declared:
        raise ValueError(NO_HEADER.format(lines[at]))
    return lines[at], rows[at]


def _is_title(head: dict[int, list[str]], line: int) -> bool:
    """It has one cell. Or it fills one, with words, and has a gap under it."""
    words = list(filter(None, head[line]))
    set_off = len(words) == 1 and not is_number(words[0]) and line + 1 not in head
    return len(head[line]) == 1 or set_off


def lacks_first_name(header: list[str], below: list[list[str]]) -> bool:
    """R gives its row labels no name. But a cell such as 000 shows a number cut at a comma."""
    longer = [row for row in below if len(row) == len(header) + 1 and row[-1].strip()]
    cut = any(cell.isdigit() and cell[0] == "0" != cell for row in longer for cell in row[1:])
    return len({row[0] for row in longer} - {""}) == len(longer) > len(below) / 2 and not cut


def _evidence(row: list[str], below: list[list[str]]) -> int:
    """Names differ in kind from the cells under them. Data is like them, or recurs there."""
    if row == [str(k) for k in range(len(row))] or row == ["", *map(str, range(len(row) - 1))]:
        return NAMES  # as pandas numbers its columns
    years = alike = repeated = apart = 0
    others = [other for other in below if other != row]
    for k, cell in enumerate(map(str.strip, row)):
        column = [
            word for other in others if len(other) > k and not is_gap(word := other[k].strip())
        ]
        if not column or is_gap(cell):
            continue
        own, kinds = _kind(cell), Counter(map(_kind, column))
        if cell in column:
            repeated += 1
        elif own == "year" and kinds["year"] < len(column) / 2:
            years += 1  # it may still be a number like the others
        elif own != "word" and kinds[own] + kinds["year"] * (own == "number"):
            alike += 1
        elif few(kinds["word"], len(column)):
            return NAMES
        else:
            apart += len(set(column)) < len(column) / 2  # a column of categories, without this one
    if years > alike + repeated and (years > 1 or _kind(row[0]) == "word"):
        return NAMES
    if alike or years or repeated > len(row) / 2:
        return DATA
    return NAMES if apart > len(row) / 2 else UNKNOWN


def _kind(cell: str) -> str:
    if len(cell) == 4 and "1800" <= cell <= "2100" and cell.isdigit():
        return "year"
    return "number" if is_number(cell) else "date" if DATE.fullmatch(cell) else "word"


def name_columns(header: list[str]) -> list[str]:
    names = [" ".join(name.split()) or f"column {k}" for k, name in enumerate(header, 1)]
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"the header has {name!r} {count} times. Rename all but one.")
    return names
