"""Tell a quoted cell that holds line breaks from a lone quote that swallows rows."""

import csv
import re
from functools import cache

from ml_course.advisor.read.amounts import is_number


def cell_pattern(separator: str) -> str:
    """A cell is bare, or in quotes, or it begins with a word in quotes."""
    rest = f"[^{separator}]*+"
    bare, quoted = f'[^" {separator}]{rest}', '"(?:[^"]++|"")*+"'
    if separator == " ":
        return f" *+(?:{bare}|{quoted})"
    return f'(?>{bare}| *+(?:{bare}|"[^"{separator}\\n]++"(?!"){rest}|{quoted} *+|))'


@cache
def _record_pattern(separator: str) -> re.Pattern[str]:
    cell = cell_pattern(separator)
    return re.compile(rf"(?:{cell}[{separator}])*+(?:{cell})?\s*")


def read_record(lines: list[str], line: int, separator: str) -> tuple[list[str] | None, int]:
    """Return the cells that begin in this line, and how many lines they take. None for a slip."""
    rest = map(lines.__getitem__, range(line - 1, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
    cells = next(reader)
    taken = lines[line - 1 : line - 1 + reader.line_num]
    well_formed = _record_pattern(separator).fullmatch("".join(taken))
    if not well_formed or _are_rows([text.split(separator) for text in taken], len(cells)):
        return None, 1
    return cells, len(taken)


def _are_rows(lines: list[list[str]], width: int) -> bool:
    """Lines that are rows have the full width each, and their numbers in the same places."""
    whole = [cells for cells in lines if "".join(cells).strip()]
    rows = whole[1:] if whole and len(whole[0]) > width else whole  # the cell may hold a separator
    if len(rows) < 2 or any(len(cells) != width for cells in rows):
        return False
    columns = zip(*rows, strict=True)
    numeric = [{is_number(c) for c in cells if c.strip() and '"' not in c} for cells in columns]
    beyond_chance = rows == whole and width + len(rows) > 4  # even with no numbers to go by
    return {True, False} not in numeric and ({True} in numeric or beyond_chance)
