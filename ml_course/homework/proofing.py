"""Try a teacher's source for the slips that would misgrade a class, or hand it the solution."""

import ast
import re
from collections.abc import Iterator
from typing import Any

import joblib

from ml_course.homework.key import TEXT, Questions
from ml_course.homework.solving import Solution
from ml_course.homework.source import Source

TRIAL_IDS = [str(1_000_000 + 7919 * k) for k in range(20)]
# A heading, bold text or a comment that begins with the word, or a call to the key.
LIKE_A_SOLUTION = re.compile(
    r"(?im)^[ \t]*[#*]+ *(begin )?solution\b|\bkey\.(number|choice|written)\(|import Key\b"
)
DATA = ("builtins", "numpy", "pandas")  # the modules of the values that two runs must share


def require_same_answers(first: Questions, second: Questions) -> None:
    for name, question in first.items():
        if question.form != TEXT and not question.is_right(second[name].right):
            raise ValueError(
                f"Two runs with one id gave {question.right!r} and {second[name].right!r} for "
                f"{name}. Seed all that is random from student_id, and do not use hash()."
            )


def require_same_data(solution: Solution, student_id: str, questions: Questions) -> None:
    """Students run other cells than grading does. The cells that both run must give the same."""
    theirs = dict(_data(solution, student_id, as_student=True))
    for (number, name), value in _data(solution, student_id, as_student=False):
        if name not in questions and theirs.get((number, name), value) != value:
            raise ValueError(
                f"After cell {number} of {solution.path.name}, students would have another {name} "
                "than grading has. A solution or a chart above it must not change their variables, "
                "or draw from their random numbers."
            )


def _data(solution: Solution, student_id: str, as_student: bool) -> Iterator[tuple[Any, str]]:
    """After each cell that both run, yield a hash of the plain data that it sets."""
    for cell, variables in solution.run(student_id, as_student):
        if cell.is_public and not cell.is_chart:
            for name in sorted(_assigned(ast.parse(cell.text))):
                value = variables.get(name)
                if name in variables and type(value).__module__.startswith(DATA):
                    try:
                        yield (cell.number, name), joblib.hash(value)
                    except Exception:  # such as a list of functions
                        continue


def require_no_solution(source: Source, questions: Questions) -> None:
    """The students' cells must set each answer to a blank, and to nothing else."""
    for number, cell in enumerate(source.cells, start=1):
        if cell in source.public and (found := LIKE_A_SOLUTION.search(cell.source)):
            raise ValueError(
                f"Students would get cell {number}, which has {found[0].strip()!r} in it. If that "
                "is a solution, give it a cell whose first line is # SOLUTION. If not, reword it."
            )
    blank, filled = set(), set()
    for code in source.solution.cells:
        try:
            statements = ast.parse(code.text).body if code.is_public else []
        except SyntaxError as error:
            raise ValueError(f"Cell {code.number} is not Python: {error.msg}.") from None
        for statement in statements:
            if isinstance(statement, ast.Assign) and _is_blank(statement.value):
                blank |= _assigned(statement)
            elif not isinstance(statement, ast.FunctionDef):
                filled |= _assigned(statement)
    for name in questions:
        if name in filled:
            raise ValueError(
                f"Students would get a cell that answers {name}. Begin that cell with # SOLUTION."
            )
        if name not in blank:
            raise ValueError(f"Students have no place for {name}. Give them a cell: {name} = None")


def _is_blank(value: ast.expr) -> bool:
    if isinstance(value, ast.Tuple):
        return all(map(_is_blank, value.elts))
    return isinstance(value, ast.Constant) and str(value.value).strip() in ("", "None", "Ellipsis")


def _assigned(code: ast.AST) -> set[str]:
    return {
        n.id for n in ast.walk(code) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
