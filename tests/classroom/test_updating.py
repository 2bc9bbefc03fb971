"""Updating a learner's folder. `format_1/` holds the released lessons that carry no stamp."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell
from traitlets.config import PyFileConfigLoader

from ml_course.classroom.copying import lessons
from ml_course.classroom.stamps import exercise_of, make_stamp, stamp_of
from ml_course.cli import main
from tests.folders import contents

RELEASED = {f"{p.stem}.ipynb": p for p in sorted(Path(__file__).with_name("format_1").iterdir())}
CURRENT = {lesson.name: lesson for lesson in lessons()}
NAME = "02_model_selection.ipynb"
OWN_CODE = ["my_root = math.sqrt(2)\nprint(my_root)", "from helpers.labs import engine"]


def worked_through(name):
    """A released lesson with each exercise solved, a note under it, and some added code."""
    old, cells, answers = nbformat.read(RELEASED[name], 4), [], {}
    next(cell for cell in old.cells if cell.cell_type == "code").source += "\nimport math"
    for cell, following in zip(old.cells, [*old.cells[1:], None], strict=True):
        cells.append(cell)
        if exercise := exercise_of(cell):
            solution = re.search(r"```python\n(.*?)```", following.source, re.DOTALL)[1]
            cell.source = answers[exercise] = f'# mine\n{solution}\ncheck("{exercise}", {exercise})'
            cells.append(new_markdown_cell(f"Ma note sur {exercise}: λ coûte 5 €"))
    old.cells = [*cells[:-1], *map(new_code_cell, OWN_CODE), cells[-1]]
    return old, answers


@pytest.fixture
def folder(tmp_path):
    """Current lessons, and one of format 1 with work in it."""
    main(["copy", str(tmp_path)])
    nbformat.write(worked_through(NAME)[0], tmp_path / NAME)
    return tmp_path


@pytest.mark.parametrize("name", RELEASED)
def test_the_stamps_of_format_1_describe_the_released_lessons(name):
    old = nbformat.read(RELEASED[name], 4)
    found = stamp_of(old, name, current=make_stamp([], "9"))
    assert found == make_stamp(old.cells, "0.1.0") | {"format": 1, "version": "unknown"}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_lesson_keeps_its_work_and_runs_to_its_end(name, tmp_path):
    old, answers = worked_through(name)
    nbformat.write(old, tmp_path / name)
    before = (tmp_path / name).read_bytes()
    assert main(["update", str(tmp_path)]) == 0
    assert (tmp_path / "earlier" / name).read_bytes() == before

    new, lesson = (nbformat.read(path, 4) for path in (tmp_path / name, CURRENT[name]))
    nbformat.validate(new)
    texts = [cell.source for cell in new.cells]
    for work in [*answers.values(), *OWN_CODE, *(f"Ma note sur {each}" for each in answers)]:
        assert sum(work in text for text in texts) == 1, work
    course = [cell.source for cell in lesson.cells if exercise_of(cell) not in answers]
    assert [text for text in texts if text in course] == course

    NotebookClient(new, resources={"metadata": {"path": str(tmp_path)}}).execute()
    outputs = [out for cell in new.cells for out in cell.get("outputs", [])]
    assert [out.ename for out in outputs if "ename" in out] == ["ModuleNotFoundError"]
    assert any(out.get("text", "").startswith("1.414") for out in outputs)
    marks = [out.get("metadata", {}) for out in outputs]
    right = {each["exercise"] for each in marks if each.get("status") == "right"}
    assert right == set(answers) & set(map(exercise_of, lesson.cells))


def test_untouched_lessons_become_the_current_ones_and_missing_ones_are_copied(tmp_path):
    for name in list(RELEASED)[1:]:
        (tmp_path / name).write_bytes(RELEASED[name].read_bytes())
    assert main(["update", str(tmp_path)]) == 0
    for name, lesson in CURRENT.items():
        assert (tmp_path / name).read_bytes() == lesson.read_bytes()


def test_it_says_what_it_did_and_a_second_run_does_nothing(folder, capsys):
    capsys.readouterr()
    main(["update", str(folder)])
    done = f"The lessons in {folder} are up to date.\n"
    assert capsys.readouterr().out == (
        f"Updated {NAME}. Answers kept: 2. Other cells of yours: 5. "
        "Read the note under your answer to choose_and_report. "
        f"The old file is {Path('earlier', NAME)}.\n{done}"
    )
    once = contents(folder)
    assert main(["update", str(folder)]) == 0
    assert (contents(folder), capsys.readouterr().out) == (once, done)


def test_nothing_in_earlier_is_replaced(folder):
    (folder / "earlier").mkdir()
    (folder / "earlier" / NAME).write_text("older still")
    (folder / "earlier" / "02_model_selection (2).ipynb").mkdir()
    before = contents(folder)
    main(["update", str(folder)])
    assert contents(folder / "earlier") == {
        NAME: b"older still",
        "02_model_selection (3).ipynb": before[NAME],
    }


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("turn", [1, 2])
def test_a_run_that_is_killed_loses_nothing_and_the_next_one_finishes(folder, call, turn):
    before = (folder / NAME).read_bytes()
    script = f"""
import itertools, os
from ml_course.cli import main
real, turns = os.{call}, itertools.count(1)
os.{call} = lambda *given: os._exit(9) if next(turns) == {turn} else real(*given)
main(["update", {str(folder)!r}])
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert (folder / NAME).read_bytes() == before
    assert main(["update", str(folder)]) == 0
    assert {p.name: p.read_bytes() for p in folder.glob("earlier/*.ipynb")} == {NAME: before}
    assert "# mine" in (folder / NAME).read_text("utf-8")


def test_a_save_during_the_update_is_carried_over_too(folder, monkeypatch):
    fsync, (newest, _) = os.fsync, worked_through(NAME)
    newest.cells.append(new_markdown_cell("my newest thought"))

    def saved_meanwhile(descriptor):
        nbformat.write(newest, folder / NAME)
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", saved_meanwhile)
    assert main(["update", str(folder)]) == 0
    new = nbformat.read(folder / NAME, 4)
    assert "course" in new.metadata and new.cells[-1].source == "my newest thought"


def test_a_lesson_that_an_editor_stripped_gets_its_stamp_back_and_nothing_else(tmp_path):
    lesson = nbformat.read(CURRENT[NAME], 4)
    stripped = json.loads(CURRENT[NAME].read_bytes()) | {"metadata": {}, "nbformat_minor": 0}
    for cell in stripped["cells"]:
        del cell["id"]
    (tmp_path / NAME).write_text(json.dumps(stripped))
    assert main(["update", str(tmp_path)]) == 0
    assert nbformat.read(tmp_path / NAME, 4) == lesson


def stamped(**stamp):
    return json.dumps(json.loads(CURRENT[NAME].read_bytes()) | {"metadata": {"course": stamp}})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot be read"),
        ("[1]", "cannot be read"),
        (RELEASED[NAME].read_text("utf-8")[:9000], "cannot be read"),
        ('{"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code"}]}', "cannot be read"),
        (stamped(format=2), "cannot be read"),
        (stamped(format=3), "newer release"),
        (stamped(format=2, release="10.0"), "newer release"),
        (nbformat.writes(nbformat.v4.new_notebook(cells=[new_code_cell("1")])), "no cell of this"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_not_understood_is_left_and_the_others_go_on(tmp_path, capsys, text, cause):
    last = max(RELEASED)
    (tmp_path / NAME).write_text(text, "utf-8")
    (tmp_path / last).write_bytes(RELEASED[last].read_bytes())
    assert main(["update", str(tmp_path)]) == 1
    assert (tmp_path / NAME).read_text("utf-8") == text
    assert list(contents(tmp_path / "earlier")) == [last]
    said = capsys.readouterr().out
    assert re.search(f"Left {NAME} as it is.*{cause}", said) and "up to date" not in said


def test_a_lesson_stays_if_its_old_file_cannot_be_kept(folder, capsys):
    (folder / "earlier").write_text("a file in the way")
    before = contents(folder)
    assert main(["update", str(folder)]) == 1
    assert contents(folder) == before
    assert "earlier" in capsys.readouterr().out.splitlines()[-1]


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions and links")
def test_a_private_file_stays_private_and_a_link_stays_a_link(folder):
    real = (folder / NAME).rename(folder / "synced.json")
    (folder / NAME).symlink_to(real)
    real.chmod(0o600)
    owner = (4242, 4243) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(real, *owner)
    main(["update", str(folder)])
    assert (folder / NAME).is_symlink() and "course" in nbformat.read(real, 4).metadata
    found = [path.stat() for path in (real, folder / "earlier" / NAME, folder / "earlier")]
    assert [each.st_mode & 0o777 for each in found] == [0o600, 0o600, 0o700]
    assert {(each.st_uid, each.st_gid) for each in found} == {owner}


def test_opening_updates_and_copying_does_not(folder, monkeypatch):
    before, seen = contents(folder), []
    main(["copy", str(folder)])
    assert contents(folder) == before
    (folder / min(CURRENT)).write_text("damaged")
    monkeypatch.setattr(
        "ml_course.cli.open_lessons", lambda *_, **__: seen.append(contents(folder))
    )
    assert main([str(folder)]) == 0
    assert seen[0][f"earlier/{NAME}"] == before[NAME] != seen[0][NAME]


def test_check_marks_an_old_copy_without_changing_it(tmp_path, capsys):
    old, _ = worked_through(NAME)
    old.cells = [cell for cell in old.cells if cell.source not in OWN_CODE]
    nbformat.write(old, tmp_path / NAME)
    before = contents(tmp_path)
    assert main(["check", str(tmp_path)]) == 0
    assert re.search(r"right +standardize", capsys.readouterr().out)
    assert contents(tmp_path) == before


@pytest.mark.skipif(os.name == "nt", reason="a hub runs on Linux")
def test_the_hub_updates_at_login_and_a_damaged_lesson_keeps_nobody_out(folder, tmp_path_factory):
    config = PyFileConfigLoader("jupyterhub_config.py", str(Path(__file__).parents[2] / "jupyter"))
    spawner, home = config.load_config().Spawner, tmp_path_factory.mktemp("home")
    (folder / min(CURRENT)).write_text("damaged")
    (home / "course").symlink_to(folder)
    (home / "jupyterhub-singleuser").write_text('#!/bin/sh\necho "serving $1"; ls earlier')
    (home / "jupyterhub-singleuser").chmod(0o755)
    env = {"HOME": str(home), "PATH": f"{home}:{spawner.environment['PATH']}"}
    said = subprocess.check_output([*spawner.cmd, "--flag"], env=env, encoding="utf-8")
    assert said.endswith(f"serving --flag\n{NAME}\n")


def test_releases_are_ordered_by_their_numbers(tmp_path, capsys):
    lesson = nbformat.read(CURRENT[NAME], 4)
    stamp = lesson.metadata.course
    # A release candidate comes before its release, though as text it sorts after it.
    stamp.update(release=f"{stamp.release}rc1", version="earlier")
    nbformat.write(lesson, tmp_path / NAME)
    assert main(["update", str(tmp_path)]) == 0
    assert f"Updated {NAME}" in capsys.readouterr().out
