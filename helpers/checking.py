"""`check` tries a learner's function. Each lesson's `exercises.py` and `task.py` say on what."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from helpers.judging import Attempt, Mistake, Untried
from helpers.words import plain

LESSONS = Path(__file__).with_name("lessons")
UNTRIED, RIGHT, NOT_YET = "not tried yet", "right", "not yet"
MARKS = {UNTRIED: ("○", "gray"), RIGHT: ("✓", "green"), NOT_YET: ("✗", "orange")}

type Judge = Callable[[Attempt, np.random.Generator], None]
JUDGES: dict[str, Judge] = {}


@dataclass(frozen=True)
class Outcome:
    exercise: str
    status: str
    message: str
    example: str = ""

    def __repr__(self) -> str:
        return f"{self.status.capitalize()}. {self.message}\n{self.example}".rstrip()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        sign, color = MARKS[self.status]
        message = re.sub("`([^`]+)`", r"<code>\1</code>", plain(self.message))
        html = (
            f'<p style="border-left: 4px solid {color}; padding: 4px 10px">'
            f"<b>{sign} {self.status.capitalize()}.</b> {message}</p>"
        )
        if self.example:
            html += f'<pre style="white-space: pre-wrap">{plain(self.example)}</pre>'
        return {"text/html": html}, {"exercise": self.exercise, "status": self.status}


def exercise(judge: Judge) -> Judge:
    """Register a judge under its name. It makes inputs, calls the attempt, and raises Mistake."""
    JUDGES[judge.__name__] = judge
    return judge


def check(name: str, function: Any) -> Outcome:
    """Try your function for the named exercise on several inputs."""
    judge = _find_judge(name)
    if not callable(function):
        return Outcome(name, NOT_YET, "Pass the function itself, without calling it.")
    attempt = Attempt(name, function)
    try:
        judge(attempt, np.random.default_rng([*name.encode()]))
    except Untried:
        return Outcome(name, UNTRIED, "Your function returns nothing so far.")
    except Mistake as mistake:
        return Outcome(name, NOT_YET, mistake.words, mistake.example)
    return Outcome(name, RIGHT, "Your function passed on every input that was tried.")


def _find_judge(name: str) -> Judge:
    """The exercises come first, because they need only numpy. The tasks load scikit-learn."""
    for path in [*LESSONS.glob("*/exercises.py"), *LESSONS.glob("*/task.py")]:
        import_module(f"helpers.lessons.{path.parent.name}.{path.stem}")
        if name in JUDGES:
            return JUDGES[name]
    raise ValueError(f"There is no exercise named {name!r}. Choose from {sorted(JUDGES)}.")
