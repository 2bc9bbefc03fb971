import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from ml_course.classroom import opening
from ml_course.classroom.copying import NOTEBOOKS, lessons, notebooks, sheets
from ml_course.cli import main
from tests.folders import contents
from tools import browser
from tools.build import SHEETS, SOURCES, notebook_of


def test_copying_never_overwrites(tmp_path):
    folder = tmp_path / "mes leçons" / "à moi"
    assert main(["copy", str(folder)]) == 0
    whole = contents(folder)
    given = notebooks() + sheets()
    assert whole == {path.relative_to(NOTEBOOKS).as_posix(): path.read_bytes() for path in given}
    assert "00_start_here.ipynb" in whole
    assert {Path(name).name for name in whole} == {
        notebook_of(source).name for source in SOURCES + SHEETS
    }
    assert (folder / "homework/3_capstone.ipynb").is_file()
    first, second = sorted(folder.iterdir())[:2]
    first.write_text("my work")
    second.unlink()
    main(["copy", str(folder)])
    assert contents(folder) == whole | {first.name: b"my work"}


def test_an_interrupted_copy_leaves_no_half_file(tmp_path, monkeypatch):
    def half(descriptor):
        os.truncate(descriptor, 10)
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", half)
    assert main(["copy", str(tmp_path)]) == 130
    assert contents(tmp_path) == {}


def test_a_folder_that_cannot_be_written_gets_one_message(tmp_path, capsys, monkeypatch):
    (tmp_path / "file").touch()
    assert main([str(tmp_path / "file" / "course")]) == 2
    assert "Name a writable folder" in capsys.readouterr().err

    def refuse(**_):  # permissions would not stop root
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(opening, "TemporaryFile", refuse)
    assert main([str(tmp_path)]) == 2
    assert "could not be saved" in capsys.readouterr().err


def test_a_busy_port_is_skipped(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        command = [sys.executable, "-m", "ml_course.cli", f"--port={port}"]
        with browser.course(tmp_path, command) as address:
            assert f":{port}/" not in address


def test_help_loads_no_heavy_library():
    script = "import sys, ml_course.cli as c; c.parser(); assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_diagnose_prints_text_or_json(houses, tmp_path, capsys):
    path = tmp_path / "maisons à vendre.csv"
    houses[:200].assign(sold="2020-01-01").to_csv(path, sep=";", decimal=",", index=False)
    arguments = ["diagnose", str(path), "--target", "price", "--lam", "900"]
    assert main(arguments) == 0
    assert "Model: Linear(degree=1, lam=900)" in capsys.readouterr().out
    main([*arguments, "--json", "--drop", "lot", "baths", "--groups", "neighborhood", "--no-time"])
    report = json.loads(capsys.readouterr().out)
    assert report["advice"] == "less_regularization"
    assert not {"lot", "baths", "neighborhood"} & set(report["columns"])
    assert main([*arguments, "--target", "prize"]) == 2
    assert capsys.readouterr() == (
        "",
        "ml-course: There is no column 'prize'. Did you mean 'price'?\n",
    )


@pytest.mark.parametrize(
    "command",
    [["check"], ["update"], ["grade"], ["sheet", "--output=a.ipynb"], ["diagnose", "--target=y"]],
)
def test_a_missing_path_gets_one_message(command, tmp_path, capsys):
    assert main([*command, str(tmp_path / "absent")]) == 2
    assert capsys.readouterr().err.count("\n") == 1


@pytest.mark.parametrize(
    "locale",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_both_streams_are_utf_8_in_any_locale(locale, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "ml_course.cli", *arguments]
        return subprocess.run(
            command, env=os.environ | locale, capture_output=True, encoding="utf-8"
        )

    folder = tmp_path / "leçons λ"
    assert str(folder) in run("check", folder).stderr
    assert str(folder) in run("copy", folder).stdout
    assert "λ (lam) must be" in run("diagnose", "absent.csv", "--target=y", "--lam=-1").stderr


def test_it_tells_its_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.strip() == nbformat.read(lessons()[0], 4).metadata.course.release
