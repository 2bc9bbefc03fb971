"""`ml-course check` runs a learner's lessons as they run at home, and changes no file."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time

import nbformat
import pytest

from ml_course.classroom.copying import lessons
from ml_course.classroom.mirroring import Mirror
from ml_course.cli import main
from tests.folders import contents
from tools import browser

FIRST = lessons()[0].name
posix = pytest.mark.skipif(os.name == "nt", reason="needs links, signals or a Unix shell")


@pytest.fixture
def folder(tmp_path):
    """A learner's folder, with their data beside it."""
    for name in "course/tools", "data":
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "data/mine.csv").write_text("1,2\n")
    return tmp_path / "course"


def test_check_lists_exercises_survives_bad_notebooks_and_changes_nothing(tmp_path, capsys):
    paths = [tmp_path / lesson.name for lesson in lessons()]
    browser.write_notebook(paths[0], "while True: pass")
    paths[1].write_text("{ not a notebook")
    browser.write_notebook(
        paths[2],
        "open('litter', 'w').close(); 1 / 0",
        "from helpers import check\ncheck('standardize', lambda t, v: (v - t.mean()) / t.std())",
        "check('choose_and_report', lambda *parts: 3)",
    )
    browser.write_notebook(paths[3], "import os; os._exit(1)")
    paths[4].write_bytes(lessons()[4].read_bytes())
    before = contents(tmp_path)
    assert main(["check", str(tmp_path), "--timeout=15"]) == 1
    said = " ".join(capsys.readouterr().out.split())
    for words in [
        "endless loop",
        "cannot be read",
        "not yet choose_and_report not reached k_fold_error right standardize not reached "
        "choose_degree ! A cell raised ZeroDivisionError",
        "Python stopped",
        f"{paths[4].name} not tried yet",
    ]:
        assert words in said
    assert contents(tmp_path) == before


@posix
def test_files_are_found_however_a_cell_reaches_them_and_none_is_changed(folder, capsys):
    (folder / "link.csv").symlink_to("../data/mine.csv")
    (folder / "linked").symlink_to(folder.parent / "data")
    (folder / "loop").symlink_to(".")
    (folder / "dangling").symlink_to("nowhere")
    (folder / ".settings").write_text("hidden")
    (folder / "tools/__init__.py").write_text("from .deep import VALUE")
    (folder / "tools/deep.py").write_text("VALUE = 7")
    (folder / "tools/small.csv").write_text("small")
    for name in "shell.csv", "listed.csv", "doomed.csv", "moved.csv", "over.csv":
        (folder.parent / "data" / name).write_text("1,2\n")
    os.mkfifo(folder / "pipe")
    browser.write_notebook(
        folder / FIRST,
        "import glob, os, shutil, numpy as np; from pathlib import Path; name = 'mi' + 'ne'",
        "assert np.loadtxt(f'../data/{name}.csv', delimiter=',').tolist() == [1, 2]",
        "assert Path('link.csv').read_text() == open(f'loop/linked/{name}.csv').read() == '1,2\\n'",
        "assert [open(each).read() for each in glob.glob('../d*/lis*.csv')] == ['1,2\\n']",
        "from tools.deep import VALUE; import tools; assert tools.VALUE == 7",
        "!cat ../data/sh*.csv .set* > seen\nassert open('seen').read() == '1,2\\nhidden'",
        "!echo new > ../data/$(echo over).csv",
        "assert open('../data/ov' + 'er.csv').read() == 'new\\n'",
        "os.rename('../data', '../old'); moved = open('../old/mov' + 'ed.csv').read()",
        "os.rename('../old', '../data'); assert moved == '1,2\\n'",
        "assert os.popen('cat tools/sm' + 'all.csv').read() == 'small'",
        "for each in 'link.csv', Path('linked/mine.csv').resolve(): open(each, 'w').write('new')",
        "assert open('link.csv').read() == 'new'",
        "!echo more >> ../data/shell.csv; rm -r ../data/doomed.csv .settings",
        "shutil.rmtree(Path.cwd().parent / 'data'); assert not os.path.exists('../data/mine.csv')",
    )
    before = contents(folder.parent)
    assert main(["check", str(folder)]) == 0, capsys.readouterr().out
    assert contents(folder.parent) == before


def test_a_large_file_is_copied_only_when_a_cell_uses_it(folder, capsys):
    with (folder / "large.bin").open("wb") as file:
        file.truncate(20_000_000)
    for k in range(30):
        (folder / f"{k}.jpg").write_bytes(bytes(900_000))
    browser.write_notebook(
        folder / FIRST,
        "import os\nassert all(map(os.path.isfile, set(os.listdir()) - {'tools'}))",
        "assert os.path.getsize('large' + '.bin') == 20_000_000",
        "assert sum(each.stat().st_size for each in os.scandir()) < 11_000_000",
        "assert len(open('large' + '.bin', 'rb').read()) == 20_000_000",
    )
    assert main(["check", str(folder)]) == 0, capsys.readouterr().out


def test_a_copy_that_failed_is_never_read_as_an_empty_file(folder, tmp_path_factory, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    mirror = Mirror(tmp_path_factory.mktemp("scratch"), folder)
    copy = mirror.start.parent / "data/mine.csv"
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(shutil, "copy2", full)
        mirror.fetch(copy)
    mirror.fetch(copy)
    assert copy.read_text() == "1,2\n"


def test_a_renamed_lesson_is_run_and_other_notebooks_are_named(folder, capsys):
    shutil.copy(lessons()[0], folder / "Ma leçon (1).ipynb")
    browser.write_notebook(folder / "notes.ipynb", "1 / 0")
    assert main(["check", str(folder)]) == 0
    said = capsys.readouterr().out
    assert "Ma leçon (1).ipynb (a copy of 00_start_here)\n  not tried yet" in said
    assert "notes.ipynb is not one of the lessons" in said


def test_an_unreadable_lesson_and_a_full_disk_get_a_message(folder, capsys, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    (folder / FIRST).mkdir()  # permissions would not stop root
    assert main(["check", str(folder)]) == 1
    assert "! It cannot be read: " in capsys.readouterr().out
    shutil.copy(lessons()[1], folder)
    monkeypatch.setattr(tempfile, "mkdtemp", full)
    assert main(["check", str(folder)]) == 2
    assert capsys.readouterr().err == "ml-course: No space left on device\n"


@posix
def test_ctrl_c_stops_at_once_and_leaves_nothing_behind(folder, tmp_path_factory):
    scratch, sign = tmp_path_factory.mktemp("temporary"), folder.parent / "running"
    endless = f"import os; open({str(sign)!r}, 'w').write(str(os.getpid()))\nwhile True: pass"
    for lesson in lessons()[:2]:
        browser.write_notebook(folder / lesson.name, endless)
    command = subprocess.Popen(
        [sys.executable, "-m", "ml_course.cli", "check", folder],
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    )
    while command.poll() is None and not (sign.exists() and sign.read_text()):
        time.sleep(0.1)
    command.send_signal(signal.SIGINT)
    assert (command.communicate(timeout=60)[1], command.returncode) == (b"", 130)
    assert list(scratch.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.kill(int(sign.read_text()), 0)


def test_a_cell_that_is_tagged_to_be_skipped_does_not_run(folder, capsys):
    cell = nbformat.v4.new_code_cell("1 / 0", metadata={"tags": ["skip-execution"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), folder / FIRST)
    assert main(["check", str(folder)]) == 0, capsys.readouterr().out
