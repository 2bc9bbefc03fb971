"""Run a teacher's solution for one student's id."""

import sys
import warnings
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib

from ml_course.homework.key import Key, Questions


class Solution(NamedTuple):
    path: Path  # of the source. The code runs in its folder.
    cells: list[tuple[int, str | None]]  # each one's number and code; None is the cell of the id

    def work_out(self, student_id: str) -> Questions:
        """The id is only ever a variable's value, and never a part of the code."""
        matplotlib.use("agg")  # a chart must not open a window
        variables: dict[str, Any] = {"__name__": "__main__", "display": print}
        quiet = warnings.catch_warnings(action="ignore")
        with chdir(self.path.parent), redirect_stdout(StringIO()), quiet:
            for number, code in self.cells:
                try:
                    if code is None:
                        variables["student_id"] = student_id
                    else:
                        exec(code, variables)
                except Exception as error:
                    raise ValueError(
                        f"Cell {number} of {self.path.name} fails for the id {student_id!r}. "
                        f"{type(error).__name__}: {error}"
                    ) from error
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        key = variables.get("key")
        if not isinstance(key, Key) or not key.questions:
            raise ValueError(f"{self.path.name} declares no question. It needs: key = Key()")
        return key.questions


def key_or_failure(solution: Solution, student_id: str) -> Questions | str:
    """One id for which the solution fails must not stop the rest of the class."""
    try:
        return solution.work_out(student_id)
    except ValueError as error:
        return str(error)
