"""Grading a class: the whole command, for each hand-in, beside `nbgrader autograde`"""

import csv
import inspect
import json
import math
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat

from benchmarks.timing import SEED, row
from ml_course.classroom.copying import NOTEBOOKS, sheets
from ml_course.homework.source import Source
from tools import students

CLASS = 120  # hand-ins of each sheet
PEER_CLASS = 40  # its time for one does not depend on their number
type Handed = dict[str, tuple[Any, str]]  # for each id, the notebook and the slip in it


def command(*arguments: Any, folder: Path, packages: str = "") -> float:
    path = os.pathsep.join([f"{packages}/bin", os.environ["PATH"]])
    variables = os.environ | {"PYTHONPATH": packages, "PATH": path}
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", *arguments],
        cwd=folder,
        env=variables,
        capture_output=True,
    )
    if done.returncode:
        raise RuntimeError(done.stderr.decode())
    return time.perf_counter() - start


def agree(given: Any, right: Any) -> bool:
    return given == right if isinstance(right, str) else math.isclose(given, right, rel_tol=0.001)


def ours(handed: Handed, folder: Path) -> tuple[float, dict[str, float]]:
    with ZipFile(folder / "class.zip", "w", ZIP_DEFLATED) as archive:
        for student_id, (notebook, _) in handed.items():
            archive.writestr(f"{student_id}_sheet (1).ipynb", json.dumps(notebook))
    took = command("ml_course.cli", "grade", "class.zip", "--csv=grades.csv", folder=folder)
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return took, {each["id"]: float(each["total"]) for each in csv.DictReader(file)}


def for_nbgrader(notebook: Any, sheet: str, slip: str, points: dict[str, float]) -> Any:
    """Add the student's code, and a test for each question. Both are numpy, to spare the peer."""

    def cell(code: str, **marks: Any) -> Any:
        flags = {"schema_version": 3, "grade": False, "solution": False, "locked": False} | marks
        return nbformat.v4.new_code_cell(code, metadata={"nbgrader": flags} if marks else {})

    solver = f"SOLVERS[{sheet!r}]"
    code = [each for each in notebook["cells"] if each["cell_type"] == "code"][:-1]
    cells = [cell(each["source"]) for each in code]
    cells.append(cell(f"{inspect.getsource(students)}\nimport math\n{inspect.getsource(agree)}"))
    cells.append(cell(f"mine = {solver}(globals(), {slip!r})", solution=True, grade_id="work"))
    cells.append(cell(f"right = {solver}(globals(), '')", locked=True, grade_id="key"))
    for name, worth in points.items():
        test = f"assert agree(mine[{name!r}], right[{name!r}])"
        cells.append(cell(test, grade=True, locked=True, grade_id=name, points=worth))
    return nbformat.v4.new_notebook(cells=cells, metadata=notebook["metadata"])


def peer(
    handed: Handed, sheet: str, points: dict[str, float], folder: Path, packages: str
) -> tuple[float, Any]:
    def write(where: str, notebook: Any, slip: str) -> None:
        (folder / where / "sheet").mkdir(parents=True)
        nbformat.write(
            for_nbgrader(notebook, sheet, slip, points), folder / where / "sheet/a.ipynb"
        )

    write("source", next(iter(handed.values()))[0], "")
    command("nbgrader", "generate_assignment", "sheet", folder=folder, packages=packages)
    for student_id, (notebook, slip) in list(handed.items())[:PEER_CLASS]:
        write(f"submitted/{student_id}", notebook, slip)
    took = command("nbgrader", "autograde", "sheet", folder=folder, packages=packages)
    query = """select a.student_id, sum(g.auto_score) from grade g
        join submitted_notebook n on n.id = g.notebook_id
        join submitted_assignment a on a.id = n.assignment_id group by 1"""
    with closing(sqlite3.connect(folder / "gradebook.db")) as book:
        return took, dict(book.execute(query))


def main() -> None:
    """nbgrader is installed apart, since its extensions would change JupyterLab for the others."""
    with TemporaryDirectory() as packages:
        command("pip", "install", "nbgrader", f"--target={packages}", folder=Path(packages))
        for sheet in sheets():
            compare(sheet, packages)


def compare(sheet: Path, packages: str) -> None:
    key = Source(NOTEBOOKS / "solutions" / sheet.name).solution.work_out("anyone")
    points = {name: question.points for name, question in key.items() if not question.rubric}
    slips = ["", *students.SLIPS[sheet.stem]]
    handed, expected = {}, {}
    for k in range(CLASS):
        student_id, slip = f"s{SEED + k}", slips[k % len(slips)]
        notebook, given = students.student(sheet, student_id, slip)
        right = students.student(sheet, student_id)[1]
        handed[student_id] = notebook, slip
        expected[student_id] = sum(points[q] for q in points if agree(given[q], right[q]))
    with TemporaryDirectory() as scratch:
        before, scores = ours(handed, Path(scratch))
        theirs, their_scores = peer(handed, sheet.stem, points, Path(scratch), packages)
        after, _ = ours(handed, Path(scratch))
    hits = [sum(each[i] == expected[i] for i in each) for each in (scores, their_scores)]
    note = f"scores right: {hits[0]} of {CLASS}; the peer {hits[1]} of {PEER_CLASS}"
    row(sheet.stem, (before + after) / 2 / CLASS, theirs / PEER_CLASS, note)
