"""The stamp in a lesson's metadata: which version it is, and which cells the course wrote.

    format      of the stamp itself
    release     of the course that built the lesson
    version     changes whenever the text of a cell does
    cells       each cell's id, and a fingerprint of its text
    exercises   the id of each exercise's cell, and the exercise's name

Lessons of format 1 carry no stamp. `format_1.json` holds the stamps that they would have had.
"""

import json
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

FORMAT = 2
KEY = "course"
CHECK = re.compile(r"""^check\(\s*["'](\w+)["']""", re.MULTILINE)

type Stamp = dict[str, Any]


def fingerprint(text: str) -> str:
    lines = "\n".join(text.strip().splitlines())  # editors differ in their line ends
    return sha256(lines.encode(errors="backslashreplace")).hexdigest()[:12]


def exercise_of(cell: Any) -> str | None:
    """Return the name of the exercise that a cell checks."""
    found = CHECK.search(cell.source) if cell.cell_type == "code" else None
    return found[1] if found else None


def make_stamp(cells: list[Any], release: str) -> Stamp:
    return {
        "format": FORMAT,
        "release": release,
        "version": fingerprint(json.dumps([(cell.cell_type, cell.source) for cell in cells])),
        "cells": {cell.id: fingerprint(cell.source) for cell in cells},
        "exercises": {cell.id: name for cell in cells if (name := exercise_of(cell))},
    }


def make_metadata(cells: list[Any], release: str) -> dict[str, Any]:
    """Return all the metadata of a notebook that we hand out."""
    return {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        KEY: make_stamp(cells, release),
    }


def stamp_of(notebook: Any, file_name: str, current: Stamp) -> Stamp:
    """Return the stamp of a learner's notebook.

    Without one it is of format 1, or an editor has dropped its metadata. Its text tells which.
    """
    if KEY in notebook.metadata:
        return notebook.metadata[KEY]
    best, _ = nearest_stamp(texts_of(notebook), file_name, current)
    return {**best, "version": "unknown"}


def texts_of(notebook: Any) -> set[str]:
    return {fingerprint(cell.source) for cell in notebook.cells}


def nearest_stamp(texts: set[str], file_name: str, current: Stamp) -> tuple[Stamp, int]:
    """Return the version of a lesson that has most of these cells' texts, and how many it has."""
    candidates = [_format_1().get(file_name, current), current]
    shared = [(stamp, len(texts.intersection(stamp["cells"].values()))) for stamp in candidates]
    return max(shared, key=lambda each: each[1])


@cache
def _format_1() -> dict[str, Stamp]:
    return json.loads(Path(__file__).with_name("format_1.json").read_bytes())
