"""run.py, on a stand-in project whose installation needs no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BACKEND = """
from pathlib import Path
from zipfile import ZipFile

def build_editable(folder, *_, **__):
    name, info = "what_to_try_next-1-py3-none-any.whl", "what_to_try_next-1.dist-info"
    with ZipFile(Path(folder, name), "w") as wheel:
        wheel.writestr("course.pth", str(Path.cwd()))
        about = "Metadata-Version: 2.1\\nName: what-to-try-next\\nVersion: 1"
        wheel.writestr(f"{info}/METADATA", about)
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    home = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "run.py", home)
    for package in "helpers", "ml_course":
        shutil.copytree(ROOT / package, home / package)
    shutil.copytree(ROOT / "notebooks", home / "notebooks")
    (home / "backend.py").write_text(BACKEND)
    (home / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    )
    assert "Installing" in copy_lessons(project=home, folder=home)
    return home


def copy_lessons(project, folder):
    env = os.environ | {"PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    command = [sys.executable, project / "run.py", "copy"]
    said = subprocess.check_output(command, cwd=folder, env=env, encoding="utf-8")
    assert list(folder.glob("my-course/*.ipynb"))
    return said


def test_files_in_the_current_folder_do_not_stand_in_for_ours(project, tmp_path):
    for name in "helpers", "ml_course", "argparse":
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong file')")
    assert "Installing" not in copy_lessons(project, tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="there the environment's Python is no link")
@pytest.mark.parametrize("now_at", ["/moved/bin/python3", shutil.which("false")])
def test_it_recovers_when_the_python_behind_the_environment_is_gone(project, tmp_path, now_at):
    for link in project.glob(".venv/bin/python*"):
        link.unlink()
        link.symlink_to(now_at)
    assert "Installing" in copy_lessons(project, tmp_path)
    assert "Installing" not in copy_lessons(project, tmp_path)


def test_an_environment_of_an_older_python_is_made_anew(project, tmp_path):
    site = next(project.glob(".venv/**/site-packages"))
    (site / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 11, 9)")
    assert "Installing" in copy_lessons(project, tmp_path)
    assert not (site / "sitecustomize.py").exists()
