"""The grades as a CSV file."""

import csv
from io import StringIO
from typing import Any

from helpers.checking import RIGHT
from ml_course.homework.grading import Grade, Results
from ml_course.spreadsheet import as_bytes, as_text

FIRST, LAST = ["id", "sheet", "total", "out of"], ["file", "note"]
CELL_LIMIT = 30_000  # Excel holds 32,767 characters in a cell
CUT = " [The rest is in the notebook.]"


def grades_as_csv(results: Results) -> bytes:
    """Files without a grade come last. Their total is empty, so that no one takes it for a 0."""
    rows = [_row(grade) for grade in results.grades]
    for file, progress in results.lessons:
        right = list(progress.results.values()).count(RIGHT)
        note = f"Self-reported: {right} of {len(progress.results)} exercises are right."
        rows.append({"sheet": progress.lesson, "file": file, "note": note})
    rows += [{"file": file, "note": f"Not graded. {why}"} for file, why in results.refused]
    middle = dict.fromkeys(name for row in rows for name in row if name not in FIRST + LAST)
    out = StringIO()
    writer = csv.DictWriter(out, [*FIRST, *middle, *LAST])
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return as_bytes(out.getvalue())


def _row(grade: Grade) -> dict[str, Any]:
    row = dict(zip(FIRST, [grade.student_id, grade.sheet, grade.total, grade.out_of], strict=True))
    row |= {f"{question.name} points": grade.points(question) for question in grade.scored}
    for question in grade.written:
        rubric = (f"[{points:g}] {words}" for words, points in question.rubric.items())
        row[f"{question.name} text"] = grade.answers[question.name] or ""
        row[f"{question.name} rubric"] = "\n".join(rubric)
        row[f"{question.name} points"] = ""  # for the teacher to fill in
    return row | {"file": "\n".join(grade.files), "note": " ".join(grade.notes)}


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return f"{value:g}"
    text = as_text(value[:CELL_LIMIT])
    return text if max(len(value), len(text)) <= CELL_LIMIT else text[:CELL_LIMIT] + CUT
