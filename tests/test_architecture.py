"""Imports run one way, and each kind of library stays in its layer."""

import ast
from pathlib import Path

import pytest

import helpers

PACKAGE = Path(helpers.__file__).parent
LAYERS = [
    {"words", "classroom"},
    {"data", "models"},
    {"diagnostics"},
    {"charts"},
    {"reporting"},
    {"labs", "exercises"},
    {"cli"},
]
ONLY_IN = {"matplotlib": {"charts", "labs"}, "ipywidgets": {"labs"}, "anywidget": {"labs"}}
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path.name != "__init__.py"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_imports_run_one_way(path):
    own = path.relative_to(PACKAGE).with_suffix("").parts[0]
    depth = next(k for k, layer in enumerate(LAYERS) if own in layer)
    for library, *rest in imports(path):
        assert own in ONLY_IN.get(library, {own}), library
        assert "pyplot" not in rest
        if library == "helpers":
            assert rest[0] in {own}.union(*LAYERS[:depth]), rest
            assert (own, rest[0]) != ("charts", "models")


def test_every_public_name_loads():
    assert [getattr(helpers, name) for name in helpers.__all__].count(None) == 0
