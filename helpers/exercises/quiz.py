"""Quizzes as plain HTML, so they work with or without a kernel. Their text is in `quizzes/`."""

import tomllib
from pathlib import Path
from typing import Any

from helpers.words import plain

FOLDER = Path(__file__).with_name("quizzes")


class Quiz:
    def __init__(self, questions: list[dict[str, Any]]) -> None:
        self.questions = questions

    def __repr__(self) -> str:
        return "\n".join(f"{n}. {each['ask']}" for n, each in enumerate(self.questions, start=1))

    def _repr_html_(self) -> str:
        lines = ['<div class="course-quiz" style="max-width: 50em">']
        for n, question in enumerate(self.questions, start=1):
            lines.append(f'<p style="margin: 1em 0 0.3em"><b>{n}. {plain(question["ask"])}</b></p>')
            for option in question["options"]:
                mark = "✓ Right." if option.get("right") else "✗ Not this one."
                lines.append(
                    '<details style="margin-left: 1em"><summary style="cursor: pointer; '
                    f'padding: 3px 0">{plain(option["say"])}</summary><p style="margin: 0 0 0.5em '
                    f'1.2em"><b>{mark}</b> {plain(option["why"])}</p></details>'
                )
        return "\n".join([*lines, "</div>"])


def quiz(lesson: str) -> Quiz:
    """Return a lesson's questions. Open an answer to see whether it is right, and why."""
    files = {path.stem: path for path in FOLDER.glob("*.toml")}
    if lesson not in files:
        raise ValueError(f"There is no quiz named {lesson!r}. Choose from {sorted(files)}.")
    return Quiz(tomllib.loads(files[lesson].read_text(encoding="utf-8"))["question"])
