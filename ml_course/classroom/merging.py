"""Carry a learner's work from their copy of a lesson into its new version.

The stamp tells the course's cells from the learner's. Each cell of theirs goes to one place:

    an answer                                  in place of the same exercise's stub. If that has
                                               changed, its new text follows.
    an answer to an exercise that is gone      at the end, as text
    an edit of a cell that is still the same   in place of that cell
    an edit of a cell that has changed         as text, where an added cell would go
    an added cell                              after the course's cell above it, or else before the
                                               one below it; if both are gone, at the end

Code that has lost its surroundings goes to the end because there it can spoil no later cell.
"""

import re
from collections import defaultdict
from copy import deepcopy
from difflib import get_close_matches
from typing import Any, NamedTuple
from uuid import uuid4

from nbformat.v4 import new_code_cell, new_markdown_cell

from ml_course.classroom.imports import lost_imports
from ml_course.classroom.origins import answered, find_origins
from ml_course.classroom.stamps import KEY, Stamp, fingerprint

# A learner's code may need a name that the new lesson lacks. With this tag, Run All goes on.
MAY_FAIL = "raises-exception"
GONE = "**Your answer to `{}`.** That exercise is no longer in this lesson."
CHANGED = "**Your version of a cell that the course has since changed.**"
COMPARE = "**The course has changed the cell of `{}`.** Compare your answer with its new text."
MOVED = "**Your cells from “{}”.** The lesson has changed where they stood."


class Merged(NamedTuple):
    notebook: Any
    answers: int
    others: int  # cells that the learner added or edited
    changed: list[str]  # exercises that they answered, and whose cell the course has changed


class Layout:
    """The new lesson's cells, and the gaps around them that the learner's cells go into."""

    def __init__(self, cells: list[Any]) -> None:
        self.cells = list(cells)
        self.gaps: list[list[Any]] = [[] for _ in range(len(cells) + 1)]  # k is before cells[k]
        self.ending: dict[str, list[Any]] = defaultdict(list)  # by their old heading
        self.loose: list[Any] = []  # cells that followed one that is gone
        self.gap, self.heading = self.gaps[0], "the start"

    def pass_by(self, place: int | None) -> None:
        """Move on to one of the course's cells, which now stands at this place or is gone."""
        if self.loose:
            (self.ending[self.heading] if place is None else self.gaps[place]).extend(self.loose)
        self.loose = []
        self.gap = self.loose if place is None else self.gaps[place + 1]

    def finish(self) -> list[Any]:
        self.pass_by(None)
        cells = [each for k, cell in enumerate(self.cells) for each in (*self.gaps[k], cell)]
        cells += self.gaps[-1]
        for heading, moved in self.ending.items():
            cells += [new_markdown_cell(MOVED.format(heading)), *moved]
        return cells


def merge(old: Any, stamp: Stamp, new: Any) -> Merged:
    """Return the new lesson with the learner's work in it. `stamp` is that of `old`."""
    layout, new_stamp = Layout(new.cells), new.metadata[KEY]
    unclaimed = defaultdict(list)  # where each of the course's cells now stands
    for k, cell in enumerate(new.cells):
        unclaimed[_identity(cell.id, new_stamp)].append(k)
    retired, changed, answers, others = [], [], set(), 0

    written = [cell for cell in old.cells if cell.source.strip() or cell.get("attachments")]
    for cell, origin in zip(written, find_origins(written, stamp), strict=True):
        same = unclaimed[_identity(origin, stamp)] if origin else []
        place = same.pop(0) if same else None
        if origin:
            layout.pass_by(_revised(cell, new.cells) if place is None else place)
            layout.heading = _last_heading(cell) or layout.heading
            if stamp["cells"][origin] == fingerprint(cell.source):
                continue  # the learner left it as it was

        if exercise := stamp["exercises"].get(origin) or answered(cell, stamp):
            answers.add(exercise)
        else:
            others += 1
        if exercise and exercise not in new_stamp["exercises"].values():
            retired.append(_as_text(cell, GONE.format(exercise)))
        elif place is not None and cell.cell_type == new.cells[place].cell_type:
            layout.cells[place] = _carried(cell, new.cells[place].id)
            stub = new.cells[place]
            if exercise and stamp["cells"][origin] != fingerprint(stub.source):
                layout.gap.append(_as_text(stub, COMPARE.format(exercise)))
                changed.append(exercise)
        elif origin and place is None and not exercise:
            layout.gap.append(_as_text(cell, CHANGED))
        else:
            layout.gap.append(_carried(cell))

    cells = layout.finish()
    absent = [new.cells[k] for key in stamp["cells"].values() for k in unclaimed[key]]
    merged_in = [cell for cell in absent if _is_inside(cell, cells)]
    cells = [cell for cell in cells if cell not in merged_in]

    notebook = deepcopy(new)
    notebook.metadata.update({**old.metadata, KEY: new_stamp})  # their choice of kernel stays
    notebook.cells = _with_imports(cells, old.cells) + retired
    return Merged(notebook, len(answers), others, changed)


def _identity(cell_id: str, stamp: Stamp) -> str:
    """From one version to the next an exercise is known by its name, any other cell by its text."""
    return stamp["exercises"].get(cell_id) or stamp["cells"][cell_id]


def _revised(cell: Any, cells: list[Any]) -> int | None:
    """Return the place of the cell that has most of this one's words, if there is one."""
    places = {
        tuple(c.source.split()): k for k, c in enumerate(cells) if c.cell_type == cell.cell_type
    }
    close = get_close_matches(tuple(cell.source.split()), places, n=1, cutoff=0.5)
    return places[tuple(close[0])] if close else None


def _last_heading(cell: Any) -> str:
    headings = re.findall(r"(?m)^#+ (.*\S)", cell.source) if cell.cell_type == "markdown" else []
    return headings[-1] if headings else ""


def _is_theirs(cell: Any) -> bool:
    return MAY_FAIL in cell.metadata.get("tags", [])


def _is_inside(cell: Any, cells: list[Any]) -> bool:
    """Has the learner joined this cell to one of theirs? Then it must not run a second time."""
    return any(f"\n{cell.source}\n" in f"\n{each.source}\n" for each in filter(_is_theirs, cells))


def _carried(cell: Any, cell_id: str | None = None) -> Any:
    cell = deepcopy(cell)
    cell.id = cell_id or uuid4().hex[:8]
    if cell.cell_type == "code" and not _is_theirs(cell):
        cell.metadata.tags = [*cell.metadata.get("tags", []), MAY_FAIL]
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


def _with_imports(cells: list[Any], old_cells: list[Any]) -> list[Any]:
    """Put a cell of imports before each cell of the learner's that would now lack them."""
    result = []
    for cell, lost in zip(cells, lost_imports(old_cells, cells, _is_theirs), strict=True):
        result += [_carried(new_code_cell("\n".join(lost))), cell] if lost else [cell]
    return result
