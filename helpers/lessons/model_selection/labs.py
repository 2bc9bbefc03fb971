"""The labs of lesson 02. Its first lab is in `common`."""

from collections.abc import Callable

import numpy as np

from helpers.charts.errors import ErrorCurves
from helpers.charts.style import BASELINE, VALIDATION, canvas, label, legend
from helpers.lessons.common.labs import DEGREES
from helpers.live.controls import Slider
from helpers.live.lab import Lab


def folds_lab(fold_errors: Callable[[int, int], list[float]]) -> Lab:
    """`fold_errors(degree, seed)` gives J_cv for each fold."""
    shuffles = [np.transpose([fold_errors(d, seed) for d in DEGREES]) for seed in range(10)]
    figure, (left, right) = canvas(2, gap=0.12)
    for axes, title in (left, "Each fold alone"), (right, "The mean of the folds"):
        label(axes, "degree", "validation error", title)
        axes.set(xlim=(0.5, DEGREES[-1] + 0.5), xticks=DEGREES, ylim=(0, 2.5 * np.median(shuffles)))
    folds = [ErrorCurves(left, [VALIDATION._replace(dash="-")]) for _ in shuffles[0]]
    for fold in folds:
        fold.lines[0].set(linewidth=1, label=None)
        fold.cursor.set_visible(False)
    mean = ErrorCurves(right, [VALIDATION])
    mean.dots[0].set_label("the lowest point")
    legend(figure)

    def move(shuffle: int) -> str:
        errors = shuffles[shuffle]
        picks = (errors.argmin(axis=1) + 1).tolist()
        for fold, line, pick in zip(folds, errors, picks, strict=True):
            fold.show(DEGREES, line)
            fold.point_at(pick)
        best = int(errors.mean(axis=0).argmin()) + 1
        mean.show(DEGREES, errors.mean(axis=0))
        mean.point_at(best)
        return (
            f"Shuffle {shuffle}: on their own, the folds would pick the degrees "
            f"{', '.join(map(str, picks))}. Their mean picks degree {best}."
        )

    moving = [artist for curves in [*folds, mean] for artist in curves.artists]
    return Lab(figure, move, moving, shuffle=Slider(range(len(shuffles))))


def optimism_lab(ratios: dict[int, np.ndarray]) -> Lab:
    """By size of the validation set: J_cv ÷ true error, for shuffles × [winner, fixed degree]."""
    figure, axes = canvas()
    label(
        axes, "validation error ÷ true error (below 1, it is too optimistic)", "share of shuffles"
    )
    edges = np.linspace(0, 2, 21)
    axes.set(xlim=(0, 2), ylim=(0, 0.35), xticks=[0, 0.5, 1, 1.5, 2])
    axes.set_xticklabels(["0", "0.5", "1", "1.5", "≥ 2"])
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.axvline(1, color=BASELINE.color, linewidth=1)
    winner_look = {"color": VALIDATION.color, "alpha": 0.6, "label": "the winner of ten"}
    shapes = [
        axes.stairs(np.zeros(20), edges, fill=True, **winner_look),
        axes.stairs(np.zeros(20), edges, **BASELINE.line(label="a degree fixed beforehand")),
    ]
    legend(figure)

    def move(size: int) -> str:
        winner, fixed = ratios[size].T
        for shape, values in zip(shapes, (winner, fixed), strict=True):
            shape.set_data(np.histogram(values.clip(max=2), edges)[0] / len(values))
        return (
            f"With {size} validation examples, the winner's validation error averages "
            f"{winner.mean():.0%} of its true error. For a degree fixed beforehand it averages "
            f"{fixed.mean():.0%}."
        )

    return Lab(figure, move, shapes, size=Slider(ratios, label="validation examples"))
