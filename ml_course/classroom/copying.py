"""Give a learner the lessons that their folder lacks."""

import os
from pathlib import Path

from ml_course.classroom.writing import write_whole

PACKAGE = Path(__file__).parents[1]  # a wheel has the notebooks inside it, a checkout beside it
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
NO_LESSONS = "There are no lessons in {}. `ml-course copy` puts them there."


def notebooks() -> list[Path]:
    """Return the lessons and the glossary."""
    return sorted(NOTEBOOKS.glob("*.ipynb"))


def lessons() -> list[Path]:
    return [notebook for notebook in notebooks() if notebook.name[:2].isdigit()]


def sheets() -> list[Path]:
    return sorted(NOTEBOOKS.glob("homework/*.ipynb"))


def copies_in(folder: Path) -> dict[Path, Path]:
    """Return where each notebook belongs in a learner's folder, and the course's own file."""
    return {folder / each.relative_to(NOTEBOOKS): each for each in [*notebooks(), *sheets()]}


def require_lessons(folder: Path) -> None:
    if not any(os.path.isfile(folder / lesson.name) for lesson in lessons()):
        raise ValueError(NO_LESSONS.format(folder))


def copy_lessons(folder: Path) -> list[Path]:
    """Copy each missing notebook, and return the new files."""
    missing = {path: ours for path, ours in copies_in(folder).items() if not os.path.lexists(path)}
    try:
        for path, ours in missing.items():
            if not os.path.lexists(path.parent):
                path.parent.mkdir(parents=True, exist_ok=True)
            if path.parent == folder or path.parent.is_dir():  # a file may be named "homework"
                write_whole(path, ours.read_bytes(), replace=False)
    except OSError as error:
        raise ValueError(
            f"Cannot copy the lessons to {folder}: {error.strerror}. Name a writable folder."
        ) from None
    return [path for path in missing if path.exists()]
