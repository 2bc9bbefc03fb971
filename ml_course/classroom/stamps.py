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

Stamp = dict[str, Any]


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


@cache
def format_1() -> dict[str, Stamp]:
    return json.loads(Path(__file__).with_name("format_1.json").read_bytes())


def stamp_of(notebook: Any, file_name: str, current: Stamp) -> Stamp:
    """Return the stamp of a learner's notebook.

    Without one it is of format 1, or an editor has dropped its metadata. Its text tells which.
    """
    if KEY in notebook.metadata:
        return notebook.metadata[KEY]
    texts = {fingerprint(cell.source) for cell in notebook.cells}
    candidates = [format_1().get(file_name, current), current]
    best = max(candidates, key=lambda stamp: len(texts.intersection(stamp["cells"].values())))
    return {**best, "version": "unknown"}
