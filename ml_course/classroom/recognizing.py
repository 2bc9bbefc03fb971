"""Read a notebook from anywhere, and tell by its cells which lesson it is."""

from functools import cache
from pathlib import Path
from typing import Any

lazy import nbformat

from ml_course.classroom.copying import lessons
from ml_course.classroom.stamps import KEY, Stamp, nearest_stamp, texts_of

UNREADABLE = "It cannot be read: {}."
ENOUGH_CELLS = 5  # fewer may just have been pasted into a notebook of the learner's own


def read_notebook(data: bytes) -> Any:
    """Read a notebook, even one in which another editor has broken a rule of the format."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(data), 4)
        for cell in notebook.cells:
            outputs = cell.setdefault("outputs", []) if cell.cell_type == "code" else []
            if not isinstance(cell.source, str) or not all(isinstance(o, dict) for o in outputs):
                raise TypeError
    except Exception as error:  # a damaged file can go wrong in any way
        raise ValueError("It cannot be read as a notebook (.ipynb).") from error
    return notebook


def open_notebook(path: Path) -> Any:
    try:
        return read_notebook(path.read_bytes())
    except OSError as error:
        raise ValueError(UNREADABLE.format(error.strerror)) from None


def lesson_of(notebook: Any) -> Path | None:
    """Return the lesson that has most of this notebook's cells, in any of its versions."""
    texts = texts_of(notebook)
    shared = {each: nearest_stamp(texts, each.name, _stamp(each))[1] for each in lessons()}
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] >= ENOUGH_CELLS else None


def exercises_in(lesson: Path) -> list[str]:
    return list(_stamp(lesson)["exercises"].values())


def stored_results(notebook: Any) -> dict[str, str]:
    """Return the status that the last `check` of each exercise left in the outputs."""
    results = {}
    for cell in notebook.cells:
        for output in cell.outputs if cell.cell_type == "code" else []:
            match output:
                case {"metadata": {"exercise": str(name), "status": str(status)}}:
                    results[name] = status
    return results


@cache
def _stamp(lesson: Path) -> Stamp:
    return read_notebook(lesson.read_bytes()).metadata[KEY]
