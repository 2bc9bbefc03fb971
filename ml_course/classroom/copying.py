"""Give a learner the lessons that their folder lacks."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory


def lessons() -> list[Path]:
    """Return the course's notebooks. A wheel has them in the package, a checkout beside it."""
    package = Path(__file__).parents[1]
    folder = package if (package / "notebooks").is_dir() else package.parent
    return sorted((folder / "notebooks").glob("[0-9][0-9]_*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Copy each missing lesson whole or not at all, and return the new files."""
    missing = [lesson for lesson in lessons() if not os.path.lexists(folder / lesson.name)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in missing:
            with TemporaryDirectory(dir=folder, prefix=".copying-") as scratch:
                draft = Path(scratch, lesson.name)
                draft.write_bytes(lesson.read_bytes())
                if not os.path.lexists(folder / lesson.name):
                    draft.rename(folder / lesson.name)
    except OSError as error:
        raise ValueError(
            f"Cannot copy the lessons to {folder}: {error.strerror}. Name a writable folder."
        ) from None
    return [folder / lesson.name for lesson in missing]
