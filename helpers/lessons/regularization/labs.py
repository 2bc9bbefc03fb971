"""The labs of lesson 04."""

import numpy as np

from helpers.charts.fits import class_panel
from helpers.charts.style import FIT, canvas, label, legend
from helpers.data.rows import Rows
from helpers.diagnostics.curves import validation_curve
from helpers.lessons.common.panels import CurvePanel, errors_at, fit_panel
from helpers.lessons.common.phrases import both_errors
from helpers.live.controls import Slider
from helpers.live.lab import Lab
from helpers.models.costs import misclassification
from helpers.models.estimators import Linear, Logistic
from helpers.words import fit_caveat, in_full, number


def lambda_lab(train: Rows, validation: Rows, degree: int, lams: list[float]) -> Lab:
    """The fit, its parameters and both errors, for models that differ only in λ."""
    curve = validation_curve(Linear(degree), train, validation, lam=lams)
    figure, (left, middle, right) = canvas([1.1, 0.75, 1.15], left=0.075, gap=0.1)
    fit = fit_panel(left, train, validation)

    label(middle, "j", "size of θⱼ (log scale)", "Its parameters")
    powers = range(1, degree + 1)
    middle.set(yscale="log", ylim=(0.1, 30_000), xticks=powers[1::2])
    middle.set_yticks([1, 10, 100, 1000, 10_000], ["1", "10", "100", "10³", "10⁴"])
    middle.minorticks_off()
    bars = middle.bar(powers, 1, color=FIT.color)

    errors = CurvePanel(right, curve, top=1.1 * curve.validation.max())
    legend(figure)

    def move(lam: float) -> str:
        model = Linear(degree, lam).fit(*train)
        fit.show(model.predict(fit.grid))
        for bar, theta in zip(bars, model.coef_, strict=True):
            bar.set_height(abs(theta))
        errors.point_at(lam)
        largest = np.abs(model.coef_).max()
        the = "Apart from the intercept, the" if abs(model.intercept_) > largest else "The"
        return (
            f"At λ = {in_full(lam)}, {both_errors(*errors_at(curve, lam), train)}. {the} largest "
            f"parameter has a size of {number(largest, 2)}. The validation error "
            f"is lowest at λ = {in_full(curve.best)}.{fit_caveat(model)}"
        )

    return Lab(figure, move, [*fit.artists, *bars, *errors.cursor_artists], lam=Slider(lams))


def boundary_lab(train: Rows, validation: Rows, degree: int, lams: list[float]) -> Lab:
    """The decision boundary of a logistic regression at each λ, beside its log loss."""
    curve = validation_curve(Logistic(degree), train, validation, lam=lams)
    figure, (left, right) = canvas([1, 1.4])
    boundary = class_panel(left, *train)
    errors = CurvePanel(right, curve, top=2, title="Its log loss")
    legend(figure)

    def move(lam: float) -> str:
        model = Logistic(degree, lam).fit(*train)
        boundary.show(model.predict_proba(boundary.grid))
        errors.point_at(lam)
        return (
            f"At λ = {in_full(lam)}, the 0/1 error is {misclassification(model, *train):.0%} on "
            f"the training set and {misclassification(model, *validation):.0%} on the validation "
            f"set. The validation log loss is lowest at λ = {in_full(curve.best)}."
            f"{fit_caveat(model)}"
        )

    return Lab(figure, move, boundary.artists + errors.cursor_artists, lam=Slider(lams, lams[1]))
