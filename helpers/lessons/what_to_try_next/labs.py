"""The labs of lesson 07. Its game is in `clinic`."""

from dataclasses import replace

import numpy as np
import pandas as pd

from helpers.charts.errors import Bars
from helpers.charts.fits import padded, strokes
from helpers.charts.style import BASELINE, FIT, INK, TRAIN, VALIDATION, canvas, label, legend
from helpers.data.rows import Rows
from helpers.diagnostics.curves import learning_curve, validation_curve
from helpers.diagnostics.project import Project
from helpers.diagnostics.remedies import REMEDIES, Plan
from helpers.lessons.common.panels import CurvePanel
from helpers.lessons.common.phrases import both_errors, change, error
from helpers.live.controls import Menu
from helpers.live.lab import Lab
from helpers.models.costs import cost
from helpers.words import dollars, in_full, number

CASES = {
    "A": Plan(rows=60, columns=6, degree=2, lam=0.3),
    "B": Plan(rows=1000, columns=6, degree=1, lam=10),
    "C": Plan(rows=1000, columns=6, degree=1, lam=3000),
}
PERCENTS = np.arange(20, 101, 10)
LAMBDAS = [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000]
REACH = 3  # standard deviations; a house beyond them is drawn at the edge
GROUP = 10  # the fewest houses whose mean is drawn


def cases_lab(train: Rows, validation: Rows, baseline: float) -> Lab:
    """The learning curve and the λ curve of each case, with no word of what ails it."""
    curves = {}
    for case, plan in CASES.items():
        project = Project(train, validation, plan)
        parts = project.model, project.train, project.validation
        by_size = learning_curve(*parts, PERCENTS * plan.rows // 100)
        by_size = replace(by_size, name="percent of its training set", values=PERCENTS)
        curves[case] = by_size, validation_curve(*parts, lam=LAMBDAS)
    figure, _ = canvas(2)
    titles = "Its learning curve", "Its errors against λ"
    panels = [
        CurvePanel(axes, curve, 3600, baseline, title)
        for axes, curve, title in zip(figure.axes, curves["A"], titles, strict=True)
    ]
    legend(figure)

    def move(case: str) -> str:
        lam, by_size = CASES[case].lam, curves[case][0]
        for panel, curve, today in zip(panels, curves[case], (100, lam), strict=True):
            panel.draw(curve)
            panel.point_at(today)
        errors = both_errors(by_size.train[-1], by_size.validation[-1])
        return f"Case {case} uses λ = {in_full(lam)}. At the marked points, {errors}."

    return Lab(figure, move, [a for panel in panels for a in panel.artists], case=Menu(CASES))


def remedy_lab(train: Rows, validation: Rows, baseline: float) -> Lab:
    """Both errors of a case, before and after one remedy."""
    figure, axes = canvas(left=0.2, height=3)
    label(axes, "error J", title="Before and after the remedy")
    axes.set_xlim(0, 3000)
    names = [
        f"{role.label}, {when}" for when in ("before", "after") for role in (TRAIN, VALIDATION)
    ]
    bars = Bars(axes, names, [TRAIN.color, VALIDATION.color] * 2)
    axes.axvline(baseline, **BASELINE.line())
    legend(figure)

    def move(case: str, remedy: str) -> str:
        before = Project(train, validation, CASES[case])
        errors = [cost(before.model, *before.train), before.error]
        if not remedy:
            bars.show([*errors, 0, 0], [*map(error, errors), "?", "?"])
            return f"Case {case}: {both_errors(errors[0], errors[1])}. Choose a remedy."
        after = before.after(remedy)
        errors += [cost(after.model, *after.train), after.error]
        bars.show(errors, [*map(error, errors)])
        return (
            f"Case {case} with {REMEDIES[remedy]} ({after.plan.change_from(before.plan)}): the "
            f"validation error {change(before.error, after.error)}."
        )

    remedies = Menu(["", *REMEDIES], show=lambda name: REMEDIES.get(name, "none yet"))
    return Lab(figure, move, bars.artists, case=Menu(CASES), remedy=remedies)


def residuals_lab(train: Rows, validation: Rows, suspects: pd.DataFrame) -> Lab:
    """The residuals of case B against each column of `suspects`, which has every house."""
    project, facts = Project(train, validation, CASES["B"]), suspects.loc[validation.x.index]
    residuals = validation.y - project.model.predict(project.validation.x)

    def error_with(column: str) -> float:
        n = project.plan.columns
        wider = (
            Rows(np.column_stack([x.iloc[:, :n], suspects.loc[x.index, column]]), y)
            for x, y in (train, validation)
        )
        return Project(next(wider), next(wider), project.plan._replace(columns=n + 1)).error

    figure, axes = canvas()
    label(axes, "the column, standardized", "residual ($1,000s)")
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
            f"{high}. With this column in the model, the validation "
            f"error goes from {number(project.error)} to {number(error_with(column))}."
        )

    return Lab(figure, move, [dots, means], column=Menu(facts.columns))


def _against(residual: float) -> str:
    return f"{dollars(abs(residual))} {'more' if residual > 0 else 'less'}"
