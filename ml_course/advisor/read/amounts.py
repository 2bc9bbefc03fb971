"""Read numbers as people write them: with separators, a currency or a percent sign."""

import re
from collections.abc import Iterable

import numpy as np

from ml_course.advisor.read.dates import UnclearCell

CURRENCY = re.compile(r"[$€£¥₹]|\b(?:USD|EUR|GBP|CHF)\b")
NUMBERS = {
    decimal: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)"  # plain, or in threes
        rf"(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}
SHAPE = str.maketrans("23456789", "11111111")  # only a zero can make a number ill-formed


def is_number(cell: str) -> bool:
    bare = _bare(cell)
    return bool(NUMBERS["."].fullmatch(bare) or NUMBERS[","].fullmatch(bare))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return the mark that most cells prove, such as "," for 1,5; None if no cell proves one."""
    votes = {".": 0, ",": 0}
    for cell in cells:
        if "." in cell or "," in cell:
            bare = _bare(cell)
            fits = [mark for mark in votes if NUMBERS[mark].fullmatch(bare)]
            if len(fits) == 1 or (fits and cell.lstrip("-( ")[0] in "$£"):
                votes[fits[0]] += 1
                if votes[fits[0]] > 100:
                    break
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def read_amounts(cells: list[str], decimal: str | None) -> np.ndarray:
    """Convert cells that hold no line break.

    $2,345.67 and $9,876.54 have one shape, $1,111.11. A long column has few shapes, so each is
    checked once, and then the column is converted as one text.
    """
    if not cells:
        return np.empty(0)
    mark = decimal_mark(cells[:200]) or decimal or decimal_mark(cells)
    text, signs = "\n".join(cells), set()
    shapes = text.translate(SHAPE).split("\n")
    distinct = dict.fromkeys(shapes)
    for shape in distinct:
        bare = _bare(shape)
        signs.update(CURRENCY.findall(shape))
        if not NUMBERS[mark or "."].fullmatch(bare):
            cause = "is not a number like the others. Correct it, or delete its line."
        elif len(signs) > 1:
            cause = "is in another currency than the cells above it."
        elif not mark and ("." in bare or "," in bare):
            cause = 'may be thousands or a decimal. Set `decimal` to "." or ",".'
        else:
            continue
        raise UnclearCell(cells[shapes.index(shape)], cause)
    for sign in signs:
        text = text.replace(sign, "")
    plain = dict.fromkeys(" '’.,%)") | {"(": "-", "−": "-", mark or ".": "."}
    values = np.array(text.translate(str.maketrans(plain)).split("\n"), dtype=float)
    if not any(shape[-1] == "%" for shape in distinct):
        return values
    for cell, value in zip(cells, values.tolist(), strict=True):
        if value and cell[-1] != "%":
            raise UnclearCell(cell, "has no % sign, though other cells have one. Correct it.")
    return values / 100


def _bare(cell: str) -> str:
    """Take off currency and percent signs. Accountants write −5 as (5)."""
    cell = CURRENCY.sub("", cell).replace("−", "-").strip(" %")
    return "-" + cell[1:-1].strip() if cell[:1] + cell[-1:] == "()" else cell.replace("- ", "-", 1)
