"""Building the site. tests/browser/site tries the result."""

import sys

import pytest

from tools.site import downloads, pages
from tools.site.__main__ import main, publish


def test_a_folder_with_other_files_is_refused(tmp_path, monkeypatch):
    (tmp_path / "index.html").write_text("mine")
    monkeypatch.setattr(sys, "argv", ["site", str(tmp_path)])
    with pytest.raises(SystemExit, match="holds other files"):
        main()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_new_build_replaces_only_the_files_of_the_last(tmp_path):
    for build, name in ("first", "figures/old.bin"), ("second", "figures/new.bin"):
        (tmp_path / build / "figures").mkdir(parents=True)
        (tmp_path / build / name).touch()
    folder = tmp_path / "www"
    folder.mkdir()
    publish(tmp_path / "first", folder)
    (folder / "CNAME").touch()
    publish(tmp_path / "second", folder)
    assert {path.name for path in folder.rglob("[!.]*")} == {"CNAME", "figures", "new.bin"}


def test_without_npm_it_says_so_and_exercises_point_to_the_notebook(tmp_path, monkeypatch, capsys):
    (tmp_path / "figures").mkdir()
    source = tmp_path / "lesson.py"
    source.write_text(
        "# %% [markdown]\n# # Title\n\n# %%\nfrom helpers import check\n\n"
        '# %%\ndef rmse(a, b): ...\ncheck("rmse", rmse)\n'
    )
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    has_python = downloads.fetch_python_and_font(tmp_path, tmp_path)
    assert "npm was not found" in capsys.readouterr().out
    page = pages.lesson(source, tmp_path, has_python)
    assert "This exercise runs only in the notebook" in page and "<textarea" not in page
