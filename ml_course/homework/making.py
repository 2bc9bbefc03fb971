"""Make the students' version of a sheet."""

import json
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path
from typing import Any

from joblib.externals.loky import ProcessPoolExecutor
lazy import nbformat

from ml_course.classroom.copying import NOTEBOOKS
from ml_course.classroom.stamps import make_metadata
from ml_course.classroom.writing import write_and_keep
from ml_course.homework import last_cell
from ml_course.homework.key import TEXT, Question, Questions
from ml_course.homework.proofing import (
    TRIAL_IDS,
    require_no_solution,
    require_same_answers,
    require_same_data,
)
from ml_course.homework.source import CHART, Source, is_id_cell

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
    require_same_data(source.solution, TRIAL_IDS[0], keys[0])

    print(f"{source.title}, tried with {len(keys)} ids:")
    for name in keys[0]:
        print(f"  {name}: {_variety([key[name] for key in keys])}")
    write_and_keep(output, (nbformat.writes(notebook) + "\n").encode())
    print(f"Wrote {output}. Hand out that file, and keep {path.name} for grading.")


def students_version(source: Source, questions: Questions) -> Any:
    """Return a new notebook. Only text and pasted pictures come from the source, never outputs."""
    require_no_solution(source, questions)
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
    metadata = make_metadata(cells, version("what-to-try-next"))
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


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
        if lucky:
            words += f"\n    for {lucky} ids this mistake gets the points: {mistake}"
    return words
