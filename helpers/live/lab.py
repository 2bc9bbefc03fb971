"""A lab: a figure, its controls, and a function that draws what they ask for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from helpers.live import current_figure, mistakes
from helpers.live.controls import Slider
from helpers.live.stage import Stage
from helpers.live.variables import Variables


class Lab:
    """A chart that follows its controls. It shows itself as the last line of a cell.

    `move` takes one argument for each control, draws on the figure, and returns a sentence that
    reads the chart aloud. Every move starts from the figure as you made it. Each setting is drawn
    once and kept, so `move` must give the same picture whenever it gets the same values.

    A lab is quicker if `move` only updates artists that exist already, and `moving` lists them.

    A lab that needs long for a setting passes `slow="Training…"`. It then draws only what is asked
    for, and shows those words meanwhile.
    """

    def __init__(
        self,
        figure: Figure,
        move: Callable[..., str],
        moving: Iterable[Artist] = (),
        slow: str = "",
        **controls: Slider,
    ) -> None:
        mistakes.check_figure(figure)
        mistakes.check_controls(move, controls)
        self.figure, self.move, self.moving = figure, move, mistakes.as_artists(moving, figure)
        self.slow, self.controls = slow, controls
        self.start = [control.start for control in controls.values()]
        self._stage, self._variables = Stage(figure, self.moving), Variables(move)
        current_figure.close(figure)

    def frame(self, places: Sequence[int]) -> dict[str, Any]:
        """Draw the setting where each control stands at the given place among its values."""
        with self.moved_to(places) as sentence:
            return self._stage.draw() | {"sentence": sentence}

    @property
    def background(self) -> str:
        """What never moves, as SVG. It is there once a frame has been drawn."""
        return self._stage.background

    @contextmanager
    def moved_to(self, places: Sequence[int]) -> Iterator[str]:
        """Leave the figure at this setting for the length of the block, and give its sentence."""
        pairs = zip(self.controls.items(), places, strict=True)
        values = {name: control.values[k] for (name, control), k in pairs}
        with self._variables.as_they_were(), self._stage.fresh():
            with self._stage.watching(), current_figure.set_to(self.figure):
                sentence = self.move(**values)
            if not isinstance(sentence, str):
                raise ValueError('move must return a sentence, as in return f"Degree {degree}."')
            yield sentence

    def _frame_or_error(self, places: Sequence[int]) -> dict[str, Any]:
        try:
            return self.frame(places)
        except Exception as error:
            return {"error": mistakes.explain(error, self._variables.notebook)}
        except KeyboardInterrupt:  # or the browser would ask again, and again be interrupted
            return {"error": "You interrupted Python. Run the cell again to draw this setting."}

    def _looks_the_same_elsewhere(self, first: dict[str, Any]) -> bool:
        ends = [0 if each.start else len(each.values) - 1 for each in self.controls.values()]
        return self._frame_or_error(ends).get("svg") == first["svg"]

    def __repr__(self) -> str:
        return f"A lab for {', '.join(self.controls)}"

    def _ipython_display_(self) -> None:
        from helpers.live import display, widget  # ipywidgets loads only when a lab is shown

        with (
            mistakes.told_briefly(self._variables.notebook),
            self.moved_to(self.start) as sentence,
        ):
            draws = bool(self._stage.changed)
            first = self._stage.draw() | {"sentence": sentence}
            setup = {
                "first": first,
                "background": self.background,
                "shape": list(map(float, self.figure.bbox.size)),
                "slow": self.slow,
            }
            chart, widgets = widget.build(self.controls, self._frame_or_error, setup)
            display.show(widgets, self.figure, sentence)
        if not draws and self._looks_the_same_elsewhere(first):
            chart.warning = mistakes.DRAWS_NOTHING
