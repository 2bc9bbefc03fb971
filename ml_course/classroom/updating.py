"""Bring a learner's lessons up to date. At every moment, all that they wrote is in some file."""

from pathlib import Path

import nbformat
from packaging.version import Version

from ml_course.classroom.copying import copies_in, sheets
from ml_course.classroom.merging import Merged, merge
from ml_course.classroom.origins import find_origins
from ml_course.classroom.recognizing import read_notebook
from ml_course.classroom.stamps import FORMAT, KEY, stamp_of
from ml_course.classroom.writing import keep, write_whole


class NotUpdated(Exception):
    """Says why a file was left as it is."""


def update_lessons(folder: Path) -> bool:
    """Update each lesson in the folder, and print what was done. Return whether all are current."""
    all_current = True
    for path, lesson in copies_in(folder).items():
        name = path.relative_to(folder).as_posix()
        try:
            if news := update(path, lesson):
                print(f"Updated {name}. {news}", flush=True)
            continue
        except NotUpdated as refusal:
            cause = str(refusal)
        except OSError as error:
            cause = f"{error.strerror}: {error.filename or folder}"
        print(f"Left {name} as it is. {cause}", flush=True)
        all_current = False
    if all_current:
        print(f"The lessons in {folder} are up to date.", flush=True)
    return all_current


def update(path: Path, lesson: Path) -> str:
    """Replace one file if it is out of date. Return what was kept, or nothing if it was current."""
    if not path.is_file():
        raise NotUpdated("It is not a file.")
    before = path.read_bytes()
    merged = newer_version(before, lesson)
    if not merged:
        return ""
    if lesson in sheets() and merged.answers + merged.others:
        raise NotUpdated(  # a merge would also clear the stored answers
            "You have begun this sheet, and the course now has another version of it. "
            "If your teacher sets the new one, rename this file to get it."
        )
    kept = keep(before, path)
    if path.read_bytes() != before:
        return update(path, lesson)  # an editor, or another update, has just written it
    text = nbformat.v4.writes(merged.notebook) + "\n"
    write_whole(path.resolve(), text.encode(errors="backslashreplace"), like=path)
    changed = ", ".join(merged.changed)
    return (
        f"Answers kept: {merged.answers}. Other cells of yours: {merged.others}. "
        f"{f'Read the note under your answer to {changed}. ' if changed else ''}"
        f"The old file is {kept.relative_to(path.parent)}."
    )


def newer_version(copy: bytes, lesson: Path) -> Merged | None:
    """Return the lesson with the work from a learner's copy in it, or None if that is current."""
    new = read_notebook(lesson.read_bytes())
    current = new.metadata[KEY]
    try:
        old = read_notebook(copy)
        stamp = stamp_of(old, lesson.name, current)
        if stamp["format"] > FORMAT or Version(stamp["release"]) > Version(current.release):
            raise NotUpdated("It comes from a newer release of the course. Upgrade this one.")
        if stamp["version"] == current.version:
            return None
        if not any(find_origins(old.cells, stamp | {"exercises": {}})):
            raise NotUpdated("It holds no cell of this lesson. Rename it to get the lesson.")
        return merge(old, stamp, new)
    except NotUpdated:
        raise
    except Exception as error:  # a damaged file can go wrong in any way
        raise NotUpdated(
            "It cannot be read as a notebook. Rename it to get a fresh one."
        ) from error
