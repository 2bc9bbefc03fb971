"""The course works when installed away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ml_course.classroom.copying import notebooks
from tools import browser, students

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Build a wheel and install it alone, in a folder that comes first on the path."""
    home = tmp_path_factory.mktemp("wheel") / "là où"
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home, cwd=ROOT)
    [wheel] = home.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index"]
    run(*pip, "--target", home / "site", wheel)
    return home


def test_the_wheel_holds_the_lessons_the_data_and_the_command(installed, monkeypatch):
    site = installed / "site"
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.chdir(installed)
    command = shutil.which("ml-course", path=os.pathsep.join([f"{site}/bin", f"{site}/Scripts"]))
    script = "from ml_course.classroom.copying import lessons; print(lessons()[0].parts[-4])"
    assert run(sys.executable, "-c", script).strip() == "site"

    with browser.course(installed / "cours", [command, f"--port={browser.free_port()}"]):
        assert [p.name for p in sorted(installed.glob("cours/*.ipynb"))] == [
            p.name for p in notebooks()
        ]
    assert "Verdict: " in run(command, "diagnose", site / "helpers/data/ames.csv", "--target=price")
    for lesson in sorted(installed.glob("cours/*.ipynb"))[1:]:
        lesson.unlink()
    assert "not tried yet" in run(command, "check", installed / "cours")
    sheet = installed / "cours/homework/2_diagnose.ipynb"
    sheet.write_text(json.dumps(students.student(sheet, "ada")[0]))
    assert "median 12 of 12 points" in run(command, "grade", sheet)
    assert list(site.glob("etc/jupyter/jupyter_server_config.d/*.json"))
    assert (site / "share/jupyter/labextensions/what-to-try-next/notebook.css").exists()
