"""Find the imports that a learner's code relied on, and that the new lesson no longer has."""

import ast
import re
from collections.abc import Iterator
from typing import Any

STATEMENT = re.compile(r"^(?:from [\w.]+ import \([^)]*\)|(?:from|import) .*)", re.MULTILINE)
PRIVATE = re.compile(r"\w+ (helpers|ml_course)\.")  # modules that move between releases


def lost_imports(old_cells: list[Any], new_cells: list[Any], code: str) -> list[str]:
    """Return each statement that only the old cells have, if `code` uses the name it imports."""
    used = {"*", *re.findall(r"\w+", code)}
    present = {statement for _, statement in _imports(new_cells)}
    needed = [statement for name, statement in _imports(old_cells) if name in used]
    return [each for each in dict.fromkeys(needed) if not (each in present or PRIVATE.match(each))]


def _imports(cells: list[Any]) -> Iterator[tuple[str, str]]:
    """Yield each imported name, with a statement for it alone. Cells need not be valid Python."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    for text in STATEMENT.findall(code):
        try:
            statement = ast.parse(text).body[0]
        except SyntaxError:
            continue
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in list(statement.names):
                statement.names = [alias]
                yield (alias.asname or alias.name).split(".")[0], ast.unparse(statement)
