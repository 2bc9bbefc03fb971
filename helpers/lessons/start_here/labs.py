"""The labs of lesson 00."""

import numpy as np

from helpers.charts.errors import Bars, ErrorCurves
from helpers.charts.fits import strokes
from helpers.charts.style import BASELINE, FIT, INK, canvas, label, legend
from helpers.data.rows import Rows, as_rows
from helpers.diagnostics.project import Project
from helpers.diagnostics.remedies import REMEDIES, Plan
from helpers.lessons.common.panels import fit_panel
from helpers.lessons.common.phrases import change, with_rmse
from helpers.live.controls import Menu, Slider
from helpers.live.lab import Lab
from helpers.words import percent

INTERCEPT, SLOPES = 5, np.arange(60, 165, 5) / 1000
START = Plan(rows=1000, columns=6, degree=1, lam=10)


def line_lab(areas: np.ndarray, prices: np.ndarray) -> Lab:
    """A line whose slope the learner sets, beside its cost at every slope."""
    x, y = houses = as_rows(areas, prices)
    costs = np.mean((INTERCEPT + SLOPES[:, None] * x - y) ** 2, axis=1) / 2
    figure, (left, right) = canvas(2, gap=0.12)
    fit = fit_panel(left, houses, title="The houses and your line")
    fit.line.set_label("your line")
    left.lines[0].set_label("a house")
    (residuals,) = left.plot([], [], **BASELINE.line(label="residuals", linestyle="-", linewidth=1))
    label(right, "slope θ₁", "cost J", "The cost of each slope")
    right.set(xlim=(SLOPES[0] - 0.005, SLOPES[-1] + 0.005), ylim=(0, 1.1 * costs.max()))
    curve = ErrorCurves(right, [FIT._replace(label="", marker="o")])
    curve.show(SLOPES, costs)
    legend(figure)

    def move(slope: float) -> str:
        fit.show(INTERCEPT + slope * fit.grid)
        residuals.set_data(*strokes(x[:, None], np.column_stack([y, INTERCEPT + slope * x])))
        curve.point_at(slope)
        j = costs[slope == SLOPES].item()
        best = " No other slope on the slider costs less." if j == costs.min() else ""
        return (
            f"This line adds ${1000 * slope:.0f} to the price for each square foot. "
            f"Its cost J is {with_rmse(j, houses)}.{best}"
        )

    slope = Slider(SLOPES.tolist(), start=0.07, label="slope θ₁")
    return Lab(figure, move, [*fit.artists, residuals, *curve.cursor_artists], slope=slope)


def bet_lab(known: Rows, unseen: Rows) -> Lab:
    """Reveal the remedies' gains one by one. The first picture gives nothing away."""
    project, remedies = Project(known, unseen, START), list(REMEDIES)
    after = [project.after(remedy) for remedy in remedies]
    gains = [1 - each.error / project.error for each in after]
    figure, axes = canvas(left=0.2)
    label(axes, "share of J removed (below 0, the remedy did harm)", title="The six remedies")
    axes.set_xlim(-0.3, 0.5)
    axes.xaxis.set_major_formatter(lambda share, _: percent(share))
    bars = Bars(axes, list(REMEDIES.values()), FIT.color)
    chosen = axes.axhspan(-0.45, 0.45, fill=False, edgecolor=INK, linestyle="--", label="your bet")
    chosen.set_clip_on(False)
    legend(figure)

    def move(bet: str, run: int) -> str:
        waiting = len(remedies) - run
        bars.show(gains[:run] + [0] * waiting, [*map(percent, gains[:run]), *"?" * waiting])
        chosen.set_y(remedies.index(bet) - 0.45)
        news = f"At the start, J is {with_rmse(project.error)}."
        if run:
            latest = after[run - 1]
            news = (
                f"With {REMEDIES[remedies[run - 1]]} ({latest.plan.change_from(START)}), "
                f"J {change(project.error, latest.error)}."
            )
        if waiting:
            return f"{news} Your bet is {REMEDIES[bet]}. Still to run: {waiting}."
        points = [round(100 * gain) for gain in gains]  # as written on the bars
        yours = points[remedies.index(bet)]
        place = 1 + sum(each > yours for each in points)
        ranks = "shares rank" if points.count(yours) > 1 else "ranks"
        return f"{news} Your bet, {REMEDIES[bet]}, {ranks} {place} of {len(remedies)}."

    return Lab(
        figure,
        move,
        [*bars.artists, chosen],
        bet=Menu(remedies, label="your bet", show=REMEDIES.__getitem__),
        run=Slider(range(len(remedies) + 1), label="remedies run"),
    )
