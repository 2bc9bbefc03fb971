"""The labs of lesson 06.

`Network` magnifies rounding as it trains, so two processors may end with different networks. Exact
figures go in the charts, and the first sentence of `size_lab` says only what holds on any of them.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from helpers.charts.errors import Bars, ErrorCurves
from helpers.charts.fits import class_panel
from helpers.charts.style import TRAIN, VALIDATION, canvas, label, legend, log_scale
from helpers.data.rows import Rows
from helpers.live.controls import Slider
from helpers.live.lab import Lab
from helpers.models.costs import class_losses, cost, misclassification
from helpers.models.estimators import Network
from helpers.words import in_full


def training_lab(
    predict: Callable[..., np.ndarray], history: Sequence[Any], train: Rows, validation: Rows
) -> Lab:
    """`history` holds θ after each step, and `predict(X, theta)` gives probabilities of class 1."""

    def probabilities(X: np.ndarray, step: int) -> np.ndarray:
        h = predict(X, history[step - 1])
        return np.column_stack([1 - h, h])

    rounded = {int(float(f"{step:.1g}")) for step in np.geomspace(1, len(history), 30)}
    steps = sorted({min(step, len(history)) for step in rounded})
    losses = np.array(
        [
            [class_losses(probabilities(X, k), y).mean() for k in steps]
            for X, y in (train, validation)
        ]
    )
    best = steps[losses[1].argmin()]
    figure, (left, right) = canvas([1, 1.3], left=0.08)
    boundary = class_panel(left, *train)
    label(right, "step (log scale)", "log loss", "Its errors")
    log_scale(right.xaxis, 0.8, 1.3 * len(history))
    right.set_ylim(0, 1.1 * losses.max())
    errors = ErrorCurves(right)
    errors.show(steps, *losses)
    legend(figure)

    def move(step: int) -> str:
        boundary.show(probabilities(boundary.grid, step))
        errors.point_at(step)
        j_train, j_cv = losses[:, steps.index(step)]
        lowest = "at this step" if step == best else f"at step {best:,}"
        digits = 3 if j_cv - losses[1].min() < 0.01 else 2  # or the best step looks like a tie
        return (
            f"After step {step:,} the training error is {j_train:.{digits}f} and the validation "
            f"error is {j_cv:.{digits}f}. On this slider the validation error is lowest {lowest}."
        )

    return Lab(figure, move, boundary.artists + errors.cursor_artists, step=Slider(steps))


def size_lab(train: Rows, validation: Rows) -> Lab:
    """Train a network of the chosen size, and show its boundary and errors."""
    figure, (left, middle, right) = canvas([2, 1, 1], left=0.08, gap=0.115)
    boundary = class_panel(left, *train)
    label(middle, title="0/1 error")
    middle.set(xlim=(0, 0.8), xticks=[0, 0.25, 0.5])
    middle.xaxis.set_major_formatter("{x:.0%}")
    label(right, title="Log loss")
    right.set(xlim=(0, 2), xticks=[0, 1, 2])
    names, colors = [TRAIN.label, VALIDATION.label], [TRAIN.color, VALIDATION.color]
    wrong_bars, loss_bars = (Bars(axes, names, colors) for axes in (middle, right))
    legend(figure)

    def move(units: int, layers: int, lam: float) -> str:
        network = Network((units,) * layers, lam).fit(*train)
        boundary.show(network.predict_proba(boundary.grid))
        wrong = [misclassification(network, *part) for part in (train, validation)]
        wrong_bars.show(wrong, [f"{share:.0%}" for share in wrong])
        losses = [cost(network, *part) for part in (train, validation)]
        loss_bars.show(losses, [f"{j:.2f}" for j in losses])
        return (
            f"With {layers} hidden layer{'s' * (layers > 1)} of {units} units and "
            f"λ = {in_full(lam)}, the log loss is about {losses[0]:.1f} on the training set and "
            f"{losses[1]:.1f} on the validation set."
        )

    return Lab(
        figure,
        move,
        [*boundary.artists, *wrong_bars.artists, *loss_bars.artists],
        slow="Training…",
        units=Slider([2, 4, 8, 32]),
        layers=Slider([1, 2, 3], label="hidden layers"),
        lam=Slider([0, 0.03, 0.3, 1, 10], start=0.3),
    )
