"""Imports run one way, and each kind of library stays in its layer."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import helpers
from tools.build import LESSONS

ROOT = Path(__file__).parents[1]
LAYERS = [  # a part may import from itself, and from the parts in the lines above its own
    ["helpers.words", "helpers.data", "ml_course.spreadsheet"],
    ["helpers.judging"],
    ["helpers.models", "helpers.charts", "helpers.checking"],
    ["helpers.diagnostics", "helpers.live"],
    ["helpers.lessons", "ml_course.classroom", "ml_course.advisor.findings"],
    ["ml_course.advisor.read", "ml_course.homework"],
    ["ml_course.advisor.clean"],
    ["ml_course.advisor.pipeline"],
    ["ml_course.advisor.trials"],
    ["ml_course.advisor.conclude"],
    ["ml_course.advisor.report"],
    ["ml_course.advisor.diagnose"],
    ["ml_course.diagnosing"],
    ["ml_course.cli"],
]
DEPTHS = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
WIDGETS = {"helpers.live", "helpers.lessons"}
ONLY_IN = {
    "matplotlib": {"helpers.charts", "ml_course.advisor.report", "ml_course.homework", *WIDGETS},
    "ipywidgets": WIDGETS,
    "anywidget": WIDGETS,
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for package in ("helpers", "ml_course")
    for path in sorted((ROOT / package).rglob("*.py"))
    if path.name != "__init__.py"
}


def imports(path):
    """Every dotted name that a file imports, inside its functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def within(name, parts):
    return [part for part in parts if f"{name}.".startswith(f"{part}.")]


@pytest.mark.parametrize("module", MODULES)
def test_imports_run_one_way(module):
    [own] = within(module, DEPTHS)
    for name in imports(MODULES[module]):
        assert own in ONLY_IN.get(name.split(".")[0], {own}), name
        assert "pyplot" not in name
        for part in within(name, DEPTHS):
            assert part == own or DEPTHS[part] < DEPTHS[own], name
            assert part != "helpers.lessons" or part == own, name
        if name.split(".")[0] == "helpers" and not within(name, DEPTHS):
            assert own == "helpers.lessons", f"{name}: only a lesson may use the public names"


def test_no_import_circle():
    needs = {
        module: [each for name in imports(path) for each in within(name, MODULES)]
        for module, path in MODULES.items()
    }
    assert set(TopologicalSorter(needs).static_order()) == set(MODULES)  # or it raises CycleError


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
def test_a_lesson_keeps_to_its_own_folder(source):
    name = source.stem.split("_", 1)[1]
    folder = ROOT / "helpers" / "lessons" / name
    assert {"labs.py", "exercises.py", "quiz.toml"} <= {path.name for path in folder.iterdir()}
    for path in source, *folder.glob("*.py"):
        for each in imports(path):
            if each.startswith("helpers.lessons."):
                assert each.split(".")[2] in (name, "common"), f"{path.name} imports {each}"


def test_tests_import_no_benchmark():
    names = [name for path in (ROOT / "tests").rglob("*.py") for name in imports(path)]
    assert "pytest" in names
    assert not [name for name in names if name.startswith("benchmarks")]


def test_the_formulas_check_and_made_up_data_need_numpy_alone():
    script = """
import re, sys
before = set(sys.modules)
from helpers import Rows, Sealed, check, cost, disc, spirals, town, verdict, wave
from helpers.models import costs, features, linear, logistic, network, softmax
from helpers.checking import LESSONS
for path in LESSONS.glob("*/exercises.py"):
    for name in re.findall(r"@exercise\\ndef (\\w+)", path.read_text("utf-8")):
        assert check(name, lambda *_: 0).status == "not yet"
town(9), wave(9), disc(9), spirals(9)
loaded = {sys.modules[name] for name in set(sys.modules) - before}
tops = {each.__name__.split(".")[0] for each in loaded if getattr(each, "__file__", None)}
print(*sorted(name for name in tops - sys.stdlib_module_names if name[0] != "_"))
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert loaded.split() == ["helpers", "numpy"]


def test_every_public_name_loads():
    assert [getattr(helpers, name) for name in helpers.__all__].count(None) == 0
