"""The labs of lesson 08."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from helpers.charts.errors import ErrorCurves, whole_number_axes
from helpers.charts.fits import FitLine
from helpers.charts.style import (
    TRAIN,
    TRUTH,
    VALIDATION,
    YARDSTICK,
    canvas,
    label,
    legend,
    log_scale,
)
from helpers.data.splitting import Rows
from helpers.diagnostics.curves import orderings
from helpers.diagnostics.remedies import Plan
from helpers.lessons.phrases import felt
from helpers.live.controls import Menu, Slider
from helpers.live.lab import Lab
from helpers.models.costs import typical_miss
from helpers.models.features import count_terms
from helpers.models.linear import Linear
from helpers.models.logistic import Logistic
from helpers.words import fit_caveat, number
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.trials.candidates import list_candidates
from ml_course.advisor.trials.cross_validation import CURVE_ROWS, Bench
from ml_course.advisor.trials.folds import Fold, make_folds
from ml_course.advisor.trials.hyperparameters import Knobs

HIGHEST_DEGREE = 5
MAX_WORK = 5e9  # multiplications for one degree on all folds: about a second


def holdout_lab(
    rows: Rows,
    ways: dict[str, list[Fold]],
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
    limits = lowest / 1.5, truth.max() * 4
    whole_number_axes(right, degrees, limits, "All folds, against the truth")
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
            f"Degree {degree}, folds {folds}: validation J is {felt(j)}. The true J is "
            f"{felt(true)}. These folds pick degree "
            f"{errors[folds].argmin() + 1}, and the best is {truth.argmin() + 1}."
            f"{fit_caveat(model)}"
        )

    moving = [*dots, *fit.artists, *curves.artists]
    return Lab(figure, move, moving, degree=Slider(degrees), folds=Menu(ways))


class Grid:
    """J by degree, λ and m, on the folds of `diagnose`. A setting is fitted when first needed."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self.model = Logistic if problem.classes else Linear
        folds, y = make_folds(problem, seed), problem.y
        self.bench = Bench(Knobs(self.model(), seed), problem, folds, seed, None, False)
        self.degrees, self.why_no_more = self._affordable()
        self.lams = [10.0**power for power in range(-2, 2 + round(np.log10(len(y))))]
        mixed = [(t[orderings(y[t], 1, seed, problem.classes)[0]], held) for t, held in folds]
        self.cuts: dict[int, list[Fold]] = {}  # by the mean number of training rows
        for step in (32, 16, 8, 4, 2, 1):
            cut = [(train[: len(train) // step], held) for train, held in mixed]
            sizes = [len(train) for train, _ in cut]
            if step == 1 or min(sizes) >= CURVE_ROWS:
                self.cuts[round(np.mean(sizes))] = cut
        self._by_lam: Callable[..., Any] = cache(self._fit)

    def errors(self, degree: int, lam: float, m: int) -> tuple[float, float]:
        """Return training J and validation J. Degree 0 is a constant."""
        return self._by_lam(degree, m)[lam]

    def _fit(self, degree: int, m: int) -> dict[float, tuple[float, float]]:
        self.bench.folds = self.cuts[m]
        columns = self.bench.encoded.x.shape[1]
        trials = self.bench.try_plans([Plan(m, columns, degree, lam) for lam in self.lams])
        return {plan.lam: (trial.train, trial.validation) for plan, trial in trials.items()}

    def _affordable(self) -> tuple[range, str]:
        """Return the degrees that `diagnose` would try and a slider can wait for, and the limit."""
        bench, shape, classes = self.bench, self.bench.shape(), len(self.bench.classes)
        for top in range(1, HIGHEST_DEGREE):
            knobs = Knobs(self.model(top), bench.seed)
            tried = list_candidates(knobs, shape, len(bench.rows.y), classes)
            terms = count_terms(*shape[:2], top + 1)
            size, steps = (terms * (classes - 1), 10) if classes else (terms, 1)
            work = steps * size**2 * sum(len(train) + 5 * size for train, _ in bench.folds)
            slow = f"{terms:,} terms would make the sliders slow" * (work > MAX_WORK)
            if why := tried.skipped.get("polynomial_features", slow):
                return range(1, top + 1), f" No degree {top + 1}: {why}."
        return range(1, HIGHEST_DEGREE + 1), ""


def table_lab(problem: Problem, seed: int = 0) -> Lab:
    """One panel for each slider: both errors along it, while the other two stay where they are."""
    grid = Grid(problem, seed)
    values: dict[str, Sequence[Any]] = {"degree": grid.degrees, "lam": grid.lams, "m": [*grid.cuts]}
    start: dict[str, Any] = {"degree": 1, "lam": 1, "m": max(grid.cuts)}
    controls = {
        name: Slider(each, start[name], show=_in_full)
        for name, each in values.items()
        if len(each) > 1
    }

    def along(name: str, setting: dict[str, Any]) -> np.ndarray:
        return np.transpose([grid.errors(**setting | {name: value}) for value in values[name]])

    constant, today = grid.errors(0, 1, start["m"])[1], grid.errors(**start)
    best = min(constant, *(along(name, start)[1].min() for name in controls))
    high = 1.5 * max(constant, *today)
    low = max(min(best / 2.5, today[0] / 1.5), high / 1e6)
    figure, _ = canvas(len(controls), left=0.12, gap=0.04)
    titles = {"degree": "degree", "lam": "λ (log scale)", "m": "m, training rows (log scale)"}
    panels: dict[str, ErrorCurves] = {}
    for name, axes in zip(controls, figure.axes, strict=True):
        first, last = values[name][0], values[name][-1]
        label(axes, titles[name], "" if panels else "J (log scale)")
        log_scale(axes.yaxis, low, high)
        axes.yaxis.set_major_formatter(lambda j, _: number(j, dust=0))
        axes.tick_params(labelleft=not panels)
        if name == "degree":
            axes.set(xlim=(0.5, last + 0.5), xticks=grid.degrees)
        else:
            room = (last / first) ** 0.08
            log_scale(axes.xaxis, first / room, last * room)
            ticks = values[name][:: 2 if len(values[name]) < 8 else 3]
            axes.set_xticks(ticks, map(_in_full, ticks))
        axes.axhline(constant, **YARDSTICK.line())
        panels[name] = ErrorCurves(axes)
    legend(figure)
    target = repr(problem.target if len(problem.target) <= 40 else f"{problem.target[:40]}…")

    def move(**moved: Any) -> str:
        setting = start | moved
        for name, curves in panels.items():
            curves.show(values[name], *along(name, setting))
            curves.point_at(setting[name])
        train, validation = grid.errors(**setting)
        miss = f", or typically {number(typical_miss(validation), dust=0)} off"
        return (
            f"Predicting {target} with degree {setting['degree']}, λ = {number(setting['lam'])} "
            f"and m = {setting['m']:,}: training J is {number(train, dust=0)} and validation J is "
            f"{number(validation, dust=0)}{' (log loss)' if problem.classes else miss}. "
            f"A constant scores {number(constant, dust=0)}.{grid.why_no_more}"
        )

    moving = [artist for curves in panels.values() for artist in curves.artists]
    return Lab(figure, move, moving, "Fitting…", **controls)


def _in_full(value: float) -> str:
    return f"{value:,.10g}"
