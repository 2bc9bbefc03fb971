"""The scikit-learn tasks: each solution passes, and each slip in it gets true words."""

from functools import cache

import matplotlib.pyplot as plt
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from helpers import check
from tests.lessons.reading import EXERCISES, text

TASKS = {name: each for name, each in EXERCISES.items() if each.is_task}
DIFFERS, RIGHT = "Your answer differs", "passed on every input"
pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")


@cache
def notebook_at(name):
    """What a student's notebook holds once the task's cell has run."""
    cells, names = text(TASKS[name].source, "code"), {}
    for cell in cells[: cells.index(TASKS[name].stub) + 1]:
        exec(cell, names)
    plt.close("all")
    return names


def checked(name, *changes):
    code, names = TASKS[name].solution, dict(notebook_at(name))
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    exec(code, names)
    return check(name, names[name])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", TASKS)
def test_the_solution_passes_without_warnings_and_leaves_nothing_behind(name, capsys):
    notebook_at(name), capsys.readouterr()
    own = plt.figure()
    outcome = checked(name)
    assert outcome.status == "right", outcome
    assert (plt.get_fignums(), own.axes, capsys.readouterr().out) == ([own.number], [], "")
    plt.close(own)


BOOSTING = """from sklearn.ensemble import HistGradientBoostingRegressor as Trees
    better = make_model(numbers, ["kind"], 1, 1).set_params(ridge=Trees(max_depth=3))"""
BETTER = 'better = make_model(numbers, ["kind"], degree=2, lam=1)'
SLIPS = {
    "judge_screening": [
        (RIGHT, "recall_score(y_test, predicted)", "predicted[y_test == 1].mean()"),
        (RIGHT, "plt.show()", "plt.clf(); plt.close()"),
        ("no chart", "ConfusionMatrixDisplay.from_predictions", "print"),
        ("accuracy", "recall_score", "accuracy_score"),
        ("precision", "recall_score(y_test, predicted)", "recall_score(predicted, y_test)"),
        ("not stratified", "stratify=y, ", ""),
        ("raised ValueError", "stratify=y", "stratify=malignant"),
        ("training set", "predict(X_test)", "predict(X_train)", "(y_test,", "(y_train,"),
        (DIFFERS, ">= required", "< required"),
        (DIFFERS, ">= required", ">= 0.9"),
    ],
    "choose_degree": [
        (RIGHT, "(polynomial,", "(Pipeline(polynomial.steps[1:]),"),
        (RIGHT, 'search.best_params_["poly__degree"]', "search.best_index_ + 1"),
        ("cv=folds", "cv=folds", "cv=5"),
        ("seen the test set", "fit(X_rest, y_rest)", "fit(X, y)"),
        ("validation error", '"], error', '"], -search.best_score_'),
        ("Flip its sign", '"], error', '"], -error'),
        (DIFFERS, 'search.best_params_["poly__degree"]', "search.best_index_"),
        (DIFFERS, ", 5, 6]", ", 5]"),
        (DIFFERS, "[1, 2,", "[2,"),
    ],
    "diagnose_neighbours": [
        (RIGHT, "errors.argmin()", "list(errors).index(min(errors))"),
        ("position", "return best,", "return errors.argmin(),"),
        ("swapped", "k < best", "k > best"),
        ("highest validation error", "-display", "display"),
        ("not standardized", '("scale", StandardScaler()), ', ""),
        ("lowest training error", "test_scores", "train_scores"),
        ("Flip its sign", "errors.min()", "-errors.min()"),
        (DIFFERS, "k < best", "k < 10"),
        (DIFFERS, "values[errors.argmin()]", "20"),
    ],
    "tune_ridge": [
        (RIGHT, "[0.01, 0.1, 1, 10, 100, 1000]", "np.logspace(-2, 6, 9)"),
        ("list ends there", ", 100, 1000]", "]"),
        ("Flip its sign", "-search.best_score_", "search.best_score_"),
        ("second scaler", "(quadratic,", "(Pipeline([*quadratic.steps[:2], quadratic.steps[3]]),"),
    ],
    "advise_on_data": [
        (RIGHT, "shuffle=True, random_state=0,", ""),
        ("cv=folds", "cv=folds", "cv=5"),
        ("even the training error", '"other model" if', '"more examples" if'),
        ("Flip their signs", "= -display", "= display"),
        (DIFFERS, "train > required", "train < required"),
        (DIFFERS, "validation <= required", "train <= required"),
        (DIFFERS, "[-1]", "[0]"),
    ],
    "size_network": [
        (RIGHT, "size=0.3,", "size=0.3, stratify=y,", "16, 32]", "16]"),
        (RIGHT, "(units,)", "[units]", "16, 32]", "16]"),
        ("training error", "zip(sizes, validation)", "zip(sizes, train)", "16, 32]", "16]"),
        ("accuracy", "units, error\n", "units, 1 - error\n", "16, 32]", "16]"),
        (DIFFERS, "[2, 4, 8, 16, 32]", "[4, 8]"),
        (DIFFERS, "<= allowed", "> allowed", "4, 8, 16, 32]", "4]"),
    ],
    "audit_claim": [
        (RIGHT, "unseen <= required", "bool(unseen < required)"),
        ("decide by the folds by patient", "unseen <= required", "seen <= required"),
        ("Flip their signs", "= -cross", "= cross"),
        ("no chart", "plt.bar", "print", "plt.ylabel", "print"),
        (DIFFERS, "cv=by_house, groups=patient", "cv=shuffled"),
        (DIFFERS, "return seen, unseen", "return unseen, seen"),
    ],
    "improve_model": [
        (RIGHT, BETTER, BOOSTING),
        (RIGHT, "degree=2, lam=1)", "degree=3, lam=0.1).fit(X, y)"),
        ("not the fault", '"bias"', '"variance"'),
        ("Return two things", '"bias", better', "better"),
        ("the target is 1.5", '["kind"], degree=2', '["colour"], degree=2'),
        ("the target is 1.5", "degree=2", "degree=1"),
        ("whole table", '"bias", better', '"bias", Ridge()'),
    ],
}


@pytest.mark.parametrize(
    ("name", "words", "changes"),
    [(name, words, changes) for name in TASKS for words, *changes in SLIPS[name]],
)
def test_what_is_said_of_a_changed_solution_is_true(name, words, changes):
    outcome = checked(name, *changes)
    assert words in outcome.message, outcome


def test_in_a_notebook_the_chart_shows_once_however_it_is_shown():
    task = TASKS["judge_screening"]
    cells = text(task.source, "code")
    imports = next(cell for cell in cells if "import LogisticRegression" in cell).split("X_train")[
        0
    ]
    ways = ["plt.show()", "pass", "display(plt.gcf()); plt.close()", "plt.figure(1)", "show()"]
    answers = [
        f"{task.solution.replace('plt.show()', way)}\n{task.stub.split('...')[1]}" for way in ways
    ]
    setup = f"from helpers import check\nfrom matplotlib.pyplot import show\n{imports}{task.stub}"
    notebook = new_notebook(cells=[*map(new_code_cell, [setup, *answers])])
    for cell in NotebookClient(notebook).execute().cells[1:]:
        assert sum("image/png" in output.get("data", {}) for output in cell.outputs) == 1
        assert any(output.get("metadata", {}).get("status") == "right" for output in cell.outputs)
