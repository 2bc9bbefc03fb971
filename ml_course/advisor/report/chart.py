"""The picture of a diagnosis: each gain with its interval, and the learning curve."""

import numpy as np
from matplotlib.figure import Figure

from helpers.charts.errors import ErrorCurves, error_range
from helpers.charts.style import BASELINE, FIT, INK, canvas, label, legend, log_scale
from helpers.words import percent
from ml_course.advisor.conclude.results import DUMMY, Diagnosis
from ml_course.advisor.report import decision

WORST = -0.5  # a greater loss is marked at the edge


def diagnosis_figure(diagnosis: Diagnosis) -> Figure:
    figure, (left, right) = canvas(2, left=0.19)
    shown = [remedy for remedy in diagnosis.tried if remedy.gain is not None]
    spans = np.array([(remedy.low, remedy.gain, remedy.high) for remedy in shown], dtype=float)
    label(left, "share of the validation error removed", title="Gains, with 90% intervals")
    left.set(xlim=(WORST, min(1, max(0.2, spans.max() + 0.05))), ylim=(len(shown) - 0.5, -0.7))
    left.set_yticks(range(len(shown)), map(decision.label, shown))
    left.xaxis.set_major_formatter(lambda share, _: percent(share))
    left.axvline(0, color=INK, linewidth=0.8)
    for place, (remedy, (low, gain, high)) in enumerate(zip(shown, spans.clip(WORST), strict=True)):
        color = BASELINE.color if remedy.name == DUMMY else FIT.color
        left.plot(
            [low, high], [place, place], color=color, linestyle="--" if remedy.forecast else "-"
        )
        left.plot(gain, place, "o" if gain > WORST else "<", color=color, clip_on=False)
        note = "forecast" if remedy.forecast else percent(spans[place, 1]) * bool(gain == WORST)
        left.annotate(note, (gain, place), (5, 3), textcoords="offset points", size=8)

    curve = diagnosis.curve
    label(right, "m, training examples", "error (log scale)", "Learning curve")
    right.set_xlim(0, 1.05 * curve.values[-1])
    log_scale(right.yaxis, *error_range(curve.train, curve.validation))
    errors = ErrorCurves(right)
    errors.show(curve.values, curve.train, curve.validation)
    errors.point_at(curve.values[-1])
    legend(figure)
    return figure
