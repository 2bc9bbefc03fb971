"""Our three sheets, over 200 ids, against students who answer in plain numpy."""

import ast
import json
import os
import re
import subprocess
from collections import Counter
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest
from joblib import Parallel, delayed
from nbclient import NotebookClient

from ml_course.classroom.copying import NOTEBOOKS, sheets
from ml_course.cli import main
from ml_course.homework.key import NUMBER, TEXT
from ml_course.homework.last_cell import in_form
from ml_course.homework.source import Source, is_id_cell
from tools import students

FORMS = ["{}", "s{:07}", "ab{}c@example.org", "zoë {}"]
IDS = [FORMS[k % 4].format(1009 * k) for k in range(200)]
MARGINS = {
    "fault": 0.3,
    "good_enough": 0.25,
    "setting": 0.05,
    "best_threshold": 0,
}  # costs are whole
TIE = 0.005  # of two choices that are closer than this, the sheets accept either
each_sheet = pytest.mark.parametrize("sheet", sheets(), ids=lambda sheet: sheet.stem)


def source_of(sheet):
    return Source(NOTEBOOKS / "solutions" / sheet.name)


@cache
def keys(sheet):
    return Parallel(2)(map(delayed(source_of(sheet).solution.work_out), IDS))


def scored(key):
    return {name: question for name, question in key.items() if question.form != TEXT}


def digest(sheet):
    """For a number, its mean over the ids. For a choice, how many ids have each option."""
    rights = {name: [key[name].right for key in keys(sheet)] for name in scored(keys(sheet)[0])}
    return {
        name: np.mean(each) if keys(sheet)[0][name].form == NUMBER else Counter(map(str, each))
        for name, each in rights.items()
    }


@each_sheet
def test_every_question_has_one_clear_answer(sheet):
    for student_id, key in zip(IDS, keys(sheet), strict=True):
        answers = students.student(sheet, student_id)[1]
        for name, question in scored(key).items():
            right = question.right
            right = pytest.approx(right, rel=1e-8) if question.form == NUMBER else right
            assert answers[name] == right, (student_id, name)
        for name, margin in answers["margins"].items():
            accepted = {key[name].right, *key[name].also_right}
            assert (len(accepted) == 1) == (margin > MARGINS.get(name, TIE)), (student_id, name)
            assert len(accepted) == 1 or name not in MARGINS, (student_id, name)


@each_sheet
def test_the_answers_have_not_changed(sheet):
    stored = json.loads(Path(__file__).with_name("answers.json").read_bytes())[sheet.stem]
    assert digest(sheet) == {name: pytest.approx(each, rel=1e-8) for name, each in stored.items()}


@each_sheet
@pytest.mark.skipif("HOSTED_PYTHON" not in os.environ, reason="HOSTED_PYTHON names no older Python")
def test_the_older_libraries_of_a_hosted_notebook_give_the_same_answers(sheet):
    cells = [cell.text for cell in source_of(sheet).solution.cells if not cell.is_chart]
    command = [os.environ["HOSTED_PYTHON"], Path(__file__).with_name("hosted.py")]
    printed = subprocess.check_output(command, input=json.dumps([cells, IDS]), text=True)
    for answers, key in zip(json.loads(printed), keys(sheet), strict=True):
        assert answers == pytest.approx({name: q.right for name, q in scored(key).items()})


@each_sheet
def test_copying_from_a_neighbour_does_not_pay(sheet):
    for name in scored(keys(sheet)[0]):
        pairs = zip(keys(sheet), keys(sheet)[1:], strict=False)
        lucky = np.mean([mine[name].is_right(theirs[name].right) for mine, theirs in pairs])
        assert lucky < (0.12 if keys(sheet)[0][name].form == NUMBER else 0.6), name


@each_sheet
def test_every_known_mistake_often_costs_the_points(sheet):
    for name, first in keys(sheet)[0].items():
        for words in first.mistakes:
            lucky = np.mean(
                [key[name].is_right(key[name].mistakes.get(words)) for key in keys(sheet)]
            )
            assert lucky < 0.75, (name, words)


@pytest.mark.parametrize(
    ("number", "slip", "name", "words"),
    [
        (1, "by training", "best_degree", "by the training error"),
        (1, "by training", "test_rmse", "by the training error"),
        (1, "by test", "best_degree", "by the test error"),
        (1, "by test", "test_rmse", "lowest test error"),
        (1, "no root", "dummy_rmse", "square root"),
        (1, "percent", "accuracy", "percentage"),
        (1, "swapped", "recall", "swapped recall and precision"),
        (2, "by training", "best_degree", "by the training error"),
        (2, "unseen examples", "half_train_rmse", "had not seen"),
        (2, "no root", "train_rmse", "square root"),
        (2, "swapped", "fault", "The larger distance"),
        (2, "no test", "test_rmse", "validation error again"),
        (3, "trap left in", "validation_rmse", "trap is still in"),
        (3, "by test", "their_rmse", "on the test set"),
        (3, "no test", "test_rmse", "validation error again"),
    ],
)
def test_a_slip_is_named(number, slip, name, words):
    sheet, wrong = sheets()[number - 1], 0
    for student_id, key in zip(IDS[:10], keys(sheet), strict=False):
        answer = in_form(students.student(sheet, student_id, slip)[1][name], key[name].form)
        if not key[name].is_right(answer):
            wrong += 1
            assert words in " ".join(key[name].mistakes_behind(answer))
    assert wrong >= 2


def test_the_rubrics_say_what_is_true_of_each_students_numbers():
    for key in keys(sheets()[0]):  # the agent says that 9 in 10 are right, so nearly all is found
        assert key["accuracy"].right >= 0.9 and key["recall"].right < 0.6
        assert key["dummy_accuracy"].right > key["accuracy"].right - 0.04
    for key in keys(sheets()[1]):
        bought = float(re.search(r"their ([\d.]+)", list(key["explanation"].rubric)[-1])[1])
        assert key["fault"].right == "variance" or bought > 0.85 * key["validation_rmse"].right
        assert key["remedy_rmse"].right < 0.9 * key["validation_rmse"].right
        degree, remedy = key["best_degree"].right, (key["fault"].right, key["remedy"].right)
        assert degree > 1 if remedy == ("bias", "degree") else degree < 5 or remedy[1] != "degree"


@each_sheet
def test_a_sheet_has_no_solution_and_needs_only_four_libraries(sheet):
    cells = nbformat.read(sheet, 4).cells
    code = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    modules = [node.module for node in ast.walk(code) if isinstance(node, ast.ImportFrom)]
    modules += [node.names[0].name for node in ast.walk(code) if isinstance(node, ast.Import)]
    allowed = {"numpy", "pandas", "matplotlib", "sklearn", "json", "typing"}
    assert {module.split(".")[0] for module in modules} <= allowed
    assert not any(cell.get("outputs") or "key." in cell.source for cell in cells)
    untouched = students.work(sheet, "ada", lambda _: {})[0]["cells"][-1]["outputs"][0]["text"]
    assert "\n✓" not in f"\n{untouched}"
    with pytest.raises(ValueError, match="Type your id"):
        students.student(sheet, "  ")


@each_sheet
def test_the_solution_gets_full_marks_when_it_is_handed_in_from_a_kernel(sheet, tmp_path, capsys):
    notebook = nbformat.read(sheet, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code[0].source = code[0].source.replace('""', '" Zoë 7 "')
    solution = [c for c in source_of(sheet).cells if c.cell_type == "code" and not is_id_cell(c)]
    notebook.cells[-1:-1] = solution
    NotebookClient(notebook, kernel_name="python3").execute()
    nbformat.write(notebook, tmp_path / "any name.ipynb")
    assert main(["grade", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert said.count("100%     0%") == len(scored(keys(sheet)[0]))


def test_an_update_renews_a_sheet_only_until_it_is_begun(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    untouched, begun = (tmp_path / "homework" / sheet.name for sheet in sheets()[:2])
    begun.write_text(json.dumps(students.student(begun, "ada")[0]))
    for path in untouched, begun:
        notebook = nbformat.read(path, 4)
        notebook.metadata.course.version = "older"
        nbformat.write(notebook, path)
    before = begun.read_bytes()
    assert main(["update", str(tmp_path)]) == 1
    assert "You have begun this sheet" in capsys.readouterr().out
    assert begun.read_bytes() == before
    assert nbformat.read(untouched, 4) == nbformat.read(sheets()[0], 4)
