"""Where a learner's cells go, on lessons small enough to read. Text that starts with # is prose."""

from copy import deepcopy

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ml_course.classroom.merging import CHANGED, COMPARE, GONE, MAY_FAIL, MOVED, merge
from ml_course.classroom.stamps import KEY, make_stamp

STUB, ANSWER = ("def f(): ...\ncheck('f', f)", "def f(): return 1\ncheck('f', f)")
NEW_STUB = "def f():\n    'Clearer.'\ncheck('f', f)"


def cell(text):
    return (new_markdown_cell if text.startswith("#") else new_code_cell)(text)


def lesson(*texts):
    cells = list(map(cell, texts))
    for place, each in enumerate(cells):
        each.id = f"00-{place}"
    return new_notebook(cells=cells, metadata={KEY: make_stamp(cells, "1")})


def updated(old, *texts):
    notebook = merge(old, old.metadata[KEY], lesson(*texts)).notebook
    assert len({each.id for each in notebook.cells}) == len(notebook.cells)
    nbformat.validate(notebook)
    return notebook


def sources(notebook):
    return [each.source for each in notebook.cells]


def fenced(heading, code):
    return f"{heading}\n\n```python\n{code}\n```"


@pytest.mark.parametrize("ids", ["kept", "dropped", "changed", "all alike"])
def test_an_answer_and_its_notes_follow_their_exercise(ids):
    old = lesson("# a", STUB, "# b")
    old.cells[1].source = ANSWER
    old.cells.insert(2, cell("# note"))
    for place, each in enumerate(old.cells):
        each.id = {"changed": f"x{place}", "all alike": "00-0"}.get(ids, each.id)
        if ids == "dropped":
            del each["id"]
    assert sources(updated(old, "# b", "# c", NEW_STUB, "# d")) == [
        *("# b", "# c", ANSWER, fenced(COMPARE.format("f"), NEW_STUB), "# note", "# d")
    ]


def test_an_exercise_that_has_not_changed_gets_no_note():
    old = lesson("# a", STUB)
    old.cells[1].source = ANSWER
    assert sources(updated(old, "# b", STUB)) == ["# b", ANSWER]


@pytest.mark.parametrize("answer", ["def f(): return 1", "def f(): return 1\nmark = check('f', f)"])
def test_an_answer_that_took_the_stubs_place_is_known_by_its_function(answer):
    old = lesson("# a", STUB)
    old.cells[1] = cell(answer)
    assert sources(updated(old, "# new", STUB)) == ["# new", answer]


def test_joined_cells_do_not_run_twice():
    texts = ["a = 1", "a += 1", "b = 2", STUB]
    old = lesson(*texts)
    old.cells[0].source, old.cells[2].source = joined = "a = 1\n\na += 1", f"b = 2\n\n{ANSWER}"
    del old.cells[3], old.cells[1]
    assert sources(updated(old, *texts, "# new")) == [*joined, "# new"]


def test_other_line_ends_are_no_edit():
    old = lesson("a = 1\nb = 2", STUB)
    for each in old.cells:
        each.source = each.source.replace("\n", "\r\n") + "\r\n"
    assert sources(updated(old, "# new", NEW_STUB)) == ["# new", NEW_STUB]


def test_the_ids_of_another_version_are_not_trusted():
    old = lesson("# more", "a = 1", "b = 2", "c = 3")
    old.metadata[KEY] = lesson("# title", "x = 0", "y = 0", "a = 1", "b = 2").metadata[KEY]
    assert sources(updated(old, "# title", "a = 1", "b = 2")) == [
        *("# more", "# title", "a = 1", "b = 2", "c = 3")
    ]


def test_cells_whose_surroundings_are_gone_go_to_the_end_under_their_heading():
    old = lesson("# Folds\nSome words.", "k = 5", "print(k)", "# Test set", STUB)
    old.cells[2:2] = [cell("folds = 3"), cell("# why five?")]
    old.cells.insert(-1, cell("helper = 1"))
    assert sources(updated(old, "folds = KFold()", NEW_STUB, "folds.split()")) == [
        *("folds = KFold()", "helper = 1", NEW_STUB, "folds.split()"),
        *(MOVED.format("Folds"), "folds = 3", "# why five?"),
    ]


def test_an_untouched_stub_is_replaced_and_an_answer_below_it_stays():
    old = lesson(STUB, "# b")
    old.cells.insert(1, cell(ANSWER))
    assert sources(updated(old, NEW_STUB, "# c")) == [NEW_STUB, ANSWER, "# c"]


@pytest.mark.parametrize("keeps_the_id", [0, 1])
def test_an_answer_split_in_two_stays_in_order(keeps_the_id):
    old, halves = lesson("# a", STUB), list(map(cell, ANSWER.split("\n")))
    halves[keeps_the_id].id = "00-1"
    old.cells[1:] = halves
    assert sources(updated(old, "# new", STUB)) == ["# new", *ANSWER.split("\n")]


def test_an_answer_to_an_exercise_that_is_gone_is_text_at_the_end():
    old = lesson(STUB, "# b")
    old.cells[0].source = tricky = f"{ANSWER}\n'''\n````\n<b>$a$\n'''"
    new = updated(old, "# b", "# c")
    assert sources(new) == ["# b", "# c", f"{GONE.format('f')}\n\n`````python\n{tricky}\n`````"]
    assert new.cells[-1].cell_type == "markdown"
    assert sources(updated(lesson(STUB, "# b"), "# b")) == ["# b"]


def test_an_added_cell_follows_the_revised_cell_above_it():
    old = lesson("a = 1", "b = 2", "# c")
    old.cells[2:2] = [cell("print(b)")]
    old.cells[:0] = [cell("# my name")]
    assert sources(updated(old, "a = 1", "b = 3", "d = 4", "# c")) == [
        *("# my name", "a = 1", "b = 3", "print(b)", "d = 4", "# c")
    ]


def test_an_edit_stays_unless_the_course_changed_that_cell_too():
    old = lesson("path = messy", "seed = 0")
    old.cells[0].source, old.cells[1].source = "path = 'mine.csv'", "seed = 5"
    assert sources(updated(old, "# new", "path = messy", "seed = 1")) == [
        *("# new", "path = 'mine.csv'", "seed = 1", fenced(CHANGED, "seed = 5"))
    ]


def test_the_learners_code_keeps_the_imports_that_it_needs():
    first = "from helpers import (\n  cost,\n  wave,\n  disc,\n)\nfrom helpers.labs import gone"
    old = lesson(first, "import re", "# b")
    old.cells[1].source = edited = "import re\nimport os.path; import math as m\nimport (\n!ls"
    old.cells.append(cell("cost, wave, gone, os, m"))
    assert sources(updated(old, "from helpers import cost, quiz", "# b", "import os.path"))[
        1:-1
    ] == [
        fenced(CHANGED, edited),
        "# b",
        "from helpers import wave\nimport os.path\nimport math as m",
        "cost, wave, gone, os, m",
    ]


def test_a_cell_that_was_emptied_deleted_or_turned_into_prose_comes_back():
    texts = ["a = 1", "b = 2", "c = 3", STUB]
    old = lesson(*texts)
    old.cells[0].source = " "
    old.cells[2:] = [new_markdown_cell("c = 3", id="00-2"), new_markdown_cell(ANSWER, id="00-3")]
    del old.cells[1]
    new = updated(old, *texts)
    assert sources(new) == [*texts, ANSWER]
    assert [each.cell_type for each in new.cells] == ["code"] * 4 + ["markdown"]


def test_outputs_pictures_tags_and_the_kernel_are_kept():
    old = lesson("# a")
    picture = {"p.png": {"image/png": "AAAA"}}
    output = nbformat.v4.new_output("stream", text="an hour's work")
    old.cells[0].update(source="# a ![](attachment:p.png)", attachments=picture)
    old.cells.append(new_code_cell("slow()", outputs=[output], metadata={"tags": ["mine"]}))
    old.metadata.kernelspec = {"name": "conda", "display_name": "Mine"}
    new = updated(old, "# b")
    assert new.cells[-2].attachments == picture
    assert (new.cells[-1].outputs, new.cells[-1].metadata.tags) == ([output], ["mine", MAY_FAIL])
    assert new.metadata == {"kernelspec": old.metadata.kernelspec, KEY: lesson("# b").metadata[KEY]}


VERSIONS = st.lists(st.sampled_from(["# a", "# b", "c = 1", "c = 1", "d = 2", STUB]), min_size=1)
EDITS = st.lists(st.tuples(st.sampled_from(["add", "edit", "copy", "move"]), st.integers(0, 99)))


@given(VERSIONS, EDITS, VERSIONS, VERSIONS)
def test_no_work_is_lost_or_doubled_over_two_updates(first, edits, second, third):
    old, marks = lesson(*first), []
    for action, place in edits:
        place %= len(old.cells)
        if action == "move":
            old.cells.append(old.cells.pop(place))
            continue
        if action != "edit":
            old.cells.insert(place, cell("0") if action == "add" else deepcopy(old.cells[place]))
        marks.append(f"<work {len(marks)}>")
        old.cells[place].source = re_marked(old.cells[place].source, marks[-1], action == "copy")
    text = "".join(sources(updated(updated(old, *second), *third)))
    assert [text.count(mark) for mark in marks] == [1] * len(marks)


def re_marked(text, mark, fresh):
    """Add a mark to a cell's text. A copy leaves the earlier marks to its original."""
    return f"{text.split('  # <')[0] if fresh else text}  # {mark}"
