"""The labs of lesson 08."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.charts.errors import ErrorCurves
from helpers.charts.fits import FitLine
from helpers.charts.style import (
    DUMMY,
    TRAIN,
    TRUTH,
    VALIDATION,
    canvas,
    label,
    legend,
    log_scale,
)
from helpers.data.rows import Rows
from helpers.lessons.common.phrases import with_rmse
from helpers.live.controls import Menu, Slider
from helpers.live.lab import Lab
from helpers.models.costs import typical_miss
from helpers.models.estimators import Linear
from helpers.words import fit_caveat, in_full, number


def holdout_lab(
    rows: Rows,
    ways: dict[str, list[Any]],
    errors: dict[str, np.ndarray],
    truth: np.ndarray,
    feature: str,
) -> Lab:
    """Ways to hold rows out. Their `errors` and the `truth` are J at degrees 1, 2 and so on."""
    degrees = range(1, len(truth) + 1)
    figure, (left, right) = canvas(2, left=0.08, gap=0.13)
    label(left, feature, "price ($1,000s)", "The last fold")
    dots = [left.plot([], [], **role.dots(markersize=6))[0] for role in (TRAIN, VALIDATION)]
    fit = FitLine(left, *rows)
    lowest = min(each.min() for each in [truth, *errors.values()])
    label(right, "degree", "J (log scale)", "All folds, against the truth")
    right.set(xlim=(0.5, len(truth) + 0.5), xticks=degrees)
    log_scale(right.yaxis, lowest / 1.5, truth.max() * 4)
    curves = ErrorCurves(right, [VALIDATION, TRUTH._replace(marker="*", dash="-")])
    legend(figure)

    def move(degree: int, folds: str) -> str:
        two = [rows.take(part) for part in ways[folds][-1]]
        for marks, part in zip(dots, two, strict=True):
            marks.set_data(*part)
        model = Linear(degree).fit(*two[0])
        fit.show(model.predict(fit.grid))
        curves.show(degrees, errors[folds], truth)
        curves.point_at(degree)
        j, true = errors[folds][degree - 1], truth[degree - 1]
        return (
            f"Degree {degree} (folds: {folds}): the validation error is {with_rmse(j)}. The true "
            f"error is {with_rmse(true)}. These folds pick degree "
            f"{errors[folds].argmin() + 1}, and the best is {truth.argmin() + 1}."
            f"{fit_caveat(model)}"
        )

    moving = [*dots, *fit.artists, *curves.artists]
    return Lab(figure, move, moving, degree=Slider(degrees), folds=Menu(ways))


def table_lab(report: Any) -> Lab:
    """One panel for each slider: both errors along it, while the other two stay where they are.

    `report` is what `diagnose` returned. The errors are measured on its rows, columns and folds.
    """
    grid = report.grid()
    problem = grid.problem
    values: dict[str, Sequence[Any]] = {
        "degree": grid.degrees,
        "lam": grid.lams,
        "m": [*grid.sizes],
    }
    start: dict[str, Any] = {"degree": 1, "lam": 1, "m": max(grid.sizes)}
    controls = {
        name: Slider(each, start[name], show=in_full)
        for name, each in values.items()
        if len(each) > 1
    }

    def along(name: str, setting: dict[str, Any]) -> np.ndarray:
        return np.transpose([grid.errors(**setting | {name: value}) for value in values[name]])

    dummy, today = grid.errors(0, 1, start["m"])[1], grid.errors(**start)
    best = min(dummy, *(along(name, start)[1].min() for name in controls))
    high = 1.5 * max(dummy, *today)
    low = max(min(best / 2.5, today[0] / 1.5), high / 1e6)
    figure, _ = canvas(len(controls), left=0.12, gap=0.04)
    titles = {"degree": "degree", "lam": "λ (log scale)", "m": "m, training examples (log scale)"}
    panels: dict[str, ErrorCurves] = {}
    for name, axes in zip(controls, figure.axes, strict=True):
        first, last = values[name][0], values[name][-1]
        label(axes, titles[name], "" if panels else "J (log scale)")
        log_scale(axes.yaxis, low, high)
        axes.tick_params(labelleft=not panels)
        if name == "degree":
            axes.set(xlim=(0.5, last + 0.5), xticks=grid.degrees)
        else:
            room = (last / first) ** 0.08
            log_scale(axes.xaxis, first / room, last * room)
            ticks = values[name][:: 2 if len(values[name]) < 8 else 3]
            axes.set_xticks(ticks, map(in_full, ticks))
        axes.axhline(dummy, **DUMMY.line())
        panels[name] = ErrorCurves(axes)
    legend(figure)
    target = repr(problem.target if len(problem.target) <= 40 else f"{problem.target[:40]}…")

    def move(**moved: Any) -> str:
        setting = start | moved
        for name, curves in panels.items():
            curves.show(values[name], *along(name, setting))
            curves.point_at(setting[name])
        train, validation = grid.errors(**setting)
        rmse = f" (an RMSE of {number(typical_miss(validation), tolerance=0)})"
        return (
            f"Predicting {target} with degree {setting['degree']}, λ = {number(setting['lam'])} "
            f"and m = {setting['m']:,}: the training error is {number(train, tolerance=0)} and the "
            f"validation error is {number(validation, tolerance=0)}"
            f"{' (log loss)' if problem.classes else rmse}. "
            f"A dummy model's error is {number(dummy, tolerance=0)}.{grid.why_no_more}"
        )

    moving = [artist for curves in panels.values() for artist in curves.artists]
    return Lab(figure, move, moving, "Fitting…", **controls)
