"""A teacher writes a sheet, as the manual shows."""

import json
import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ml_course.cli import main
from ml_course.homework import Key
from ml_course.homework.last_cell import in_form
from ml_course.homework.source import Source
from tools import students

MANUAL = (Path(__file__).parents[2] / "docs/homework.md").read_text("utf-8")
CELLS = re.findall(r"(?s)```(python|markdown)\n(.*?)\n```", MANUAL)
MAKE, GRADE = (line.split() for line in re.findall(r"(?m)^ml-course (.*source.ipynb.*)", MANUAL))


def write_source(old="", new=""):
    make = {"python": new_code_cell, "markdown": new_markdown_cell}
    assert any(old in text for _, text in CELLS)
    notebook = new_notebook(cells=[make[kind](text.replace(old, new)) for kind, text in CELLS])
    notebook.cells[2].outputs = [new_output("stream", text="a secret")]
    notebook.metadata.widgets = "a secret"
    nbformat.write(notebook, "source.ipynb")


def hand_in(student_id, power=0.5):
    def solve(given):
        error = np.mean((given["y_cv"] - given["y_train"].mean()) ** 2) ** power
        return {"dummy_rmse": error, "under_40": "Yes" if error < 40 else "No", "why": "So."}

    notebook = students.work(Path("homework_4.ipynb"), student_id, solve)[0]
    Path(f"{student_id}.hand-in").write_text(json.dumps(notebook))
    return f"{student_id}.hand-in"


def grade(*files):
    main([each for word in GRADE for each in (files if word == "submissions.zip" else [word])])
    return pd.read_csv("grades.csv")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)


def test_the_manuals_sheet_is_made_and_graded(capsys):
    write_source("import numpy", "%matplotlib inline\nimport numpy")
    assert main(MAKE) == 0
    write_source()
    assert main(MAKE) == 0
    assert "dummy_rmse: 20 different answers" in capsys.readouterr().out
    assert not re.search(
        r"mse\b(?<!rmse)|secret|comparison|example", Path(MAKE[-1]).read_text("utf-8")
    )
    files = hand_in("ada"), hand_in("bob", power=1)
    assert grade(*files)["dummy_rmse points"].tolist() == [2, 0]
    assert "You did not take the root." in capsys.readouterr().out

    write_source("points=2", "points=5")  # the solution may change after handing out
    assert grade(*files).total[0] == 6
    write_source("under 40?", "under 50?")  # a question may not
    assert grade(*files).note.str.contains("another version").all()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("# SOLUTION\n", "", "not a teacher's source"),
        ("# Homework 4", "Homework 4", "needs a title"),
        ('"example"', '"example"\nimport math', "holds only"),
        ("dummy_rmse = None", "dummy_rmse = y_cv.std()", "a cell that answers dummy_rmse"),
        ('why = ""', 'why = "To compare."', "a cell that answers why"),
        ('why = ""', 'why = ""\n### BEGIN SOLUTION\nx = 1', "'### BEGIN SOLUTION' in it"),
        ("A dummy predicts", "## Solution of question 1\nA dummy predicts", "reword it"),
        ('why = ""', 'why = ""\nif 0: key.number("x", 1)', "'key.number(' in it"),
        ('key.written("why"', 'key.written("under_40"', "more than one question named under_40"),
        ("points=2", 'points="two"', "Cell 6"),
        ("dummy_rmse = None", "", "no place for dummy_rmse"),
        ("[4, *student_id.encode()]", "", "Two runs with one id"),
        ("[4, *student_id.encode()]", "hash(student_id) % 2**32", "Two runs with one id"),
        ("[4, *student_id.encode()]", "student_id", "Cell 3 of source.ipynb fails"),
        ("key = Key()", "key = Key", "Cell 6"),
        ('["yes", "no"])', '["yes", "no", student_id])', "same options"),
        ('["yes", "no"])', "[True, False])", "words or numbers"),
        ('"dummy_rmse", mse**0.5', '"dummy_rmse", np.nan', "must be a number"),
    ],
)
def test_a_source_that_would_leak_or_misgrade_is_refused(old, new, words, capsys):
    write_source(old, new)
    assert main(MAKE) == 2
    assert words in capsys.readouterr().err
    assert not Path(MAKE[-1]).exists()


def with_cells(place, *cells):
    write_source()
    notebook = nbformat.read("source.ipynb", 4)
    notebook.cells[place:place] = cells
    nbformat.write(notebook, "source.ipynb")


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("# CHART\nrng.rand()", "z = rng.rand(2)", "another z"),
        ("# SOLUTION\nrng.rand()", "z = rng.rand(2)", "another z"),
        ("# SOLUTION\ny_cv += 1", "z = y_cv.mean()", "another z"),
        ("# SOLUTION\nimport math", "z = math.pi", "without the solution cells"),
        ("# SOLUTION\nfrom ml_course.homework import Key\nkey = Key()", "", "one line key = Key()"),
    ],
)
def test_students_and_grading_must_have_the_same_data(first, second, words, capsys):
    with_cells(3, new_code_cell(first), new_code_cell(second))
    assert main(MAKE) == main(["grade", ".", "--sheet=source.ipynb"]) == 2
    assert capsys.readouterr().err.count(words) == 2


def test_only_marked_cells_are_held_back():
    held = ["**SOLUTION**: 42", "### Solution:\n42", "# solution\n42"]
    code = "# CHART\nprint(dummy_rmse + 1)", "%time y_cv = y_cv + 50\nfunctions = [lambda: 1]"
    text = map(new_markdown_cell, [*held, "## Solutions are due on Friday"])
    with_cells(5, *text, *map(new_code_cell, code))
    assert main(MAKE) == 0
    cells = [cell.source for cell in nbformat.read(MAKE[-1], 4).cells]
    assert cells[5:7] == ["## Solutions are due on Friday", "print(dummy_rmse + 1)"]
    assert Source(Path("source.ipynb")).solution.work_out("ada")["dummy_rmse"].right > 45


def test_two_solutions_to_the_same_questions_are_refused(capsys):
    write_source()
    Path("source.ipynb").rename("old.ipynb")
    write_source("points=2", "points=3")
    assert main(["grade", ".", "--sheet=old.ipynb", "--sheet=source.ipynb"]) == 2
    assert "same questions" in capsys.readouterr().err


def test_the_source_is_never_overwritten():
    write_source()
    before = Path("source.ipynb").read_bytes()
    assert main([*MAKE[:-1], "source.ipynb"]) == 2
    assert Path("source.ipynb").read_bytes() == before


def test_a_solution_that_has_turned_random_grades_nobody(capsys):
    write_source()
    main(MAKE)
    write_source("mse = np.mean(", "mse = np.random.default_rng().uniform(1, 1e6) * np.mean(")
    assert main(["grade", hand_in("ada"), "--sheet=source.ipynb"]) == 2
    assert "Two runs with one id" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("right", "tolerance", "good", "bad"),
    [
        (10.449, 0.001, [10.449, 10.45, 10.4, 10.44], [10.5, 10, 10.43, -10.449, None]),
        (384.017, 1e-6, [384, 384.0, 384.02], [380, 384.1]),
        (0.0, 0.001, [0, 1e-15], [0.001]),
        (12345, 0, [12345, 12345.0], [12344, 12300]),
    ],
)
def test_which_numbers_are_right(right, tolerance, good, bad):
    key = Key()
    key.number("x", right, mistakes={"lucky": right}, tolerance=tolerance)
    assert [each for each in good + bad if key.questions["x"].is_right(each)] == good
    assert key.questions["x"].mistakes_behind(right) == []


@pytest.mark.parametrize(
    ("answer", "form", "stored"),
    [
        (np.float32(0.5), "a number", 0.5),
        (np.array([[3]]), "a number", 3),
        (pd.Series([2.5]), "a number", 2.5),
        (np.arange(2), "a number", None),
        ("3", "a number", None),
        (np.True_, "a number", None),
        (np.nan, "a number", None),
        (" Bias ", ["bias"], "bias"),
        (np.str_("bias"), ["bias"], "bias"),
        (0.1 * 3, [0.3], 0.3),
        (True, [0, 1], None),
        (np.int64(0), [0, 1], 0),
        ("\n", "text", None),
    ],
)
def test_the_form_of_an_answer(answer, form, stored):
    assert in_form(answer, form) == stored


def test_an_integer_must_be_exact_unless_a_tolerance_is_given():
    key = Key()
    key.number("year", np.int64(2928))
    key.number("about", 2928, tolerance=0.001)
    key.number("mean", 2928.0)
    assert [each.is_right(2926) for each in key.questions.values()] == [False, True, True]


@pytest.mark.parametrize(
    "code", ["if True:\n    %matplotlib inline", "%time n = 5", "n = 5\nassert (17\n%n) == 2"]
)
def test_magics_are_left_out_and_python_is_not(code):
    write_source("import numpy", f"{code}\nimport numpy")
    assert main(MAKE) == 0
