"""The controls of a lab: the values that each can take, and their texts."""

from collections.abc import Callable, Iterable
from typing import Any

from helpers.words import number


class Slider:
    """A control that steps through values. `show` turns a value into the text beside it."""

    def __init__(
        self,
        values: Iterable[Any],
        start: Any = None,
        label: str | None = None,
        show: Callable[[Any], str] | None = None,
    ) -> None:
        self.values, self.label = list(values), label
        if not self.values:
            raise ValueError("A control needs at least one value.")
        if start is not None and start not in self.values:
            raise ValueError(f"start={start!r} is not one of the control's values.")
        self.start = 0 if start is None else self.values.index(start)
        self.texts = [(show or _text)(value) for value in self.values]


class Menu(Slider):
    """A control for choices that have no order."""


def _text(value: Any) -> str:
    return number(value, digits=6) if isinstance(value, int | float) else str(value)
