"""`check` tries a learner's function on fresh inputs, and `quiz` asks a lesson's questions.

Both find their content in the lessons' folders: `exercises.py` and `quiz.toml`.
"""

import tomllib
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from typing import Any

import numpy as np

from helpers.words import plain

LESSONS = Path(__file__).with_name("lessons")
ROUNDS = 5
UNTRIED, RIGHT, NOT_YET = "not tried yet", "right", "not yet"

Attempt = Callable[..., Any]
Judge = Callable[[Attempt, np.random.Generator], None]
JUDGES: dict[str, Judge] = {}


class Mistake(Exception):
    """Raised by a judge, with the words that the learner will read."""


class _Untried(Exception):
    pass


@dataclass(frozen=True)
class Outcome:
    exercise: str
    status: str
    message: str

    def __repr__(self) -> str:
        return f"{self.status.capitalize()}. {self.message}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        sign, color = {UNTRIED: ("○", "gray"), RIGHT: ("✓", "green"), NOT_YET: ("✗", "orange")}[
            self.status
        ]
        html = (
            f'<p style="border-left: 4px solid {color}; padding: 4px 10px">'
            f"<b>{sign} {self.status.capitalize()}.</b> {plain(self.message)}</p>"
        )
        return {"text/html": html}, {"exercise": self.exercise, "status": self.status}


def exercise(judge: Judge) -> Judge:
    """Register a judge under its name. It makes inputs, calls the attempt, and raises Mistake."""
    JUDGES[judge.__name__] = judge
    return judge


def check(name: str, function: Any) -> Outcome:
    """Try your function for the named exercise on several fresh inputs."""
    for path in LESSONS.glob("*/exercises.py"):
        import_module(f"helpers.lessons.{path.parent.name}.exercises")
    if name not in JUDGES:
        raise ValueError(f"There is no exercise named {name!r}. Choose from {sorted(JUDGES)}.")
    if not callable(function):
        return Outcome(name, NOT_YET, "Pass the function itself, without calling it.")

    answered = False

    def attempt(*arguments: Any) -> Any:
        nonlocal answered
        try:
            answer = function(*deepcopy(arguments))
        except Exception as error:
            raise Mistake(_describe(error)) from None
        if answer is None or answer is ...:
            raise _Untried
        answered = True
        return answer

    for seed in range(ROUNDS):
        try:
            JUDGES[name](attempt, np.random.default_rng([seed, *name.encode()]))
        except _Untried:
            if answered:
                return Outcome(name, NOT_YET, "For some inputs your function returns nothing.")
            return Outcome(name, UNTRIED, "Your function returns nothing so far.")
        except Mistake as mistake:
            return Outcome(name, NOT_YET, str(mistake))
    return Outcome(name, RIGHT, f"It gave the right answer on {ROUNDS} fresh inputs.")


def _describe(error: Exception) -> str:
    """The error, and the learner's own line that led to it."""
    words = f"Your function raised {type(error).__name__}: {error}"
    if "bitwise_xor" in words or "for ^" in words:
        words = "In Python a power is written `**`, and not `^`."
    own = extract_tb(error.__traceback__)[1:]  # the first frame is the checker's
    return f"{words} (at `{own[0].line}`)" if own and own[0].line else words


def same(answer: Any, expected: Any) -> bool:
    """Are these the same text, or the same numbers in the same shape, up to rounding?"""
    if isinstance(expected, str):
        return isinstance(answer, str) and answer.strip().lower() == expected
    try:
        got = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        return False
    return got.shape == np.shape(expected) and np.allclose(got, expected, rtol=1e-6, atol=1e-9)


def compare(answer: Any, right: Any, mistakes: Mapping[str, Any], hint: str) -> None:
    """Accept the right answer. Name a known mistake by the answer it gives; else give the hint."""
    if same(answer, right):
        return
    for message, wrong in mistakes.items():
        if same(answer, wrong):
            raise Mistake(message)
    raise Mistake(hint)


class Quiz:
    """Questions as plain HTML, so that they work with or without a kernel."""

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
    files = {path.parent.name: path for path in LESSONS.glob("*/quiz.toml")}
    if lesson not in files:
        raise ValueError(f"There is no quiz named {lesson!r}. Choose from {sorted(files)}.")
    return Quiz(tomllib.loads(files[lesson].read_text(encoding="utf-8"))["question"])
