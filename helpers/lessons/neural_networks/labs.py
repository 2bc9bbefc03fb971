"""The labs of lesson 06.

Training magnifies rounding, so two processors may end with different networks. Exact figures go
in the charts, and each lab's first sentence says only what holds on any of them.
"""

from collections.abc import Callable, Sequence

import numpy as np
from IPython.display import Image

from helpers.charts import svg
from helpers.charts.errors import Bars, ErrorCurves, error_range, whole_number_axes
from helpers.charts.fits import class_panel, strokes
from helpers.charts.style import TEST, TRAIN, VALIDATION, canvas, label, legend, log_scale
from helpers.data.rows import Rows
from helpers.diagnostics.curves import Curve
from helpers.live.controls import Menu, Slider
from helpers.live.lab import Lab
from helpers.models.costs import cost, misclassification
from helpers.models.estimators import Network
from helpers.words import number

CLOSE = 0.025  # shares of wrong rows that differ by less than this count as a draw


def size_lab(train: Rows, validation: Rows, multiplications: Callable[[list[int]], int]) -> Lab:
    """Train a network on the first m rows, and show its boundary and errors."""
    figure, (left, middle, right) = canvas([2, 1, 1], left=0.08, gap=0.115)
    boundary, dots = class_panel(left, *train)
    label(middle, "share of rows", title="Wrong")
    middle.set(xlim=(0, 0.8), xticks=[0, 0.25, 0.5])
    middle.xaxis.set_major_formatter("{x:.0%}")
    label(right, "mean log loss", title="J")
    right.set(xlim=(0, 2), xticks=[0, 1, 2])
    names, colors = [TRAIN.label, VALIDATION.label], [TRAIN.color, VALIDATION.color]
    wrong_bars, j_bars = (Bars(axes, names, colors) for axes in (middle, right))
    legend(figure)

    def move(units: int, layers: int, lam: float, m: int) -> str:
        rows = train.take(slice(m))
        network = Network((units,) * layers, lam).fit(*rows)
        boundary.show(network.predict_proba(boundary.grid))
        dots.show(*rows)
        wrong = [misclassification(network, *part) for part in (rows, validation)]
        wrong_bars.show(wrong, [f"{share:.0%}" for share in wrong])
        js = [cost(network, *part) for part in (rows, validation)]
        j_bars.show(js, [f"{j:.2f}" for j in js])
        work = multiplications(network.sizes_)
        return (
            f"With {_layers(layers)} of {units} units, θ has {len(network.theta_):,} parameters. "
            f"A prediction takes {work:,} multiplications, and a training step on {m} rows about "
            f"{number(3 * work * m, 2)}. At λ = {number(lam)}, training J is about {js[0]:.1f} and "
            f"validation J about {js[1]:.1f}."
        )

    total = len(train.y)
    return Lab(
        figure,
        move,
        [*boundary.artists, *dots.artists, *wrong_bars.artists, *j_bars.artists],
        slow="Training…",
        units=Slider([2, 4, 8, 32]),
        layers=Slider([1, 2, 3], label="hidden layers"),
        lam=Slider([0, 0.1, 1, 10], start=1),
        m=Slider([total // 6, total // 2, total], start=total),
    )


def contest_lab(results: dict[str, np.ndarray]) -> Lab:
    """By problem: the share wrong, for seeds × [small, large at λ = 0, large with its best λ]."""
    figure, axes = canvas()
    label(axes, y="test rows wrong")
    axes.set(xlim=(-0.4, 2.4), ylim=(0, 1.1 * max(wrong.max() for wrong in results.values())))
    axes.set_xticks(range(3), ["small, best λ", "large, λ = 0", "large, best λ"])
    axes.yaxis.set_major_formatter("{x:.0%}")
    look = TEST.line(label="one seed", linewidth=1, alpha=0.5, marker=TEST.marker, markersize=4)
    (seeds,) = axes.plot([], [], **look)
    (mean,) = axes.plot([], [], **TEST.line(label="their mean", linewidth=3))
    above = {"transform": axes.get_xaxis_transform(), "color": TEST.color, "weight": "bold"}
    notes = [axes.text(k, 1.02, "", ha="center", **above) for k in range(3)]
    legend(figure)

    def move(problem: str) -> str:
        wrong = results[problem]
        seeds.set_data(*strokes(range(3), wrong))
        small, _, large = means = wrong.mean(0)
        mean.set_data(range(3), means)
        for note, share in zip(notes, means, strict=True):
            note.set_text(f"mean {share:.1%}")
        reading = "about as many mistakes as"
        if abs(large - small) >= CLOSE:
            reading = "fewer mistakes than" if large < small else "more mistakes than"
        return (
            f"On the {problem}, averaged over {len(wrong)} seeds, the large network with its best "
            f"λ makes {reading} the small one."
        )

    return Lab(figure, move, [seeds, mean, *notes], problem=Menu(results))


def stopping_lab(copies: Sequence[Network], path: np.ndarray, train: Rows) -> Lab:
    """A network after each step of training. `path` holds J for steps × [training, validation]."""
    steps, best = np.arange(1, len(copies) + 1), int(path[:, 1].argmin()) + 1
    figure, (left, right) = canvas([1, 1.3], left=0.08)
    boundary, _ = class_panel(left, *train)
    label(right, "step (log scale)", "J", "Its errors")
    log_scale(right.xaxis, 0.9, 1.1 * len(copies))
    right.set_ylim(0, 1.1 * path.max())
    errors = ErrorCurves(right)
    errors.show(steps, *path.T)
    legend(figure)

    def move(step: int) -> str:
        boundary.show(copies[step - 1].predict_proba(boundary.grid))
        errors.point_at(step)
        reading = "The lowest validation J is still to come."
        if step == best:
            reading = "This is the lowest validation J: early stopping keeps this copy."
        elif step > best:
            reading = f"Validation J was lowest at step {best}."
        j_train, j_validation = (f"{j:.{1 if step == 1 else 2}f}" for j in path[step - 1])
        return (
            f"After step {step}, training J is about {j_train} and validation J about "
            f"{j_validation}. {reading}"
        )

    stops = sorted({best, *np.geomspace(1, len(copies), 24).round().astype(int).tolist()})
    return Lab(figure, move, boundary.artists + errors.cursor_artists, step=Slider(stops))


def depth_chart(curve: Curve, wrong: float, margin: float) -> Image:
    """A still picture: J by number of hidden layers, and the winner's share of test rows wrong."""
    depths = [len(hidden) for hidden in curve.values]
    figure, (left, right) = canvas([1.3, 1])
    limits = error_range(curve.train, curve.validation)
    whole_number_axes(left, depths, limits, "The choice", x="hidden layers")
    errors = ErrorCurves(left)
    errors.show(depths, curve.train, curve.validation)
    errors.point_at(len(curve.best))

    label(right, y="test rows wrong", title="The report")
    right.errorbar(0, wrong, margin, color=TEST.color, marker=TEST.marker, capsize=5)
    report = f"{wrong:.1%} ± {margin:.1%}"
    right.text(0.15, wrong, report, color=TEST.color, va="center")
    right.set(xlim=(-1, 1.4), ylim=(0, 2 * (wrong + margin)))
    right.set_xticks([0], [_layers(len(curve.best))])
    right.yaxis.set_major_formatter("{x:.1%}")
    legend(figure)
    alt = f"Validation J is lowest with {_layers(len(curve.best))}. Test rows wrong: {report}."
    return Image(svg.png(figure), alt=alt)


def _layers(count: int) -> str:
    return f"{count} hidden layer{'s' * (count > 1)}"
