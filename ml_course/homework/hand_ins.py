"""Read what a handed-in notebook has stored. It is only ever parsed, as JSON."""

import json
from typing import Any, NamedTuple

from helpers.checking import NOT_YET, RIGHT, UNTRIED
from ml_course.classroom.recognizing import exercises_in, lesson_of, read_notebook, stored_results
from ml_course.homework.last_cell import STORED
from ml_course.homework.source import title_of

ID_LIMIT = 100
RECORD_LIMIT = 10**6  # characters
NO_RESULT = "not run"
STATUSES = [RIGHT, NOT_YET, UNTRIED, NO_RESULT]


class Answers(NamedTuple):
    sheet: str
    version: str
    student_id: str  # exactly as the data were drawn from it
    answers: dict[str, Any]
    stale: bool  # other cells ran after the last one


class Progress(NamedTuple):
    lesson: str
    results: dict[str, str]  # each exercise, and one of STATUSES


def read_hand_in(data: bytes, titles: set[str]) -> list[Answers] | Progress:
    """Raise a ValueError that says why, if there is nothing to grade or to count."""
    notebook = read_notebook(data)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    last_run = max(map(_run_at, code), default=0)
    latest: dict[str, Answers] = {}  # a notebook may hold two sheets, or its last cell twice
    for cell in sorted(code, key=_run_at):
        for line in _stored_lines(cell):
            answers = _answers(line, stale=0 < _run_at(cell) < last_run)
            latest[answers.sheet] = answers
    if latest:
        return list(latest.values())
    if any(STORED in cell.source for cell in code):
        raise ValueError("Its last cell was not run, or failed. So it has stored no answers.")
    if title_of(notebook.cells) in titles:
        raise ValueError("Its last cell, which stores the answers, was deleted.")
    if lesson := lesson_of(notebook):
        results = stored_results(notebook)
        found = {name: results.get(name) for name in exercises_in(lesson)}
        return Progress(
            lesson.stem, {n: s if s in STATUSES else NO_RESULT for n, s in found.items()}
        )
    raise ValueError("It is neither a homework sheet nor a lesson.")


def _run_at(cell: Any) -> int:
    count = cell.get("execution_count")
    return count if isinstance(count, int) else 0


def _stored_lines(cell: Any) -> list[str]:
    """One print can arrive as several outputs, so they are joined first."""
    printed = "".join(
        str(out.get("text", "")) for out in cell.outputs if out.get("name") == "stdout"
    )
    return [line.removeprefix(STORED) for line in printed.split("\n") if line.startswith(STORED)]


def _answers(line: str, stale: bool) -> Answers:
    if len(line) > RECORD_LIMIT:
        raise ValueError(f"Its answers are longer than the limit of {RECORD_LIMIT:,} characters.")
    try:
        record = json.loads(line)
    except ValueError, RecursionError:
        record = None
    match record:
        case {
            "sheet": str(sheet),
            "version": str(version),
            "id": str(student_id),
            "answers": dict(given),
        }:
            plain = {n: each for n, each in given.items() if not isinstance(each, list | dict)}
        case _:
            raise ValueError("Its stored answers are damaged. The last cell must run again.")
    if not student_id.strip():
        raise ValueError("It has no student id.")
    if len(student_id) > ID_LIMIT:
        raise ValueError(f"Its student id is longer than the limit of {ID_LIMIT} characters.")
    return Answers(sheet, version, student_id, plain, stale)
