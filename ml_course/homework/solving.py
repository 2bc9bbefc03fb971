"""Run a teacher's notebook for one student's id."""

import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib

from ml_course.homework.key import Key, Questions

ID = "student_id = __id__"  # the id is only ever a value, and never a part of the code


class Code(NamedTuple):
    number: int  # of its cell
    text: str
    is_public: bool
    is_chart: bool


class Solution(NamedTuple):
    path: Path  # of the source. The code runs in its folder.
    cells: list[Code]

    def work_out(self, student_id: str) -> Questions:
        keys = []
        for _, variables in self.run(student_id):
            if isinstance(key := variables.get("key"), Key) and key not in keys:
                keys.append(key)
        if len(keys) != 1 or not keys[0].questions:
            raise ValueError(
                f"{self.path.name} needs one line key = Key(), and then its questions."
            )
        [(name, times)] = Counter(each.name for each in keys[0].declared).most_common(1)
        if times > 1:
            raise ValueError(f"{self.path.name} has more than one question named {name}.")
        return keys[0].questions

    def run(self, student_id: str, as_student: bool = False) -> Iterator[tuple[Code, Any]]:
        """Yield each cell once it has run, with the variables. A student's run has no solution."""
        matplotlib.use("agg")  # a chart must not open a window
        variables = {"__name__": "__main__", "__id__": student_id, "display": print}
        for cell in self.cells:
            is_left_out = not cell.is_public if as_student else cell.is_chart
            if is_left_out:
                continue
            try:
                quiet = warnings.catch_warnings(action="ignore")
                with chdir(self.path.parent), redirect_stdout(StringIO()), quiet:
                    exec(cell.text, variables)
            except Exception as error:
                if not cell.is_chart:  # a chart may show answers that are still blank
                    who = (
                        "without the solution cells" if as_student else f"for the id {student_id!r}"
                    )
                    raise ValueError(
                        f"Cell {cell.number} of {self.path.name} fails {who}. "
                        f"{type(error).__name__}: {error}"
                    ) from error
            yield cell, variables
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")


def key_or_failure(solution: Solution, student_id: str) -> Questions | str:
    """One id for which the solution fails must not stop the rest of the class."""
    try:
        return solution.work_out(student_id)
    except ValueError as error:
        return str(error)
