"""The pictures of lesson 01."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.charts.style import CLASSES, FAINT, TEST, TRAIN, canvas, label, legend
from helpers.data.rows import Rows
from helpers.lessons.common.panels import J_TRAIN, fit_panel, note
from helpers.lessons.common.phrases import error
from helpers.live.picture import Picture
from helpers.models.costs import cost
from helpers.words import dollars

CELLS = {
    (0, 0): "true negatives",
    (1, 0): "false positives",
    (0, 1): "false negatives",
    (1, 1): "true positives",
}


class Matrix:
    """A confusion matrix, laid out as scikit-learn does it."""

    def __init__(self, axes: Axes) -> None:
        label(axes, "predicted class", "true class", "The confusion matrix")
        axes.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
        axes.set_xticks([0, 1], ["negative", "positive"])
        axes.set_yticks([0, 1], ["negative", "positive"], rotation=90, va="center")
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        self.counts = []
        for (x, y), name in CELLS.items():
            shade = (FAINT, 0.4) if x == y else (CLASSES[1].color, 0.25)
            axes.fill_between([x - 0.48, x + 0.48], y - 0.48, y + 0.48, color=shade, linewidth=0)
            axes.text(x, y + 0.25, name, ha="center", size=9)
            self.counts.append(axes.text(x, y, "", ha="center", size=18))

    def show(self, predicted: np.ndarray, y: np.ndarray) -> list[int]:
        """Fill in the four counts, and return them row by row."""
        counts = [int(np.sum((predicted == said) & (y == true))) for said, true in CELLS]
        for text, count in zip(self.counts, counts, strict=True):
            text.set_text(str(count))
        return counts


def training_and_test_error(models: list[Any], train: Rows, test: Rows) -> Picture:
    """Fits side by side, each with both of its errors."""
    figure, panels = canvas(len(models), height=3.8)
    for axes, model in zip(panels, models, strict=True):
        fit = fit_panel(axes, train, title=f"Degree {model.degree}")
        axes.plot(*test, **TEST.dots(markersize=5.5))
        fit.grid = np.linspace(min(*train.x, *test.x), max(*train.x, *test.x), 200)
        axes.set(xlim=(0.9 * fit.grid[0], 1.03 * fit.grid[-1]), ylim=(0, 1.4 * max(train.y)))
        fit.show(model.predict(fit.grid))
        axes.vlines(test.x, test.y, model.predict(test.x), color=TEST.color, linewidth=1)
        errors = [(J_TRAIN, train, TRAIN, 0.94), (r"$J_\mathrm{test}$", test, TEST, 0.85)]
        for name, rows, role, height in errors:
            words = f"{name} = {error(cost(model, *rows))}"
            note(axes, words, (0.04, height), xycoords="axes fraction", ha="left", color=role.color)
    predicted = models[-1].predict(test.x)
    worst = np.abs(test.y - predicted).argmax()
    words = f"the fit misses this test\nhouse by {dollars(abs(test.y - predicted)[worst])}"
    house = test.x[worst], test.y[worst]
    note(panels[-1], words, (0.4, 0.62), house, textcoords="axes fraction", color=TEST.color)
    legend(figure)
    return Picture(
        figure,
        "The flexible model has the lower training error, and the higher test error. Only the test "
        "error tells you how a model will do on new houses.",
    )
