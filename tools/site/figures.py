"""Pictures and labs as HTML, with their files. This runs in the kernel that runs a lesson."""

import gzip
import itertools
import json
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from IPython.display import HTML, display
from matplotlib.figure import Figure

from helpers import Clinic, Lab, Menu, Slider
from helpers.charts import svg
from helpers.live.picture import Picture
from helpers.live.widget import label_of
from tools.site.pages import needs_notebook, save

PIECE = 150_000  # letters of frames in one file, before it is compressed
DPI, PIXELS = 160, 96  # to an inch: in the file, and on the page


def show_as_html(files: Path) -> None:
    """From now on, whatever the lesson shows is written to `files`, and shown as HTML."""
    numbers = itertools.count(1)
    shows: dict[Any, Any] = {
        Picture: lambda shown: picture(shown, files),
        Lab: lambda shown: lab(shown, next(numbers), files),
        Clinic: lambda _: needs_notebook("The clinic"),
    }
    for kind, as_html in shows.items():
        kind._ipython_display_ = lambda self, as_html=as_html: display(HTML(as_html(self)))


def picture(shown: Picture, files: Path) -> str:
    """On a narrow screen, each pane shows one part of the same image."""
    figure, (width, height) = shown.figure, shown.figure.get_size_inches() * PIXELS
    webp = svg.image(figure, format="webp", dpi=DPI, pil_kwargs={"lossless": True})
    address = save(files, webp, ".webp")
    image = f'<img src="{address}" width="{width:.0f}" height="{height:.0f}" loading="lazy"'
    panes = "".join(
        f'<div class="course-{kind}" style="--x:{x:.0f};--y:{y:.0f};--w:{w:.0f};--h:{h:.0f}">'
        f'{image} alt=""></div>'
        for kind, (x, y, w, h) in _panes(figure)
    )
    return (
        f'<figure class="course-picture" style="--width:{width:.0f};--height:{height:.0f}">'
        f'{image} alt="{escape(shown.alt)}"><div class="course-panes" role="img" '
        f'aria-label="{escape(shown.alt)}">{panes}</div>'
        f"<figcaption>{escape(shown.caption)}</figcaption></figure>"
    )


def lab(shown: Lab, number: int, files: Path) -> str:
    """Draw every setting. They are listed with the last control changing fastest."""
    places = [range(len(control.values)) for control in shown.controls.values()]
    frames = [shown.frame(setting) for setting in itertools.product(*places)]
    size = max(1, PIECE * len(frames) // sum(len(frame["svg"]) for frame in frames))
    pieces = [
        json.dumps({"background": shown.background, "frames": frames[start : start + size]})
        for start in range(0, len(frames), size)
    ]
    name = sha256("".join(pieces).encode()).hexdigest()[:12]  # no cache can hold a stale piece
    for k, piece in enumerate(pieces):
        (files / f"figures/{name}-{k}.bin").write_bytes(gzip.compress(piece.encode(), mtime=0))

    with shown.moved_to(shown.start) as sentence:
        still = picture(Picture(shown.figure, sentence), files)
    shape = shown.figure.get_size_inches().tolist()
    setup = {"pieces": f"figures/{name}", "size": size, "shape": shape, "sentence": sentence}
    controls = (_control(f"{number}.{key}", key, each) for key, each in shown.controls.items())
    return (
        f'<div class="course-lab" id="lab-{number}" data-setup="{escape(json.dumps(setup))}">'
        f'<div class="course-controls">{"".join(controls)}</div><div></div>{still}</div>'
    )


def _control(key: str, name: str, control: Slider) -> str:
    """`key` names it in the page's address."""
    both = f'id="control-{key}" name="{key}" autocomplete="off"'
    both += f' data-texts="{escape(json.dumps(control.texts))}"'
    if isinstance(control, Menu):
        options = "".join(
            f'<option value="{k}"{" selected" * (k == control.start)}>{escape(text)}</option>'
            for k, text in enumerate(control.texts)
        )
        field = f"<select {both}>{options}</select>"
    else:
        ends = f'min="0" max="{len(control.values) - 1}" value="{control.start}"'
        room = f'style="min-width:{max(map(len, control.texts))}ch"'
        field = f'<input type="range" {both} {ends}><span aria-hidden="true" {room}></span>'
    return f'<div><label for="control-{key}">{escape(label_of(name, control))}</label>{field}</div>'


def _panes(figure: Figure) -> list[tuple[str, list[float]]]:
    """Cut out the legend, then cut between the panels. Each is x, y, width and height in pixels."""
    figure.draw_without_rendering()
    width, height = figure.bbox.size
    legends = [each.get_window_extent().padded(2) for each in figure.legends]
    legends = [box for box in legends if box.y0 > 0.85 * height]  # a row above the panels
    top = min([height, *(box.y0 for box in legends)])
    parts = filter(
        None, (axes.get_tightbbox(bbox_extra_artists=axes.texts) for axes in figure.axes)
    )
    cuts, reach = [0.0], None
    for box in sorted(parts, key=lambda box: box.x0):
        if reach is not None and box.x0 > reach:
            cuts.append(max(reach, box.x0 - 6))
        reach = max(box.x1, reach or 0)
    boxes = [("legend", (box.x0, height - box.y1, box.width, box.height)) for box in legends]
    boxes += [
        ("wide" if b - a > 0.7 * width else "panel", (a, height - top, b - a, top))
        for a, b in itertools.pairwise([*cuts, width])
    ]
    return [(kind, [each * PIXELS / figure.dpi for each in box]) for kind, box in boxes]
