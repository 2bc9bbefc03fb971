"""Judge a learner's function by its answers, and say only what those answers show."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from traceback import extract_tb
from typing import Any

import numpy as np

from helpers.data.rows import Rows, column_name

ROUNDED = "Your numbers are right, but rounded. Return them with all their digits."
DIFFERS = "Your answer differs on this input, which is one of those that `check` tries."
SQUARED_ROUNDING = 1e-20  # the error of an exact fit is below this, and differs by machine
MOST_NUMBERS = 60  # a larger array is described, and not written out

type Function = Callable[..., Any]
type Arguments = tuple[Any, ...]


class Mistake(Exception):
    """The words that the learner will read, and perhaps an example that bears them out."""

    def __init__(self, words: str, example: str = "") -> None:
        self.words, self.example = words, example


class Untried(Exception):
    """The function is still the stub."""


class Attempt:
    """A learner's function. It works on copies, and an error in it becomes a Mistake."""

    def __init__(self, name: str, function: Function) -> None:
        self.name, self.function = name, function

    def answers(self, inputs: Sequence[Arguments]) -> list[Any]:
        answers = [self._answer(arguments) for arguments in inputs]
        if all(answer is None or answer is ... for answer in answers):
            raise Untried
        return answers

    def _answer(self, arguments: Arguments) -> Any:
        try:
            answer = self.function(*deepcopy(arguments))
            return list(answer) if isinstance(answer, Iterator) else answer
        except Exception as error:
            raise Mistake(_describe(error), self.call(arguments)) from None

    def call(self, arguments: Arguments) -> str:
        """Write a call of the function, which the learner can paste into a cell."""
        parts = [written(argument) for argument in arguments]
        first = "from helpers import Rows\n" if "Rows(" in parts[0] else ""
        if sum(map(len, parts)) < 70:
            return f"{first}{self.name}({', '.join(parts)})"
        return "\n".join([f"{first}{self.name}(", *(f"    {part}," for part in parts), ")"])


def compare(
    attempt: Attempt,
    inputs: Sequence[Arguments],
    right: Function,
    mistakes: Mapping[str, Any],
    also_right: Iterable[Function] = (),
    tolerance: float = 1e-6,
) -> None:
    """Raise a Mistake unless the attempt agrees on every input with one right function.

    `mistakes` maps words to a function that makes that mistake. The words are used only if the
    attempt agrees with it on every input. Otherwise the learner sees the first input that went
    wrong, so list the smallest inputs first.
    """
    answers = attempt.answers(inputs)

    def agrees(function: Function) -> bool:
        pairs = zip(answers, inputs, strict=True)
        return all(same(answer, function(*arguments), tolerance) for answer, arguments in pairs)

    if any(map(agrees, [right, *also_right])):
        return
    for words, wrong in mistakes.items():
        if agrees(wrong):
            raise Mistake(words)

    expected = tuple(right(*arguments) for arguments in inputs)
    if any(same(answers, _rounded(expected, places), 1e-12) for places in range(7)):
        raise Mistake(ROUNDED)
    for arguments, answer, wanted in zip(inputs, answers, expected, strict=True):
        if not same(answer, wanted, tolerance):
            wanted = wanted.tolist() if isinstance(wanted, np.ndarray) else wanted
            results = f"# expected: {written(wanted)}\n# yours:    {written(answer)}"
            raise Mistake(DIFFERS, f"{attempt.call(arguments)}\n{results}")


def same(answer: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Are these the same words or numbers? A list may stand for an array, a column for a row."""
    if isinstance(expected, str) or isinstance(answer, str):
        return isinstance(answer, type(expected)) and answer.strip().lower() == expected
    try:
        if isinstance(expected, tuple):
            return all(same(*pair, tolerance) for pair in zip(answer, expected, strict=True))
        if np.iscomplexobj(answer):
            return False
        got, wanted = (np.squeeze(np.asarray(each, dtype=float)) for each in (answer, expected))
    except TypeError, ValueError, OverflowError:
        return False
    return got.shape == wanted.shape and np.allclose(got, wanted, tolerance, 1e-9, equal_nan=True)


def written(value: Any) -> str:
    """Write a value as Python code with seven digits, unless it is too large to read."""
    if isinstance(value, float) and not np.isfinite(value):
        return f"{'-' if value < 0 else ''}np.{abs(value)}"
    if hasattr(type(value), "__array__"):  # from numpy or pandas
        array = np.asarray(value)
        if array.size > MOST_NUMBERS:
            name = column_name(value, otherwise="values")
            return f"<{' × '.join(map(str, array.shape))} {name}>"
        return f"np.array({written(array.tolist())})" if array.ndim else written(array.item())
    if isinstance(value, list | tuple):
        items = [*map(written, value[:MOST_NUMBERS]), *["…"] * (len(value) > MOST_NUMBERS)]
        if isinstance(value, list):
            return f"[{', '.join(items)}]"
        return f"{'Rows' * isinstance(value, Rows)}({', '.join(items)}{',' * (len(items) == 1)})"
    if isinstance(value, float):
        value = float(f"{value:.7g}") if abs(value) > SQUARED_ROUNDING else 0.0
    return " ".join(repr(value).split())[:300]


def _rounded(value: Any, places: int) -> Any:
    if isinstance(value, tuple):
        return tuple(_rounded(part, places) for part in value)
    return value if isinstance(value, str) else np.round(np.asarray(value, dtype=float), places)


def in_one_line(error: Exception) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:400]}"


def _describe(error: Exception) -> str:
    """The error, and the learner's own line that led to it."""
    words = f"Your function raised {in_one_line(error)}"
    if "bitwise_xor" in words or "for ^" in words:
        words = "In Python a power is written `**`, and not `^`."
    own = extract_tb(error.__traceback__)[1:]  # the first frame is the checker's
    return f"{words} (at `{own[0].line}`)" if own and own[0].line else words
