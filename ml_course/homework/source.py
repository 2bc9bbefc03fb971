"""A sheet's source: a teacher's notebook with the questions, the solution and the known mistakes.

The first line of a cell says who it is for.

    # SOLUTION          students do not get it
    # CHART             it only shows something, so grading skips it
    # SOLUTION CHART    both
    student_id = ...    each student gets a cell for their own id in its place
"""

import ast
import json
import re
from pathlib import Path
from typing import Any

from ml_course.classroom.recognizing import open_notebook
from ml_course.classroom.stamps import fingerprint
from ml_course.homework.last_cell import STORED
from ml_course.homework.solving import ID, Code, Solution

SOLUTION = re.compile(r"\W*(SOLUTION\b|(?i:solution( chart)?)\W*?(\n|$))")
CHART = re.compile(r"\s*# *(SOLUTION )?CHART *\n", re.IGNORECASE)
ID_CELL = re.compile(r"""\s*(#.*\n\s*)*student_id *= *(["'])[^"'\n]*\2 *(#.*)?\s*""")
MAGIC = re.compile(
    r"(?m)^( *)(?:%time +(.*)|(?:%%?|!)[a-z].*)"
)  # such as %matplotlib, which is not Python


class Source:
    def __init__(self, path: Path) -> None:
        """Read the notebook. None of it runs until its solution is asked for answers."""
        try:
            self.cells = open_notebook(path).cells
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        self.public = [cell for cell in self.cells if not SOLUTION.match(cell.source)]
        self.title = title_of(self.public)
        if len(self.public) == len(self.cells) or any(STORED in c.source for c in self.cells):
            raise ValueError(
                f"{path} is not a teacher's source. That has cells which begin with # SOLUTION, "
                "and no last cell that stores answers."
            )
        if not self.title:
            raise ValueError(f"{path} needs a title: a text cell with a line like # Homework 4.")
        if sum(map(is_id_cell, self.public)) != 1:
            raise ValueError(f'{path} needs one cell that holds only: student_id = "anything"')
        texts = [cell.source.strip() for cell in self.public if not is_id_cell(cell)]
        self.version = fingerprint(json.dumps([text for text in texts if text]))
        code = [
            Code(
                number,
                text=ID if is_id_cell(cell) else _as_python(cell.source),
                is_public=not SOLUTION.match(cell.source),
                is_chart=bool(CHART.match(cell.source)),
            )
            for number, cell in enumerate(self.cells, start=1)
            if cell.cell_type == "code"
        ]
        self.solution = Solution(path.absolute(), code)


def _as_python(code: str) -> str:
    """Leave out a cell's magics and shell commands, if it has any."""
    try:
        ast.parse(code)
    except SyntaxError:
        return MAGIC.sub(lambda found: found[1] + (found[2] or "pass"), code)
    return code


def is_id_cell(cell: Any) -> bool:
    return cell.cell_type == "code" and bool(ID_CELL.fullmatch(cell.source))


def title_of(cells: list[Any]) -> str:
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    heading = re.search(r"(?m)^#+ (.*)", text)
    return heading[1].strip() if heading else ""
