"""The labs of lesson 07. Its game is in `clinic`."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers.charts.errors import Bars
from helpers.charts.fits import padded, strokes
from helpers.charts.style import FIT, INK, VALIDATION, canvas, label, legend
from helpers.diagnostics.remedies import REMEDIES
from helpers.live.controls import Menu
from helpers.live.lab import Lab
from helpers.words import dollars, number, percent

REACH = 3  # standard deviations; a house beyond them is drawn at the edge
GROUP = 10  # the fewest houses whose mean is drawn
CLEAR = 0.05  # a smaller gain or loss counts as none


def residuals_lab(facts: pd.DataFrame, residuals: np.ndarray, gain: Callable[[str], float]) -> Lab:
    """Residuals against each column of `facts`. `gain(column)` is what adding it would remove."""
    figure, axes = canvas()
    label(axes, "the column, in standard deviations from its mean", "residual ($1,000s)")
    axes.set(xlim=(-REACH - 0.2, REACH + 0.2), ylim=padded(residuals))
    marks = range(-REACH, REACH + 1)
    axes.set_xticks(marks, [f"≤ −{REACH}", *map(number, marks[1:-1]), f"≥ {REACH}"])
    axes.axhline(0, color=INK, linewidth=0.8)
    # One path of round stubs is a far smaller frame than a marker for each house.
    stubs = {"linestyle": "-", "linewidth": 3.5, "alpha": 0.6, "solid_capstyle": "round"}
    (dots,) = axes.plot([], [], **VALIDATION.line(label=None, snap=False, **stubs))
    axes.plot([], [], **VALIDATION.dots(label="a validation house", marker="o", alpha=0.6))
    (means,) = axes.plot([], [], **FIT.line(label="mean of a group of houses", marker="s"))
    legend(figure)
    jitter = np.random.default_rng(0).uniform(-0.08, 0.08, len(residuals))

    def move(column: str) -> str:
        values = facts[column].to_numpy(float)
        z = ((values - values.mean()) / values.std()).clip(-REACH, REACH)
        dots.set_data(*strokes((z + jitter)[:, None] + [0, 0.001], residuals[:, None]))
        nearest = z.round().clip(1 - REACH, REACH - 1)  # the sparse ends join their neighbours
        groups = [nearest == mark for mark in marks if np.sum(nearest == mark) >= GROUP]
        means.set_data(*np.transpose([(z[k].mean(), residuals[k].mean()) for k in groups]))
        low, high = (
            f"(about {number(values[k].mean(), 2)}) sold for {_against(residuals[k].mean())}"
            for k in (groups[0], groups[-1])
        )
        return (
            f"On average, the group lowest in {column} {low} than predicted, and the highest "
            f"{high}. With this column in the model, the gain is {percent(gain(column))}."
        )

    return Lab(figure, move, [dots, means], column=Menu(facts.columns))


def remedies_lab(gains: dict[str, np.ndarray]) -> Lab:
    """By sick model: the gains for many splits × the six remedies."""
    names = np.array(list(REMEDIES.values()))
    figure, axes = canvas(left=0.2)
    label(axes, "gain: the share of J removed (below 0, it did harm)")
    axes.set(xlim=(-1.03, 1.25), xticks=[-1, -0.5, 0, 0.5, 1])
    axes.set_xticklabels(["≤ −100%", *map(percent, [-0.5, 0, 0.5, 1])])
    bars = Bars(axes, list(names), (FIT.color, 0.45))
    bars.bars[0].set_label("the median")
    (dots,) = axes.plot([], [], **VALIDATION.dots(label="one split", markersize=4))
    legend(figure)

    def move(model: str) -> str:
        runs, medians = gains[model], np.median(gains[model], axis=0)
        bars.show(medians.clip(-1).tolist(), [percent(median) for median in medians])
        for note in bars.notes:
            note.set(x=1.25, ha="right", color=INK)
        places = np.arange(len(names)) + np.linspace(-0.2, 0.2, len(runs))[:, None]
        dots.set_data(runs.clip(-1).ravel(), places.ravel())
        helped, harmed = (", ".join(names[side * medians > CLEAR]) or "none" for side in (1, -1))
        return (
            f"In the median of {len(runs)} splits, these gain over {CLEAR:.0%}: {helped}. These "
            f"lose over {CLEAR:.0%}: {harmed}. The best is {names[medians.argmax()]}."
        )

    return Lab(figure, move, [*bars.artists, dots], model=Menu(gains))


def _against(residual: float) -> str:
    return f"{dollars(abs(residual))} {'more' if residual > 0 else 'less'}"
