"""Panels that show errors: curves with a cursor, and labelled bars."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.charts.style import FAINT, INK, TRAIN, VALIDATION, Role
from helpers.words import number

# Its tip touches the edge from inside. The stem tells it from a validation triangle.
ARROW = np.array([(0, 0), (3, -5), (1, -5), (1, -10), (-1, -10), (-1, -5), (-3, -5), (0, 0)])
ARROW_GAP = 0.04  # the least distance between arrows, as a share of the panel's width


class ErrorCurves:
    """One line for each role, and a cursor with a dot on each line. Set the y limits first.

    A value off the chart is pinned to the edge with an arrow. Under the cursor it also gets
    its number. Move `artists` in a lab, or only `cursor_artists` if the lines stay as they are.
    """

    def __init__(self, axes: Axes, roles: Sequence[Role] = (TRAIN, VALIDATION)) -> None:
        self.axes = axes
        axes.set_autoscale_on(False)
        self.lines = [axes.plot([], [], **role.line())[0] for role in roles]
        arrow = {"markersize": 20, "clip_on": False, "label": None}
        self.edges = [
            [axes.plot([], [], **role.dots(marker=ARROW * way, **arrow))[0] for way in (-1, 1)]
            for role in roles
        ]
        self.cursor = axes.axvline(np.nan, color=INK, linewidth=0.8, alpha=0.5)
        big = {"markersize": 9, "alpha": 1, "clip_on": False, "label": None}
        self.dots = [axes.plot([], [], **role.dots(**big))[0] for role in roles]
        paper = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        self.notes = [axes.text(0, 0, "", color=role.color, size=9, bbox=paper) for role in roles]
        self.cursor_artists = [self.cursor, *self.dots, *self.notes]
        self.artists: list[Any] = [*self.lines, *(mark for pair in self.edges for mark in pair)]
        self.artists += self.cursor_artists

    def show(self, x: Any, *errors: Any) -> None:
        """Draw one curve for each role."""
        self.x, self.errors = np.asarray(x), np.array(errors, dtype=float)
        low, high = self.axes.get_ylim()
        for line, edges, y in zip(self.lines, self.edges, self.errors, strict=True):
            line.set_data(self.x, y.clip(low, high))
            line.set_markevery((low <= y) & (y <= high))  # an arrow takes a marker's place
            for arrows, edge, off in zip(edges, (low, high), (y < low, y > high), strict=True):
                places = self._spaced(self.x[off])
                arrows.set_data(places, [edge] * len(places))

    def point_at(self, x: float) -> None:
        """Put the cursor on the curves' nearest point to x."""
        place = np.abs(self.x - x).argmin()
        x, (low, high) = self.x[place], self.axes.get_ylim()
        across = self._across(x)
        side = -1 if across > 0.6 else 1
        self.cursor.set_xdata([x, x])
        stacked = {True: 0, False: 0}
        for dot, note, y in zip(self.dots, self.notes, self.errors[:, place], strict=True):
            dot.set_data([x], [np.clip(y, low, high)])
            up, off = bool(y > high), not low <= y <= high
            inset = 0.11 + 0.08 * stacked[up]
            stacked[up] += off
            note.set(text=f"{'↑' if up else '↓'} {number(y, 2)}" if off else "", va="center")
            note.set(position=(across + 0.03 * side, 1 - inset if up else inset))
            note.set(transform=self.axes.transAxes, ha="right" if side < 0 else "left")

    def _across(self, x: float) -> float:
        """Return where x lies in the panel, from 0 at its left to 1 at its right."""
        box = self.axes.bbox
        return (self.axes.get_xaxis_transform().transform((x, 0))[0] - box.x0) / box.width

    def _spaced(self, places: np.ndarray) -> list[float]:
        """Leave out the places where an arrow would run into the one before."""
        kept, last = [], -np.inf
        for x in places:
            if abs((across := self._across(x)) - last) >= ARROW_GAP:
                kept.append(x)
                last = across
        return kept


class Bars:
    """Named horizontal bars, each with its number. Set the x limits first, with room for it."""

    def __init__(self, axes: Axes, names: Sequence[str], colors: Any = INK) -> None:
        self.axes, places = axes, range(len(names))
        axes.set_autoscale_on(False)
        axes.set_ylim(len(names) - 0.5, -0.5)
        axes.set_yticks(places, names, parse_math=False)
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
        axes.axvline(0, color=FAINT, linewidth=1, clip_on=False)
        self.bars = list(axes.barh(places, 0, height=0.6, color=colors))
        self.notes = [axes.text(0, y, "", va="center", size=9, parse_math=False) for y in places]
        self.artists = [*self.bars, *self.notes]

    def show(self, values: Sequence[float], notes: Sequence[str]) -> None:
        low, high = self.axes.get_xlim()
        for bar, text, value, note in zip(self.bars, self.notes, values, notes, strict=True):
            cut = value > low + 0.85 * (high - low)  # no room beside the bar: write inside it
            end = float(np.clip(value, low, high))
            bar.set_width(end)
            note = f"← {note}" if value < low else f"{note} →" if value > high else note
            text.set(text=note, x=max(end, 0) + (high - low) * (-0.01 if cut else 0.01))
            text.set(ha="right" if cut else "left", color="white" if cut else INK)


def error_range(*errors: Any) -> tuple[float, float]:
    """Return limits for a log axis that show these errors, but span at most a factor of 100."""
    values = np.concatenate([np.ravel(each) for each in errors])
    values = values[values > 1e-9] if (values > 1e-9).any() else np.ones(1)
    low = max(values.min(), np.median(values) / 10)
    return low / 1.15, min(values.max(), low * 100) * 1.15
