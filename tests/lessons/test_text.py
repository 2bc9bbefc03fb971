"""What every lesson promises its reader, as far as its text can show."""

import ast
import re

import pytest

from helpers import quiz
from tests.lessons.reading import EXERCISES, text
from tools.build import LESSONS, NOTEBOOKS, SOURCES

OUR_OWN_WORDS = r"(?i)\bhope|flatter|typical miss|gap rule\b|yardstick|\bchance|validation J\b"


def each(sources):
    return pytest.mark.parametrize("source", sources, ids=lambda source: source.stem)


def prose(source):
    return "\n\n".join(text(source, "markdown"))


@each(LESSONS)
def test_no_cell_of_a_student_asserts_and_the_source_does(source):
    assert not [cell for cell in text(source, "code") if re.search(r"\bassert\b", cell)]
    assert "\nassert " in source.read_text("utf-8")


@each(LESSONS)
def test_a_lesson_has_its_parts_in_order(source):
    parts = [
        "you will be able to",
        "picture to remember",
        "## Quiz",
        "## Summary",
        "glossary.ipynb#",
    ]
    places = [prose(source).index(part) for part in [*parts, "**To read**"]]
    assert places == sorted(places) and "$$" in prose(source)
    readings = prose(source).split("**To read**\n\n")[1].split("\n\n")[0]
    assert len(re.findall("^- ", readings, re.MULTILINE)) in (2, 3)
    assert "## The same in scikit-learn" in prose(source)


@each(LESSONS[1:])
def test_a_lesson_has_real_exercises_and_then_one_task(source):
    *exercises, task = own = [each for each in EXERCISES.values() if each.source == source]
    assert task.is_task and not any(each.is_task for each in exercises)
    assert sum(5 <= len(each.solution.splitlines()) <= 15 for each in exercises) in (2, 3)
    for each in own:
        assert re.match(r"<details><summary>Hint</summary>[^`]", each.folded)
        assert each.folded.index("</details>") < each.folded.index("Solution</summary>")


def test_the_student_runs_scikit_learn():
    code = [ast.parse(cell) for source in LESSONS for cell in text(source, "code")]
    used = {node.id for cell in code for node in ast.walk(cell) if isinstance(node, ast.Name)}
    assert used >= {
        *("train_test_split", "Pipeline", "PolynomialFeatures", "Ridge", "LogisticRegression"),
        *("ColumnTransformer", "cross_validate", "GridSearchCV", "MLPClassifier"),
        *("ValidationCurveDisplay", "LearningCurveDisplay"),
    }


@each(LESSONS)
def test_a_lesson_and_its_folder_use_the_words_of_the_field(source):
    folder = NOTEBOOKS.parent / "helpers" / "lessons" / source.stem[3:]
    for path in source, *folder.glob("*.py"), folder / "quiz.toml":
        assert not re.findall(OUR_OWN_WORDS, path.read_text("utf-8")), path


@each(SOURCES)
def test_every_dollar_sign_belongs_to_a_formula(source):
    for paragraph in prose(source).split("\n\n"):  # JupyterLab pairs even escaped signs
        assert "\\$" not in paragraph and paragraph.count("$") % 2 == 0, paragraph


@each(SOURCES)
def test_every_link_leads_somewhere(source):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(source)):
        [target] = [each for each in SOURCES if f"{each.stem}.ipynb" == file] if file else [source]
        headings = re.findall("^#+ (.*)", prose(target), re.MULTILINE)
        assert anchor in ["", *(heading.replace(" ", "-") for heading in headings)]


@each(LESSONS)
def test_each_question_has_one_right_answer_that_its_length_does_not_give_away(source):
    questions = quiz(source.stem[3:]).questions
    assert len(questions) >= 3
    for question in questions:
        assert sum(option.get("right", False) for option in question["options"]) == 1
        assert all(option["why"] for option in question["options"])
        lengths = [len(option["say"]) for option in question["options"]]
        assert max(lengths) - min(lengths) <= 10, question["ask"]


def test_no_blind_strategy_passes_the_quizzes():
    asked = [each["options"] for source in LESSONS for each in quiz(source.stem[3:]).questions]
    by_length = [sorted(options, key=lambda option: len(option["say"])) for options in asked]
    for orders in asked, by_length:
        for place in range(3):
            assert sum("right" in options[place] for options in orders) < 0.45 * len(asked)
