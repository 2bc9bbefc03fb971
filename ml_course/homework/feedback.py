"""A page of feedback for each student and sheet. It needs no other file, and runs no script."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from typing import Any

from helpers.words import number
from ml_course.homework.grading import Grade
from ml_course.homework.key import Question

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{sheet}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em;
  overflow-wrap: anywhere; }}
h3 {{ font-size: 1em; margin: 0; }}
section {{ border-left: 4px solid gray; margin: 1em 0; padding-left: 0.8em; }}
section p, ul {{ margin: 0.2em 0; }}
blockquote {{ white-space: pre-wrap; margin: 0.5em 0; padding: 0.5em; background: #8882; }}
.right {{ border-color: green; }} .wrong {{ border-color: orange; }}
</style>
<main><h1>{sheet}</h1>
<p>For the id <b>{student}</b>: <b>{total:g} of {out_of:g} points</b>{besides}.</p>
<h2>Your answers</h2>
{sections}
</main></html>
"""


def feedback_pages(grades: list[Grade]) -> Iterator[tuple[str, bytes]]:
    """Yield a file name and a page for each grade. Only letters and digits reach the name."""
    used: Counter[str] = Counter()
    for grade in grades:
        name = "--".join(map(_slug, [grade.student_id, grade.sheet]))
        used[name] += 1
        page = PAGE.format(
            sheet=escape(grade.sheet),
            student=escape(grade.student_id),
            total=grade.total,
            out_of=grade.out_of,
            besides=", without the written answers" if grade.written else "",
            sections="\n".join(_section(grade, question) for question in grade.questions),
        )
        count = f" ({used[name]})" if used[name] > 1 else ""
        yield f"{name}{count}.html", page.encode(errors="replace")


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower())[:30].strip("-") or "x"


def _section(grade: Grade, question: Question) -> str:
    answer, name = grade.answers[question.name], escape(question.name)
    if question in grade.written:
        rubric = [f"{words} ({points:g})" for words, points in question.rubric.items()]
        return (
            f"<section><h3>{name}: your teacher gives up to {question.points:g}</h3>"
            f"<blockquote>{escape(answer or 'No answer was stored.')}</blockquote>"
            f"<p>What earns the points:</p>{_list(rubric)}</section>"
        )
    sign, kind = ("✓", "right") if question.is_right(answer) else ("✗", "wrong")
    missing = "No answer was stored, or none in the form that the sheet asks for."
    said = missing if answer is None else f"You answered {_shown(answer)}."
    if kind == "wrong":
        said += f" For your data, the right answer is {_shown(question.right)}."
    mistakes = question.mistakes_behind(answer)
    likely = f"<p>What may have happened:</p>{_list(mistakes)}" if mistakes else ""
    return (
        f'<section class="{kind}"><h3>{sign} {name}: {grade.points(question):g} of '
        f"{question.points:g}</h3><p>{escape(said)}</p>{likely}</section>"
    )


def _shown(answer: Any) -> str:
    return f"“{answer}”" if isinstance(answer, str) else number(answer, digits=5, tolerance=0)


def _list(items: list[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in items) + "</ul>"
