"""Tell which cells of a learner's copy began as which cells of the course."""

import re
from typing import Any

from ml_course.classroom.stamps import Stamp, exercise_of, fingerprint

CLUES = [["id", "text"], ["text"], ["id", "exercise"], ["exercise"], ["id"]]  # the surest first


def find_origins(cells: list[Any], stamp: Stamp) -> list[str | None]:
    """For each cell, return the id of the course's cell that it began as. None if it was added.

    Some editors drop or change ids, so a cell is also known by its text, or by its exercise.
    """
    unclaimed = {
        cell_id: {"id": cell_id, "text": text, "exercise": stamp["exercises"].get(cell_id, "")}
        for cell_id, text in stamp["cells"].items()
    }
    own = [
        {"id": cell.get("id"), "text": fingerprint(cell.source), "exercise": answered(cell, stamp)}
        for cell in cells
    ]
    found: list[str | None] = [None] * len(cells)
    for clues in CLUES:
        ids_agree = [
            origin == each["id"] for origin, each in zip(found, own, strict=True) if origin
        ]
        if clues == ["id"] and sum(ids_agree) < len(ids_agree) / 2:
            break  # these ids are another version's
        for k in range(len(cells)):
            alike = [c for c in unclaimed.values() if all(own[k][n] == c[n] for n in clues)]
            if alike and not found[k]:
                found[k] = unclaimed.pop(alike[0]["id"])["id"]
    return found


def answered(cell: Any, stamp: Stamp) -> str | None:
    """Return the lesson's exercise that this cell checks, or whose function it defines."""
    defined = re.findall(r"(?m)^def (\w+)", cell.source) if cell.cell_type == "code" else []
    names = [exercise_of(cell), *defined]
    return next((name for name in names if name in stamp["exercises"].values()), None)
