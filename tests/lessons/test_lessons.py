"""Run each lesson's source with its claims, then drive its labs and run its cells again."""

import itertools
import re
import symtable
from collections import Counter
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from matplotlib.text import Text

from tests.lessons.reading import text
from tests.lessons.running import run, run_lesson
from tools.build import LESSONS, notebook_of


@pytest.fixture(params=LESSONS, ids=lambda source: source.stem)
def lesson(request):
    return run_lesson(request.param)


def settings_to_try(lab):
    """Every value of each control, every corner, and a few settings in between."""
    counts = [len(control.values) for control in lab.controls.values()]
    rng = np.random.default_rng(0)
    settings = {tuple(rng.integers(counts).tolist()) for _ in range(2 if lab.slow else 15)}
    for k, count in enumerate(counts):
        settings |= {(*lab.start[:k], at, *lab.start[k + 1 :]) for at in range(count)}
    return sorted(settings | set(itertools.product(*[(0, count - 1) for count in counts])))


def test_every_control_of_every_lab(lesson):
    assert len(lesson.labs) >= 2
    for lab in lesson.labs:
        first = lab.frame(lab.start)
        frames = {setting: lab.frame(setting) for setting in settings_to_try(lab)}
        for setting, frame in frames.items():
            where = f"{lab.move.__qualname__} at {setting}: {frame['sentence']}"
            assert not frame["whole"], f"something outside `moving` has moved: {where}"
            assert len(frame["svg"].encode()) < 100_000, where
            assert len(ElementTree.fromstring(frame["svg"])) > 1, where
            assert 20 < len(frame["sentence"]) <= 330, where  # the room under the chart
            assert not re.search(r"\b(nan|inf)\b|\de[−+-]?\d", frame["sentence"]), where
        for k, name in enumerate(lab.controls):
            rest = lab.start[:k] + lab.start[k + 1 :]
            moved = {f["svg"] for at, f in frames.items() if [*at[:k], *at[k + 1 :]] == rest}
            assert len(moved) > 1, f"{name} moves nothing in {lab.move.__qualname__}"
        assert lab.frame(lab.start) == first, f"{lab.move.__qualname__} remembers earlier moves"


def check_labels(figure, where):
    """Look at every piece of text that the figure really draws."""
    drawn, draw = set(), Text.draw
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", lambda text, to: (drawn.add(text), draw(text, to)))
        figure.draw_without_rendering()
    shown = [each for each in drawn if each.get_visible() and each.get_text().strip()]
    # An annotation's own box would take in its arrow.
    boxes = [(each.get_text(), Text.get_window_extent(each).padded(-1)) for each in shown]
    for words, box in boxes:
        assert figure.bbox.count_contains(box.corners()) == 4, f"{where}: {words}"
    for (one, box), (other, next_box) in itertools.combinations(boxes, 2):
        assert not box.overlaps(next_box), f"{where}: {one} and {other}"


def test_no_label_overlaps_or_is_cut_off(lesson):
    for lab in lesson.labs:
        ends = itertools.product(*[(0, len(each.values) - 1) for each in lab.controls.values()])
        for setting in [lab.start, *ends]:
            with lab.moved_to(setting):  # after a frame, the figure is as it was before
                check_labels(lab.figure, f"{lab.move.__qualname__} at {setting}")
    for picture in lesson.pictures:
        check_labels(picture.figure, picture.caption)


def test_any_cell_can_run_again_later(lesson):
    for cell in reversed(text(lesson.source, "code")):
        assert run(cell, lesson.names) == lesson.printed[cell], cell


def names_in(table):
    """Yield each global name that a cell or one of its functions mentions."""
    yield from (each for each in table.get_symbols() if each.is_global())
    for inner in table.get_children():
        yield from names_in(inner)


def test_a_name_that_passes_between_cells_is_set_in_one_cell_only(lesson):
    """Or running an earlier cell again would change what a later one computes."""
    setters, passed = Counter(), set()
    for cell in text(lesson.source, "code"):
        symbols = list(names_in(symtable.symtable(cell, "cell", "exec")))
        own = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
        setters.update(own)
        passed |= {each.get_name() for each in symbols if each.is_referenced()} - own
    assert "check" in passed
    assert [name for name in passed if setters[name] > 1] == []


def test_the_stored_notebook_shows_pictures_and_no_widgets(lesson):
    notebook = nbformat.read(notebook_of(lesson.source), 4)
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    kinds = [kind for out in outputs for kind in out.get("data", {})]
    assert kinds.count("image/png") >= len(lesson.labs)
    assert not [kind for kind in kinds if "widget" in kind]
    assert not [out.text for out in outputs if out.get("name") == "stderr"]
