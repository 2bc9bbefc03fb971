"""The widgets of one shown lab. `chart.js` is their other half, in the browser."""

import time
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from helpers.charts import svg
from helpers.labs.engine import Lab, Menu, Slider

BATCH_SECONDS = 0.03
LABELS = {"lam": "λ"}
HERE = Path(__file__).parent


class Chart(anywidget.AnyWidget):
    """Answers the browser's requests for frames."""

    _esm = (HERE / "chart.js").read_text(encoding="utf-8")
    _css = (HERE / "lab.css").read_text(encoding="utf-8")
    setup = traitlets.Dict().tag(sync=True)

    def __init__(self, lab: Lab, first: dict[str, str], controls: list[Any]) -> None:
        setup = {
            "first": first,
            "background": svg.background(lab.figure, lab.moving),
            "shape": list(map(float, lab.figure.bbox.size)),
            "start": lab.start,
            "controls": [control.model_id for control in controls],
            "counts": [len(control.values) for control in lab.controls.values()],
            "slow": lab.slow,
        }
        super().__init__(setup=setup)
        self.lab = lab
        self.on_msg(Chart.answer)

    def answer(self, wanted: list[list[int]], _buffers: Any = None) -> None:
        """Draw the wanted settings in order until the time is up. Always reply."""
        frames, deadline = [], time.monotonic() + BATCH_SECONDS
        try:
            for places in wanted:
                try:
                    frames.append([places, self.lab.frame(places)])
                except Exception as error:
                    frames.append([places, {"error": f"{type(error).__name__}: {error}"}])
                if time.monotonic() > deadline:
                    break
        finally:
            self.send(frames)


def build(lab: Lab, first: dict[str, str]) -> list[Any]:
    """Return every widget of the lab, the root first."""
    controls = [_control(name, control) for name, control in lab.controls.items()]
    chart = Chart(lab, first, controls)
    row = ipywidgets.Box(controls).add_class("course-controls")
    root = ipywidgets.VBox([row, chart]).add_class("course-lab")
    shown = [root, row, chart, *controls]
    return [*shown, *(each.layout for each in shown), *(each.style for each in controls)]


def _control(name: str, control: Slider) -> Any:
    kind = ipywidgets.Dropdown if isinstance(control, Menu) else ipywidgets.SelectionSlider
    return kind(
        options=[(text, place) for place, text in enumerate(control.texts)],
        index=control.start,
        description=control.label or LABELS.get(name, name.replace("_", " ")),
    )
