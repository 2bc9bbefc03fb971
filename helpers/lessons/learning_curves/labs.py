"""The labs of lesson 05."""

from functools import cache

from helpers.charts.fits import FitLine
from helpers.charts.style import TRAIN, canvas, label, legend
from helpers.data.rows import Rows
from helpers.diagnostics.curves import Curve, learning_curve, orderings
from helpers.lessons.common.panels import CurvePanel, errors_at
from helpers.lessons.common.phrases import axis_labels, both_errors, with_rmse
from helpers.live.controls import Slider
from helpers.live.lab import Lab
from helpers.models.estimators import Linear
from helpers.words import fit_caveat, in_full

SIZES = [3, 5, 10, 15, 20, 30, 40, 60, 80, 100]


def more_examples_lab(curves: dict[str, Curve], baseline: float, start: int) -> Lab:
    """Learning curves side by side, uncovered from m = `start` onward."""
    figure, _ = canvas(len(curves))
    panels = [
        CurvePanel(axes, curve, 1500, baseline, name[0].upper() + name[1:])
        for axes, (name, curve) in zip(figure.axes, curves.items(), strict=True)
    ]
    sizes = next(iter(curves.values())).values.tolist()
    legend(figure)

    def move(m: int) -> str:
        for panel, curve in zip(panels, curves.values(), strict=True):
            panel.draw(curve, upto=sizes.index(m) + 1)
            panel.point_at(m)
        errors = (f"{with_rmse(errors_at(c, m)[1])} for {name}" for name, c in curves.items())
        return f"With {m:,} examples the validation error is {', and '.join(errors)}."

    moving = [artist for panel in panels for artist in panel.artists]
    return Lab(figure, move, moving, m=Slider(sizes[sizes.index(start) :]))


def three_sliders_lab(train: Rows, validation: Rows, baseline: float) -> Lab:
    """A fit on the first m examples, beside the learning curve for its degree and λ."""
    curve_of = cache(lambda *both: learning_curve(Linear(*both), train, validation, SIZES))
    order = orderings(train.y, repeats=1, seed=0)[0]
    figure, (left, right) = canvas(2)
    label(left, *axis_labels(train), "One fit")
    (dots,) = left.plot([], [], **TRAIN.dots(markersize=5.5))
    fit = FitLine(left, *train)
    panel = CurvePanel(right, curve_of(1, 0), 1500, baseline, "Median of 20 such fits")
    legend(figure)

    def move(degree: int, lam: float, m: int) -> str:
        first, curve = train.take(order[:m]), curve_of(degree, lam)
        model = Linear(degree, lam).fit(*first)
        dots.set_data(*first)
        fit.show(model.predict(fit.grid))
        panel.draw(curve)
        panel.point_at(m)
        errors = both_errors(*errors_at(curve, m), train)
        setting = f"Degree {degree}, λ = {in_full(lam)}, m = {m}"
        return f"{setting}: in the median of 20 fits, {errors}.{fit_caveat(model)}"

    return Lab(
        figure,
        move,
        [dots, *fit.artists, *panel.artists],
        degree=Slider([1, 2, 3, 5, 8]),
        lam=Slider([0, 0.01, 1, 10, 100]),
        m=Slider(SIZES, start=20),
    )


def descent_lab(curves: dict[float, Curve]) -> Lab:
    """The learning curve for each λ, at very few examples."""
    figure, axes = canvas()
    panel = CurvePanel(axes, curves[0], 1.1 * curves[0].validation.max(), title="Learning curve")
    legend(figure)

    def move(lam: float) -> str:
        curve = curves[lam]
        panel.draw(curve)
        worst = curve.values[curve.validation.argmax()]
        panel.point_at(worst)
        return (
            f"At λ = {in_full(lam)} the validation error is highest with {worst} examples, where "
            f"it is {with_rmse(curve.validation.max())}."
        )

    return Lab(figure, move, panel.artists, lam=Slider(curves))
