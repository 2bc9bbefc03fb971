"""A lab: a figure, its controls, and a function that moves some of its artists."""

from collections.abc import Callable, Iterable, Sequence

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from helpers.charts import svg
from helpers.live.controls import Slider

MAX_CONTROLS = 8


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
        from helpers.live import display, widget  # ipywidgets loads only when a lab is shown

        first = self.frame(self.start)
        setup = {
            "first": first,
            "background": svg.background(self.figure, self.moving),
            "shape": list(map(float, self.figure.bbox.size)),
            "slow": self.slow,
        }
        display.show(widget.build(self.controls, self.frame, setup), self.figure, first["sentence"])
