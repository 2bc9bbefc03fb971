"""A lab: a figure, its controls, and a function that moves some of its artists."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from helpers.charts import svg
from helpers.words import number

MAX_CONTROLS = 8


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


class Lab:
    """A chart that follows its controls. It shows itself as the last line of a cell.

    `move` takes one argument for each control, updates the `moving` artists, and returns a
    sentence that reads the chart aloud. Each setting is drawn once and kept, so `move` must give
    the same picture whenever it gets the same values. Everything else in the figure stays still.

    A lab that needs long for a setting passes `slow="Training…"`. It then draws only what is asked
    for, and shows those words meanwhile.
    """

    def __init__(
        self,
        figure: Figure,
        move: Callable[..., str],
        moving: Iterable[Artist],
        slow: str = "",
        **controls: Slider,
    ) -> None:
        if not 0 < len(controls) <= MAX_CONTROLS:
            raise ValueError(f"A lab needs 1 to {MAX_CONTROLS} controls, not {len(controls)}.")
        for name, control in controls.items():
            if not isinstance(control, Slider):
                raise ValueError(f"{name} must be a Slider or a Menu, as in Slider(range(1, 11)).")
        self.figure, self.move, self.moving = figure, move, list(moving)
        self.slow, self.controls = slow, controls
        self.start = [control.start for control in controls.values()]
        svg.keep_text_plain(figure)

    def frame(self, places: Sequence[int]) -> dict[str, str]:
        """Draw the setting where each control stands at the given place among its values."""
        pairs = zip(self.controls.items(), places, strict=True)
        sentence = self.move(**{name: control.values[k] for (name, control), k in pairs})
        if not isinstance(sentence, str):
            raise ValueError("A lab's move function must return a sentence about the chart.")
        return {"svg": svg.draw(self.figure, self.moving), "sentence": sentence}

    def _ipython_display_(self) -> None:
        from helpers.labs.display import show  # widgets load only when a lab is shown

        show(self)


def _text(value: Any) -> str:
    return number(value, digits=6) if isinstance(value, int | float) else str(value)
