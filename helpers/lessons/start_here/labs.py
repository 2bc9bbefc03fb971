"""The labs of lesson 00."""

import numpy as np

from helpers.charts.errors import Bars
from helpers.charts.style import FIT, INK, TRUTH, VALIDATION, canvas, label, legend
from helpers.diagnostics.project import Project
from helpers.diagnostics.remedies import REMEDIES
from helpers.lessons.phrases import with_rmse
from helpers.live.controls import Menu, Slider
from helpers.live.lab import Lab
from helpers.words import dollars, number, percent

MARGINS = range(0, 105, 5)


def miss_lab(predicted: np.ndarray, prices: np.ndarray) -> Lab:
    """Predictions against real prices, and how many of them fall within a margin."""
    distances = np.abs(predicted - prices)
    figure, (left, right) = canvas(2)

    label(left, "real price ($1,000s)", "predicted price ($1,000s)", "Each held-out house")
    ends = np.array([0, 1.05 * max(prices.max(), predicted.max())])
    left.set(xlim=ends, ylim=ends)
    left.plot(prices, predicted, **VALIDATION.dots(label="a house", markersize=3.5, alpha=0.5))
    left.plot(ends, ends, **TRUTH.line(label="a perfect prediction", linewidth=1))
    look = {"facecolor": (FIT.color, 0.15), "edgecolor": FIT.color, "label": "within the margin"}
    (band,) = left.fill(ends, ends, **look)

    label(right, "margin ($1,000s)", "share of houses", "How many are within it")
    right.set(xlim=(0, MARGINS[-1]), ylim=(0, 1))
    right.yaxis.set_major_formatter("{x:.0%}")
    (curve,) = right.plot([], [], **FIT.line(label=None, marker="o", markevery=[-1], clip_on=False))
    legend(figure)

    def move(margin: int) -> str:
        corners = np.append(ends, ends[::-1])
        band.set_xy(np.column_stack([corners, corners + margin * np.array([-1, -1, 1, 1])]))
        so_far = np.arange(margin + 1)
        curve.set_data(so_far, (distances <= so_far[:, None]).mean(1))
        within = distances <= margin
        return (
            f"The model comes within {dollars(margin)} of the real price for {within.mean():.0%} "
            f"of the {len(prices)} held-out houses, and misses {np.sum(~within)} by more."
        )

    return Lab(figure, move, [band, curve], margin=Slider(MARGINS, start=20, show=dollars))


def bet_lab(project: Project, gains: dict[str, float]) -> Lab:
    """Reveal the remedies' gains one by one. The first picture gives nothing away."""
    remedies = list(gains)
    figure, axes = canvas(left=0.2)
    label(axes, "gain: the share of J removed (below 0, it did harm)", title="The six remedies")
    axes.set_xlim(-0.3, 0.5)
    axes.xaxis.set_major_formatter(lambda share, _: percent(share))
    bars = Bars(axes, [REMEDIES[remedy] for remedy in remedies], FIT.color)
    chosen = axes.axhspan(-0.45, 0.45, fill=False, edgecolor=INK, linestyle="--", label="your bet")
    chosen.set_clip_on(False)
    legend(figure)

    def latest(remedy: str) -> str:
        after = project.after(remedy)
        return (
            f"With {REMEDIES[remedy]} ({after.plan.change_from(project.plan)}), J goes from "
            f"{number(project.error)} to {with_rmse(after.error)}."
        )

    def move(bet: str, run: int) -> str:
        shown = [gains[remedy] if k < run else 0 for k, remedy in enumerate(remedies)]
        bars.show(shown, [percent(gain) if k < run else "?" for k, gain in enumerate(shown)])
        chosen.set_y(remedies.index(bet) - 0.45)
        news = (
            latest(remedies[run - 1]) if run else f"At the start, J is {with_rmse(project.error)}."
        )
        if run < len(remedies):
            return f"{news} Your bet is {REMEDIES[bet]}. Still to run: {len(remedies) - run}."
        place = 1 + sum(gain > gains[bet] for gain in shown)
        return f"{news} Your bet, {REMEDIES[bet]}, ranks {place} of {len(remedies)}."

    return Lab(
        figure,
        move,
        [*bars.artists, chosen],
        bet=Menu(remedies, label="your bet", show=REMEDIES.__getitem__),
        run=Slider(range(len(remedies) + 1), label="remedies run"),
    )
