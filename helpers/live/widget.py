"""The widgets of one shown lab. `lab.js` is their other half, in the browser."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from helpers.live.controls import Menu, Slider

BATCH_SECONDS = 0.03
LABELS = {"lam": "λ"}
HERE = Path(__file__).parent

type Draw = Callable[[Sequence[int]], dict[str, Any]]  # from the controls' places to a frame


def read(*paths: Path) -> str:
    """Join files into the one script, or the one style sheet, that a widget may have."""
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


class Chart(anywidget.AnyWidget):
    """Answers the browser's requests for frames."""

    _esm = read(*(HERE / name for name in ["screen.js", "frames.js", "notebook.js", "lab.js"]))
    _css = read(HERE / "screen.css", HERE / "lab.css")
    setup = traitlets.Dict().tag(sync=True)
    warning = traitlets.Unicode().tag(sync=True)

    def __init__(self, draw: Draw, setup: dict[str, Any]) -> None:
        super().__init__(setup=setup)
        self.draw = draw
        self.on_msg(Chart.answer)

    def answer(self, wanted: list[list[int]], _buffers: Any = None) -> None:
        """Draw the wanted settings in order until the time is up. Always reply."""
        if self.setup["slow"]:
            self.send("started")
        frames, deadline = [], time.monotonic() + BATCH_SECONDS
        try:
            for places in wanted:
                frames.append([places, self.draw(places)])
                if time.monotonic() > deadline:
                    break
        finally:
            self.send(frames)


def build(
    controls: dict[str, Slider], draw: Draw, setup: dict[str, Any]
) -> tuple[Chart, list[Any]]:
    """Return a lab's chart, and all its widgets with the root first. The browser gets `setup`."""
    inputs = [_control(name, control) for name, control in controls.items()]
    wiring = {
        "controls": [each.model_id for each in inputs],
        "start": [control.start for control in controls.values()],
        "counts": [len(control.values) for control in controls.values()],
    }
    chart = Chart(draw, setup | wiring)
    row = ipywidgets.Box(inputs).add_class("course-controls")
    root = ipywidgets.VBox([row, chart]).add_class("course-lab")
    shown = [root, row, chart, *inputs]
    return chart, [*shown, *(each.layout for each in shown), *(each.style for each in inputs)]


def label_of(name: str, control: Slider) -> str:
    return control.label or LABELS.get(name, name.replace("_", " "))


def _control(name: str, control: Slider) -> Any:
    kind = ipywidgets.Dropdown if isinstance(control, Menu) else ipywidgets.SelectionSlider
    label = label_of(name, control)
    letters = len(label) + max(4, *map(len, control.texts))
    return kind(
        options=[(text, place) for place, text in enumerate(control.texts)],
        index=control.start,
        description=label,
        layout={"flex": f"1 1 {10 + letters / 2}em"},  # long words must not squeeze the track
    )
