"""A figure on which each move starts afresh, and which notices what the move has changed."""

import operator
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.transforms import TransformNode

from helpers.charts import svg
from helpers.live.snapshot import Snapshot

LEFTOVER = (
    "move changed something that an earlier move drew, and that is gone: every move starts from "
    "the figure as you made it. Draw it anew each time, or make it before the lab."
)


class Stage:
    """Draws only the `moving` artists if nothing else has changed, and otherwise the whole figure.

    matplotlib calls an artist's `stale_callback` when the artist needs to be drawn again.
    """

    def __init__(self, figure: Figure, moving: Sequence[Artist]) -> None:
        self.figure, self.moving = figure, moving
        self.background = ""
        self.changed: set[Artist] = set()
        self._backgrounds: set[int] = set()  # with more than one, a browser may hold an old one

    @contextmanager
    def fresh(self) -> Iterator[None]:
        """Start from the figure as it was before any move. What the block adds is removed again."""
        if self.changed or self.figure.stale_callback != self._notice:
            self._remember()
        try:
            yield
        finally:
            if self._is_whole():
                self._undo()
            else:
                self._moving_at_rest.restore()
            self.changed.clear()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Also notice setters that tell nobody, such as a scatter plot's `set_array`."""
        before = {artist: list(vars(artist).values()) for artist in self._artists}
        try:
            yield
        finally:
            for artist, values in before.items():
                if any(map(operator.is_not, vars(artist).values(), values, strict=False)):
                    self.changed.add(artist)
        if not self.changed <= self._artists:
            raise ValueError(LEFTOVER)

    def draw(self) -> dict[str, str | bool]:
        """Return the SVG to show, and whether it is the whole figure or lies on the background."""
        whole = self._is_whole()
        artists = [self.figure] if whole else self.moving
        return {"svg": svg.draw(self.figure, artists), "whole": whole}

    def _is_whole(self) -> bool:
        only_moving = bool(self.moving) and self.changed <= self._moving_parts
        return not only_moving or len(self._backgrounds) > 1 or any(map(_is_opaque, self.moving))

    def _remember(self) -> None:
        """Take the figure as it is now: at the first move, or after other code has drawn on it."""
        self.background = svg.background(self.figure, self.moving)
        self._backgrounds.add(hash(self.background))
        self._moving_parts = {part for artist in self.moving for part in artist.findobj()}
        self._artists = self._moving_parts.union(self.figure.findobj())
        for artist in self._artists:
            artist.stale_callback = self._notice
        self._moving_at_rest = Snapshot(self.moving, stop=(Figure, Axes, TransformNode))
        self._figure_at_rest = Snapshot([self.figure])
        self.changed.clear()

    def _undo(self) -> None:
        for added in set(self.figure.findobj()) - self._artists:
            if isinstance(added, Axes) and added in self.figure.axes:
                self.figure.delaxes(added)  # matplotlib lists twin axes outside the figure too
            added.stale_callback = self._notice
            vars(added)["remove"] = lambda: None  # a tidy move may try, but it is gone already
        self._figure_at_rest.restore()

    def _notice(self, artist: Artist, _stale: bool) -> None:
        self.changed.add(artist)


def _is_opaque(artist: Artist) -> bool:
    """Is it a shading that, laid on the background, would hide the points that belong above it?"""
    if not isinstance(artist, AxesImage | QuadMesh):
        return False
    return artist.get_alpha() is None and artist.cmap(0.0)[3] == 1
