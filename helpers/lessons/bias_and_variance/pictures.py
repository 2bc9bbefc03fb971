"""The pictures of lesson 03."""

import numpy as np

from helpers.charts.style import BASELINE, TRAIN, VALIDATION, canvas, legend
from helpers.data.made_up import true_price
from helpers.data.rows import Rows
from helpers.diagnostics.curves import Curve
from helpers.lessons.common.panels import (
    J_CV,
    J_TRAIN,
    CurvePanel,
    distance,
    errors_at,
    fit_panel,
    note,
    region,
)
from helpers.live.picture import Picture
from helpers.models.estimators import Linear

FITS = {
    "underfits": "too stiff to\nfollow the bend",
    "fits well": "follows the bend,\nignores the noise",
    "overfits": "follows\nthe noise",
}


def three_fits(train: Rows, degrees: list[int]) -> Picture:
    """Too low a degree, a good one and too high a one, side by side."""
    figure, panels = canvas(3, left=0.08, gap=0.03)
    for axes, degree, (verb, words) in zip(panels, degrees, FITS.items(), strict=True):
        fit = fit_panel(axes, train, truth=true_price, title=f"Degree {degree} {verb}")
        axes.set(xlim=(400, 3100), ylim=(50, 450))
        fit.grid = np.linspace(500, 3000, 200)
        fit.show(Linear(degree).fit(*train).predict(fit.grid))
        note(axes, words, (1900, 130))
        if axes is not panels[0]:
            axes.set(ylabel="", yticklabels=[])
    legend(figure)
    return Picture(figure, f"Three polynomials, fitted to the same {len(train.y)} houses.")


def errors_against_degree(curve: Curve, baseline: float) -> Picture:
    figure, axes = canvas(height=4)
    CurvePanel(axes, curve, 1500, baseline, "Training and validation error against the degree")
    region(axes, 0.5, 1.7, "HIGH BIAS\nboth errors\nare high")
    region(axes, 7.5, 10.5, "HIGH VARIANCE\nthe errors are far apart")
    note(axes, f"validation error {J_CV}", (6.3, 400), color=VALIDATION.color)
    note(axes, f"training error {J_TRAIN}", (4, 70), color=TRAIN.color)
    note(axes, "baseline", (1.1, baseline - 55), color=BASELINE.color)
    note(axes, "best degree", (3.4, 520), (curve.best, curve.validation.min()))
    low, high = errors_at(curve, 10)
    distance(axes, 10, low, high)
    note(axes, "gap", (9.7, (low + high) / 2))
    return Picture(
        figure,
        "As the degree rises, the training error keeps falling. The validation error falls, and "
        "then rises. Far left of its lowest point the trouble is bias, and far right of it "
        "variance.",
    )
