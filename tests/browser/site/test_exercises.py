"""The site checks an answer with the notebook's own code, and never loses it."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from helpers import check
from tests.lessons.reading import EXERCISES
from tools.build import LESSONS

pytestmark = pytest.mark.usefixtures("needs_npm")
FIRST, KEY = "00_start_here.html", "what-to-try-next/rmse"
RIGHT = EXERCISES["rmse"].solution


def answer(page, code, name="rmse"):
    """Check this code, and return the words that come back."""
    root = page.locator(f"[data-exercise={name}]")
    root.locator("textarea").fill(code)
    root.get_by_role("button", name="Check").click()
    expect(root.get_by_role("button", name="Stop")).to_be_hidden()
    return " ".join(root.get_by_role("status").inner_text().split())


def in_the_notebook(code, name):
    names = {"np": np}
    exec(code, names)
    return " ".join(repr(check(name, names[name])).replace("`", "").split())


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
def test_every_numpy_exercise_gets_the_notebooks_words(visit, source):
    page = visit(f"{source.stem}.html")
    own = [each for each in EXERCISES.values() if each.source == source]
    solved = [each for each in own if not each.is_task]
    for each in solved:
        wrong = f"def {each.name}(*given):\n    return 7"
        assert answer(page, wrong, each.name) == "✗ " + in_the_notebook(wrong, each.name)
        assert answer(page, each.solution, each.name).startswith("✓ Right.")
    assert page.locator("textarea").count() == len(solved)
    assert page.get_by_text("This task uses scikit-learn").count() == len(own) - len(solved)
    progress = page.locator(".sidebar-tree .current-page > a")
    expect(progress).to_have_attribute("data-progress", f"{len(solved)} of {len(solved)} ✓")


def test_prints_and_errors_show_as_text(visit):
    page = visit(FIRST)
    printed = page.locator(".course-exercise .course-printed")
    assert "Not tried yet" in answer(page, "def rmse(a, b):\n    print('<b>λ</b>', end='')")
    assert printed.inner_text().startswith("<b>λ</b>")
    assert "(at return a / nope)" in answer(page, "def rmse(a, b):\n    return a / nope")
    assert printed.inner_text() == ""
    said = answer(page, "x = 1\ndef rmse(a, b)\n    return 1")
    assert "SyntaxError" in said and "line 2" in said and "in_browser" not in said
    assert "<i>x" in answer(page, "raise SystemExit('<i>x')")
    assert "must define a function named rmse" in answer(page, "def other(): ...")
    assert "there is only numpy" in answer(page, "from helpers import Linear")
    assert "as arguments" in answer(page, "def rmse(a, b):\n    return input()")
    answer(page, "np.mean = 3")
    assert answer(page, RIGHT).startswith("✓ Right.")


def test_an_answer_may_call_an_earlier_one(visit):
    page = visit("02_model_selection.html")
    helper = (
        "def k_fold_error(*_): ...\nprint('quiet')\nscale = lambda a, b: (b - a.mean()) / a.std()"
    )
    page.locator("[data-exercise=choose_and_report] textarea").fill("while True: pass")
    page.locator("[data-exercise=k_fold_error] textarea").fill(helper)
    code = "def standardize(a, b):\n    k_fold_error()\n    return scale(a, b)"
    assert answer(page, code, "standardize").startswith("✓ Right.")
    page.locator("[data-exercise=k_fold_error] textarea").fill("def k_fold_error(")
    assert "Your answer to k_fold_error raised SyntaxError" in answer(page, code, "standardize")


def test_an_answer_may_call_a_function_that_the_lesson_has_defined(visit):
    page = visit("06_neural_networks.html")
    code = EXERCISES["forward_pass"].solution.replace("1 / (1 + np.exp(-(A @ W + b)))", "{}")
    assert answer(page, code.format("sigmoid(A @ W + b)"), "forward_pass").startswith("✓ Right.")
    assert "only numpy" in answer(page, code.format("train.y"), "forward_pass")


def test_an_endless_loop_can_be_stopped(visit):
    page, loop = visit(FIRST), "while True:\n    print('again')"
    page.locator("textarea").fill(loop)
    page.locator("textarea").press("Shift+Enter")
    expect(page.locator(".course-exercise .course-printed")).to_contain_text("The rest is left out")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".course-outcome")).to_contain_text("Stopped")
    expect(page.locator("textarea")).to_have_value(loop)
    page.get_by_role("button", name="Check").click()  # a new check stops it too
    assert answer(page, RIGHT).startswith("✓ Right.")


def test_python_that_fails_to_load_says_so_and_loads_later(visit):
    page = visit(FIRST)
    page.context.route("**/*.wasm", lambda route: route.abort())
    assert "could not be loaded" in answer(page, RIGHT)
    page.context.unroute("**/*.wasm")
    assert answer(page, RIGHT).startswith("✓ Right.")


def test_the_editor_works_by_keyboard(visit):
    editor = visit(FIRST).locator("textarea")
    editor.fill("")
    editor.press_sequentially("if a:\nb\nc")
    editor.press("Control+[")
    expect(editor).to_have_value("if a:\n    b\nc")
    editor.press("Control+a")
    editor.press("Control+]")
    expect(editor).to_have_value("    if a:\n        b\n    c")
    editor.press("Tab")
    expect(editor.page.get_by_role("button", name="Check")).to_be_focused()


def test_answers_survive_a_reload_and_can_be_downloaded(visit, site):
    page = visit(FIRST)
    answer(page, RIGHT)
    page.reload()
    expect(page.locator("textarea")).to_have_value(RIGHT)
    expect(page.locator(".course-outcome")).to_contain_text("solved")
    page.locator("textarea").press("x")
    page.locator("textarea").press("Backspace")
    expect(page.locator(".current-page > a")).to_have_attribute("data-progress", "1 of 1 ✓")
    other = page.context.new_page()
    other.goto(site + FIRST)
    other.locator("textarea").fill(RIGHT + "# a note")
    expect(page.locator("textarea")).to_have_value(RIGHT + "# a note")
    page.goto(site)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my answers").click()
    assert RIGHT + "# a note" in Path(download.value.path()).read_text("utf-8")
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete my answers").click()
    expect(other.locator("textarea")).to_have_value(re.compile(r"\.\.\.\s*$"))


@pytest.mark.parametrize("version", [1, 2])
def test_what_format_1_stored_opens_and_a_newer_format_is_not_overwritten(visit, version):
    page, stored = visit(FIRST), {"version": version, "code": "x = 'é'", "status": "right"}
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(stored)])
    page.reload()
    expect(page.locator("textarea")).to_have_value("x = 'é'")
    page.locator("textarea").fill("y = 1")
    now = json.loads(page.evaluate("key => localStorage.getItem(key)", KEY))
    assert now == (stored if version == 2 else stored | {"code": "y = 1", "status": "not checked"})
    assert ("newer version" in page.locator(".course-unsaved").text_content()) == (version == 2)


def test_a_browser_that_keeps_nothing_says_so(visit):
    page = visit(FIRST)
    page.evaluate("void (Storage.prototype.setItem = () => { throw Error('full') })")
    page.locator("textarea").fill(RIGHT)
    expect(page.get_by_role("alert")).to_contain_text("Copy it before you leave")
