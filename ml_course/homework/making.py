"""Make the students' version of a sheet, after trying its source for the faults that cost marks."""

import ast
import json
import re
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
from joblib.externals.loky import ProcessPoolExecutor

from ml_course.classroom.copying import NOTEBOOKS
from ml_course.classroom.stamps import KEY, make_stamp
from ml_course.classroom.writing import write_and_keep
from ml_course.homework import last_cell
from ml_course.homework.key import TEXT, Question, Questions, require_same_answers
from ml_course.homework.source import CHART, Source, as_python, is_id_cell

TRIAL_IDS = [f"trial{number}" for number in range(20)]
MISPLACED = re.compile(r"(?m)^[ \t]*#+ *(?i:(begin )?solution\W*$)|# *SOLUTION")
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
ID_CELL = """student_id = ""  # type your id between the quotes

student_id = str(student_id).strip().lower()
if not student_id:
    raise ValueError("Type your id in the first line of this cell, and run it again.")"""
HANDING_IN = """## Handing in

1. Restart the kernel and run all cells, so that every answer comes from your code as it is now.
2. Read what the last cell prints, and mend each line that has a ✗.
3. Save the notebook **with its outputs**, and hand in the `.ipynb` file. Any file name will do.

Your answers are read from the output of the last cell. If you change one, run that cell again."""


def make_sheet(path: Path, output: Path) -> None:
    """The command `ml-course sheet`."""
    source = Source(path)
    if output.suffix != ".ipynb" or (output.exists() and output.samefile(path)):
        raise ValueError("--output must end in .ipynb, and must not be the source itself.")
    keys = [source.solution.work_out(student_id) for student_id in TRIAL_IDS]
    notebook = students_version(source, keys[0])
    if any(_outline(key) != _outline(keys[0]) for key in keys):
        raise ValueError("Every id must get the same questions, with the same options and points.")
    # `hash` and the order of a set differ only between two processes.
    with chdir(NOTEBOOKS), ProcessPoolExecutor(1) as fresh:
        require_same_answers(keys[0], fresh.submit(source.solution.work_out, TRIAL_IDS[0]).result())

    print(f"{source.title}, tried with {len(keys)} ids:")
    for name in keys[0]:
        print(f"  {name}: {_variety([key[name] for key in keys])}")
    write_and_keep(output, (nbformat.writes(notebook) + "\n").encode())
    print(f"Wrote {output}. Hand out that file, and keep {path.name} for grading.")


def students_version(source: Source, questions: Questions) -> Any:
    """Return a new notebook. Only text and pasted pictures come from the source, never outputs."""
    _require_no_solution(source, questions)
    cells = []
    for cell in source.public:
        if cell.cell_type == "code":
            code = ID_CELL if is_id_cell(cell) else CHART.sub("", cell.source, count=1)
            cells.append(nbformat.v4.new_code_cell(code))
        else:
            pictures = {"attachments": cell.attachments} if cell.get("attachments") else {}
            cells.append(nbformat.v4.new_markdown_cell(cell.source, **pictures))
    cells.append(nbformat.v4.new_markdown_cell(HANDING_IN))
    cells.append(nbformat.v4.new_code_cell(_last_cell(source, questions)))
    for place, cell in enumerate(cells):
        cell.id = f"sheet-{place}"
        if cell.cell_type == "code":
            cell.metadata.tags = ["nbval-skip"]  # without an id, a sheet stops on purpose
    stamp = make_stamp(cells, version("what-to-try-next"))
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, KEY: stamp}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def _require_no_solution(source: Source, questions: Questions) -> None:
    """The students' cells must set each answer to a blank, and to nothing else."""
    blank, filled = set(), set()
    for number, cell in enumerate(source.cells, start=1):
        if cell not in source.public:
            continue
        if MISPLACED.search(cell.source):
            raise ValueError(
                f"Students would get cell {number}, which is marked as a solution further down. "
                "Give the solution a cell of its own, with # SOLUTION as its first line."
            )
        try:
            statements = ast.parse(as_python(cell.source)).body if cell.cell_type == "code" else []
        except SyntaxError as error:
            raise ValueError(f"Cell {number} is not Python: {error.msg}.") from None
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
    return isinstance(value, ast.Constant) and (
        value.value in (None, ...) or not str(value.value).strip()
    )


def _assigned(statement: ast.stmt) -> set[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _last_cell(source: Source, questions: Questions) -> str:
    def literal(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    forms = "".join(f"    {literal(name)}: {literal(q.form)},\n" for name, q in questions.items())
    call = f"store({literal(source.title)}, {literal(source.version)}, forms, globals())"
    return f"{Path(last_cell.__file__).read_text('utf-8')}\n\nforms = {{\n{forms}}}\n{call}"


def _outline(questions: Questions) -> list[Any]:
    return [(name, question.form, question.points) for name, question in questions.items()]


def _variety(question_by_id: list[Question]) -> str:
    """Say whether copying would pay, and whether a known mistake would go unnoticed."""
    if question_by_id[0].form == TEXT:
        return "written"
    count = len({question.right for question in question_by_id})
    words = f"{count} different answers" if count > 1 else "the same answer for everyone"
    for mistake in question_by_id[0].mistakes:
        lucky = sum(each.is_right(each.mistakes.get(mistake)) for each in question_by_id)
        words += f"\n    for {lucky} ids this mistake gets the points: {mistake}" * bool(lucky)
    return words
