"""Find the parts of a lesson's source."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import jupytext

from ml_course.classroom.stamps import exercise_of
from tools.build import LESSONS, for_students, is_task


class Exercise(NamedTuple):
    name: str
    source: object
    stub: str
    folded: str  # the cell after it

    @property
    def solution(self):
        return re.search(r"Solution</summary>\s*```python\n(.*?)```", self.folded, re.DOTALL)[1]

    @property
    def is_task(self):
        return is_task(self.name)


@cache
def student_cells(source):
    return for_students(jupytext.read(source).cells)


def text(source, kind):
    return [cell.source for cell in student_cells(source) if cell.cell_type == kind]


EXERCISES = {
    name: Exercise(name, source, cell.source, following.source)
    for source in LESSONS
    for cell, following in pairwise(student_cells(source))
    if (name := exercise_of(cell))
}
