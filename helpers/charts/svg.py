"""Render a figure as a still background, and its moving artists as small frames."""

import re
from collections.abc import Sequence
from io import BytesIO, StringIO

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axis import Tick
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.text import Text

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def draw(figure: Figure, artists: Sequence[Artist]) -> str:
    """Return SVG, the size of the figure, that holds only these artists."""
    out = StringIO()
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "course"}):
        figure.set_dpi(72)  # SVG measures in points
        renderer = RendererSVG(*figure.bbox.size, out, metadata=NO_METADATA)
        for artist in sorted(artists, key=Artist.get_zorder):
            artist.draw(renderer)
        renderer.finalize()
    svg = out.getvalue()
    svg = re.sub("<style.*?</style>", "", svg[svg.index("<svg") + 4 :], count=1)  # it would leak
    svg = re.sub(r'(?<= d=")[^"]+', lambda path: re.sub(r"(\.\d\d)\d+", r"\1", path[0]), svg)
    svg = re.sub(r"image-rendering:[\w-]+;?", "", svg)  # let the browser smooth a coarse shading
    return '<svg stroke-linejoin="round"' + re.sub(r"\n +", "\n", svg)


def background(figure: Figure, moving: Sequence[Artist]) -> str:
    """Return SVG of everything that never moves."""
    shown = [artist for artist in moving if artist.get_visible()]
    for artist in shown:
        artist.set_visible(False)
    try:
        return draw(figure, [figure])
    finally:
        for artist in shown:
            artist.set_visible(True)


def png(figure: Figure) -> bytes:
    out = BytesIO()
    figure.savefig(out, format="png", dpi=96, metadata={"Software": None})
    return out.getvalue()


def keep_text_plain(figure: Figure) -> None:
    """Stop matplotlib from reading what stands between two dollar signs as mathematics."""
    ticks = {id(text) for tick in figure.findobj(Tick) for text in tick.get_children()}
    for text in figure.findobj(Text):
        if id(text) not in ticks:  # matplotlib writes its own powers of ten that way
            text.set_parse_math(False)
