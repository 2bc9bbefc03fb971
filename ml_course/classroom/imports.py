"""Find the imports that a learner's code relied on, and that the new lesson no longer has."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any

STATEMENT = re.compile(r"^(?:from [\w.]+ import \([^)]*\)|(?:from|import) .*)", re.MULTILINE)
PRIVATE = re.compile(r"\w+ (helpers|ml_course)\.")  # modules that move between releases


def lost_imports(
    old_cells: list[Any], cells: list[Any], is_theirs: Callable[[Any], bool]
) -> Iterator[list[str]]:
    """For each cell of theirs, yield the old imports that it uses and that no cell above it has."""
    old = {line: name for cell in old_cells for line, name in _imports(cell)}
    present: set[str] = set()
    for cell in cells:
        present.update(line for line, _ in _imports(cell))
        used = {"*", *re.findall(r"\w+", cell.source)} if is_theirs(cell) else set()
        lost = [line for line, name in old.items() if name in used and line not in present]
        present.update(lost)
        yield [line for line in lost if not PRIVATE.match(line)]


def _imports(cell: Any) -> Iterator[tuple[str, str]]:
    """Yield a statement for each imported name, and that name. A cell need not be valid Python."""
    for text in STATEMENT.findall(cell.source) if cell.cell_type == "code" else []:
        try:
            statements = ast.parse(text).body
        except SyntaxError:
            continue
        for statement in statements:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                for alias in list(statement.names):
                    statement.names = [alias]
                    yield ast.unparse(statement), (alias.asname or alias.name).split(".")[0]
