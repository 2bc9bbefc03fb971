"""Execute lesson sources into notebooks: `python run.py build [--check] [NUMBER ...]`."""

import argparse
import sys
import tomllib
from pathlib import Path
from typing import Any

import jupytext
import nbformat
import zmq
from nbclient import NotebookClient
from traitlets.config import Config

from ml_course.classroom.saving import drop_live_labs
from ml_course.classroom.stamps import KEY, make_metadata, make_stamp
from ml_course.homework.making import students_version
from ml_course.homework.source import Source

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
SOURCES = sorted((NOTEBOOKS / "source").glob("*.py"))
SHEETS = sorted((NOTEBOOKS / "source/homework").glob("*.py"))
LESSONS = [source for source in SOURCES if source.name[:2].isdigit()]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
CLAIM = "claim"  # the tag of a cell that proves what the prose says. Students do not get it.
NOTEBOOK, SITE = "notebook", "site"  # the tags of cells that appear only there
RELEASE = PYPROJECT["project"]["version"]


def notebook_of(source: Path) -> Path:
    """A sheet's source gives the teacher's notebook, and that gives the students' version."""
    return NOTEBOOKS / ("solutions" if source in SHEETS else "") / f"{source.stem}.ipynb"


def sheet_of(source: Path) -> Path:
    return NOTEBOOKS / "homework" / f"{source.stem}.ipynb"


def students_sheet(source: Path) -> Any:
    teacher = Source(notebook_of(source))
    return students_version(teacher, teacher.solution.work_out("anyone"))


def is_task(exercise: str) -> bool:
    """A task needs scikit-learn, and so its judge stands in a lesson's `task.py`."""
    tasks = (ROOT / "helpers/lessons").glob("*/task.py")
    return any(f"\ndef {exercise}(" in path.read_text("utf-8") for path in tasks)


def for_students(cells: list[Any], where: str = NOTEBOOK) -> list[Any]:
    left_out = {CLAIM, NOTEBOOK, SITE} - {where}
    return [cell for cell in cells if left_out.isdisjoint(cell.metadata.get("tags", []))]


def execute(source: Path, first: str = "") -> Any:
    """Return the lesson with its outputs. The code `first` runs before its cells."""
    notebook = jupytext.read(source, fmt="py:percent")
    notebook.cells.insert(0, nbformat.v4.new_code_cell(first))
    private = Config(
        {"KernelManager": {"transport_encryption": "auto"}} if zmq.has("curve") else {}
    )
    client = NotebookClient(notebook, kernel_name="python3", coalesce_streams=True, config=private)
    client.execute(cwd=ROOT)
    del notebook.cells[0]
    return notebook


def build(source: Path) -> None:
    notebook = execute(source)
    drop_live_labs(notebook)
    notebook.cells = for_students(notebook.cells)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code, start=1):  # or the claims would leave gaps in the numbers
        for part in [cell, *cell.outputs]:
            if "execution_count" in part:
                part["execution_count"] = count
    for place, cell in enumerate(notebook.cells):
        cell.id, cell.metadata = f"{source.stem[:2]}-{place}", nbformat.from_dict({})
    notebook.metadata = nbformat.from_dict(make_metadata(notebook.cells, RELEASE))
    nbformat.write(notebook, notebook_of(source))
    if source in SHEETS:
        nbformat.write(students_sheet(source), sheet_of(source))


def is_current(source: Path) -> bool:
    def text(notebook: Any) -> list[tuple[str, str]]:
        return [(cell.cell_type, cell.source) for cell in for_students(notebook.cells)]

    if not notebook_of(source).exists():
        return False
    built = nbformat.read(notebook_of(source), 4)
    stamped = built.metadata.get(KEY) == make_stamp(built.cells, RELEASE)
    if not stamped or text(built) != text(jupytext.read(source)):
        return False
    return source not in SHEETS or nbformat.read(sheet_of(source), 4) == students_sheet(source)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "numbers", nargs="*", default=[""], help="as in 02, or 2 for a sheet; default: all"
    )
    parser.add_argument(
        "--check", action="store_true", help="only compare the cells' text and the stamp"
    )
    options = parser.parse_args()
    chosen = [each for each in SOURCES + SHEETS if each.name.startswith(tuple(options.numbers))]
    if not chosen:
        parser.error(f"no lesson starts with {' or '.join(options.numbers)}")
    if options.check:
        stale = [source for source in chosen if not is_current(source)]
        for source in stale:
            print(f"{source.stem} differs from its source. Run: python run.py build")
        return int(bool(stale))
    for source in chosen:
        build(source)
        print(f"Built {source.stem}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
