"""The answer key, which a teacher's solution fills in for one student."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from ml_course.homework.last_cell import in_form, in_words

NUMBER, TEXT = "a number", "text"


@dataclass(frozen=True)
class Question:
    name: str  # of the student's variable
    form: Any  # NUMBER, TEXT or a list of options
    points: float
    right: Any = None
    also_right: Sequence[Any] = ()
    mistakes: Mapping[str, Any] = field(default_factory=dict)  # words, and the answer that results
    tolerance: float = 0.0
    rubric: Mapping[str, float] = field(default_factory=dict)

    def is_right(self, answer: Any) -> bool:
        return any(self._agrees(answer, value) for value in [self.right, *self.also_right])

    def mistakes_behind(self, answer: Any) -> list[str]:
        """Return each known mistake that leads to this answer, unless the answer is right."""
        known = {} if self.is_right(answer) else self.mistakes
        return [words for words, value in known.items() if self._agrees(answer, value)]

    def _agrees(self, answer: Any, value: Any) -> bool:
        if answer is None or value is None:
            return False
        if self.form != NUMBER or not self.tolerance:
            return answer == value
        near = abs(answer - value) <= self.tolerance * abs(value) + 1e-12
        return near or any(answer == float(f"{value:.{digits}g}") for digits in range(3, 16))


type Questions = dict[str, Question]


class Key:
    """Each method declares one question. `name` is the variable that holds a student's answer."""

    def __init__(self) -> None:
        self.declared: list[Question] = []  # running a cell again in Jupyter repeats its questions

    @property
    def questions(self) -> Questions:
        return {question.name: question for question in self.declared}

    def number(
        self,
        name: str,
        right: float,
        mistakes: Mapping[str, float] | None = None,
        points: float = 1,
        tolerance: float | None = None,
        also_right: Iterable[float] = (),
    ) -> None:
        """Accept what is within this share of `right`, or is it rounded to three or more digits.

        With `tolerance=0`, accept only the number itself. That is the default if `right` is an
        integer, such as a count or a year. Otherwise the default is 0.001.
        """
        if tolerance is None:
            tolerance = 0 if isinstance(right, Integral) else 0.001
        self._add(name, NUMBER, points, [right, *also_right], mistakes or {}, tolerance)

    def choice(
        self,
        name: str,
        right: Any,
        options: Iterable[Any],
        mistakes: Mapping[str, Any] | None = None,
        points: float = 1,
        also_right: Iterable[Any] = (),
    ) -> None:
        """Accept one of the options, which are words or numbers. Letter case does not count."""
        form = [in_form(each, TEXT) or in_form(each, NUMBER) for each in options]
        if None in form:
            raise ValueError(f'The options of {name} must be words or numbers, such as "yes".')
        self._add(name, form, points, [right, *also_right], mistakes or {})

    def written(self, name: str, rubric: Mapping[str, float]) -> None:
        """Leave it to the teacher. The rubric has what to look for, and the points for each."""
        self.declared.append(Question(name, TEXT, sum(map(float, rubric.values())), rubric=rubric))

    def _add(
        self,
        name: str,
        form: Any,
        points: float,
        rights: list[Any],
        mistakes: Mapping[str, Any],
        tolerance: float = 0.0,
    ) -> None:
        for right in rights:
            if in_form(right, form) is None:
                raise ValueError(
                    f"The right answer to {name} must be {in_words(form)}. It is {right!r}."
                )
        value, *others = (in_form(right, form) for right in rights)
        known = {words: in_form(each, form) for words, each in mistakes.items()}
        self.declared.append(
            Question(name, form, float(points), value, others, known, float(tolerance))
        )
        print(f"{name}: {value:.3g}" if isinstance(value, float) else f"{name}: {value}")
