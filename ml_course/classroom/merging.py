"""Carry a learner's work from their copy of a lesson into its new version.

The stamp tells the course's cells from the learner's. Each cell of theirs goes to one place:

    an answer                                  in place of the same exercise's stub
    an answer to an exercise that is gone      at the end, as text
    an edit of a cell that is still the same   in place of that cell
    an edit of a cell that has changed         as text, where an added cell would go
    an added cell                              after the cell that it followed or, if that one has
                                               changed, before the next one that has not
"""

import re
from collections import defaultdict
from copy import deepcopy
from typing import Any, NamedTuple
from uuid import uuid4

from nbformat.v4 import new_code_cell, new_markdown_cell

from ml_course.classroom.imports import lost_imports
from ml_course.classroom.stamps import KEY, Stamp, exercise_of, fingerprint

# A learner's code may need a name that the new lesson lacks. With this tag, Run All goes on.
MAY_FAIL = "raises-exception"
GONE = "**Your answer to `{}`.** That exercise is no longer in this lesson."
CHANGED = "**Your version of a cell that the course has since changed.**"


class Merged(NamedTuple):
    notebook: Any
    answers: int
    others: int  # cells that the learner added or edited


def merge(old: Any, stamp: Stamp, new: Any) -> Merged:
    """Return the new lesson with the learner's work in it. `stamp` is that of `old`."""
    cells, new_stamp = list(new.cells), new.metadata[KEY]
    places = defaultdict(list)  # where each of the course's cells now stands
    for k, cell in enumerate(cells):
        places[_identity(cell.id, new_stamp)].append(k)
    gone = set(stamp["exercises"].values()) - set(new_stamp["exercises"].values())

    gaps: list[list[Any]] = [[] for _ in range(len(cells) + 1)]  # gaps[k] comes before cells[k]
    waiting: list[Any] = []  # for the next cell that is still there
    gap, ending, answers, others = gaps[0], [], 0, 0
    written = [cell for cell in old.cells if cell.source.strip() or cell.get("attachments")]
    for cell, origin in zip(written, origins(written, stamp), strict=True):
        spots = places[_identity(origin, stamp)] if origin else []
        place = spots.pop(0) if spots else None
        if place is not None:
            gaps[place] += waiting
            waiting.clear()
            gap = gaps[place + 1]
        elif origin:
            gap = waiting
        if origin and stamp["cells"][origin] == fingerprint(cell.source):
            continue  # the learner left it as it was

        exercise = stamp["exercises"].get(origin) or exercise_of(cell)
        answers, others = answers + bool(exercise), others + (not exercise)
        if exercise in gone:
            ending.append(_as_text(cell, GONE.format(exercise)))
        elif place is not None and cell.cell_type == cells[place].cell_type:
            cells[place] = _carried(cell, cells[place].id)
        elif origin and place is None:
            gap.append(_as_text(cell, CHANGED))
        else:
            gap.append(_carried(cell))

    notebook = deepcopy(new)
    notebook.metadata.update({**old.metadata, KEY: new_stamp})  # their choice of kernel stays
    notebook.cells = [each for k, cell in enumerate(cells) for each in (*gaps[k], cell)]
    notebook.cells += [*gaps[-1], *waiting, *ending]
    _restore_imports(old.cells, notebook.cells)
    return Merged(notebook, answers, others)


def origins(cells: list[Any], stamp: Stamp) -> list[str | None]:
    """For each cell, return the id of the course's cell that it began as. None if it was added.

    Some editors drop or change ids, so a cell is also known by its text, or by its exercise.
    """
    found: list[str | None] = [None] * len(cells)
    unclaimed = {
        cell_id: {"id": cell_id, "text": text, "exercise": stamp["exercises"].get(cell_id, "")}
        for cell_id, text in stamp["cells"].items()
    }
    for clues in ["id", "text"], ["text"], ["id", "exercise"], ["id"], ["exercise"]:  # surest first
        for k, cell in enumerate(cells):
            own = {
                "id": cell.get("id"),
                "text": fingerprint(cell.source),
                "exercise": exercise_of(cell),
            }
            alike = [each for each in unclaimed.values() if all(own[c] == each[c] for c in clues)]
            if alike and not found[k]:
                found[k] = unclaimed.pop(alike[0]["id"])["id"]
    return found


def _identity(cell_id: str, stamp: Stamp) -> str:
    """From one version to the next an exercise is known by its name, any other cell by its text."""
    return stamp["exercises"].get(cell_id) or stamp["cells"][cell_id]


def _carried(cell: Any, cell_id: str | None = None) -> Any:
    cell = deepcopy(cell)
    cell.id = cell_id or uuid4().hex[:8]
    if cell.cell_type == "code":
        cell.metadata.tags = list(dict.fromkeys([*cell.metadata.get("tags", []), MAY_FAIL]))
    return cell


def _as_text(cell: Any, heading: str) -> Any:
    text = cell.source
    if cell.cell_type != "markdown":
        fence = max(["``", *re.findall("`+", text)], key=len) + "`"  # nothing in it can close this
        text = f"{fence}python\n{text}\n{fence}"
    note = new_markdown_cell(f"{heading}\n\n{text}")
    if cell.get("attachments"):
        note.attachments = cell.attachments
    return note


def _restore_imports(old_cells: list[Any], cells: list[Any]) -> None:
    """Put the imports that the learner's code would now lack in a cell just before that code."""
    theirs = [cell for cell in cells if MAY_FAIL in cell.metadata.get("tags", [])]
    code = "\n".join(cell.source for cell in theirs)
    if theirs and (lost := lost_imports(old_cells, cells, code)):
        cells.insert(cells.index(theirs[0]), _carried(new_code_cell("\n".join(lost))))
