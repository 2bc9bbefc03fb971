"""Render a figure as a still background, and its moving artists as small frames."""

import re
from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO, StringIO
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.text import Text

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
FORMULA = re.compile(r"\$[^$]*[\\^_][^$]*\$")  # as in $\lambda$, $x^2$ or $J_{cv}$


class Renderer(RendererSVG):
    """matplotlib takes these choices from global settings, which belong to the learner."""

    def _draw_text_as_path(self, *args: Any, **options: Any) -> None:
        """Write letters as letters. Their outlines would make a frame several times as large."""
        self._draw_text_as_text(*args, **options)

    def _make_id(self, kind: str, content: Any) -> str:
        """The same picture always gets the same ids."""
        return kind + sha256(str(content).encode()).hexdigest()[:10]

    def option_image_nocomposite(self) -> bool:
        return True  # of two images, one may move and the other not


def draw(figure: Figure, artists: Sequence[Artist]) -> str:
    """Return SVG, the size of the figure, that holds only these artists."""
    out = StringIO()
    figure.dpi = 72  # SVG measures in points. `set_dpi` would mark the whole figure as changed.
    renderer = Renderer(*figure.bbox.size, out, metadata=NO_METADATA)
    for artist in sorted(artists, key=Artist.get_zorder):
        _keep_prices_plain(artist)
        artist.draw(renderer)
    renderer.finalize()
    svg = out.getvalue()
    svg = re.sub("<style.*?</style>", "", svg[svg.index("<svg") + 4 :], count=1)  # it would leak
    svg = re.sub(r'(?<= d=")[^"]+', lambda path: re.sub(r"(\.\d\d)\d+", r"\1", path[0]), svg)
    svg = re.sub(r"image-rendering:[\w-]+;?", "", svg)  # let the browser smooth a coarse shading
    return '<svg stroke-linejoin="round"' + re.sub(r"\n +", "\n", svg)


def background(figure: Figure, moving: Sequence[Artist]) -> str:
    """Return SVG of everything that never moves."""
    # Hiding them would change the layout: a hidden title, for one, ends up in the wrong place.
    for artist in moving:
        vars(artist)["draw"] = lambda _renderer: None
    try:
        return draw(figure, [figure])
    finally:
        for artist in moving:
            vars(artist).pop("draw", None)


def png(figure: Figure) -> bytes:
    return image(figure, format="png", dpi=96, metadata={"Software": None})


def image(figure: Figure, **options: Any) -> bytes:
    """Return the file that `savefig` writes with these options."""
    out = BytesIO()
    _keep_prices_plain(figure)
    figure.savefig(out, **options)
    return out.getvalue()


def _keep_prices_plain(artist: Artist) -> None:
    """Stop matplotlib from reading what stands between two prices as mathematics."""
    for text in artist.findobj(Text):
        if "$" in text.get_text() and not FORMULA.search(text.get_text()):
            text.set_parse_math(False)
