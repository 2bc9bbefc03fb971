"""The labs of lesson 00 draw and say what numpy works out."""

import numpy as np
import pytest

from helpers import REMEDIES
from helpers.charts.style import FIT
from tests.lessons import drawn
from tests.lessons.drawn import Ridge, at, line, marked, numbers, panel, rounded, with_rmse


@pytest.fixture(scope="module")
def lesson():
    return drawn.lesson(0)


@pytest.mark.parametrize("slope", [0.06, 0.11, 0.115, 0.16])
def test_the_line_its_residuals_and_its_cost(lesson, slope):
    lab, (x, y) = lesson.labs[0], lesson.names["sales"][["area", "price"]].to_numpy().T
    costs = {s: np.mean((5 + s * x - y) ** 2) / 2 for s in lab.controls["slope"].values}
    left, right = panel(lab, "The houses and your line"), panel(lab, "The cost of each slope")
    with at(lab, slope=slope) as sentence:
        areas, prices = line(left, "your line")
        assert prices == pytest.approx(5 + slope * areas)
        assert line(left, "a house") == pytest.approx(np.array([x, y]))
        ends = line(left, "residuals").reshape(2, len(x), 3)[:, :, :2]
        assert ends == pytest.approx(np.stack([[x, y], [x, 5 + slope * x]], axis=2))
        assert right.lines[0].get_xydata() == pytest.approx(np.array([*costs.items()]))
        assert marked(right, FIT._replace(marker="o")) == pytest.approx((slope, costs[slope]))
    assert numbers(sentence) == [rounded(1000 * slope), *with_rmse(costs[slope])]
    assert ("No other slope" in sentence) == (slope == min(costs, key=costs.get))


@pytest.fixture(scope="module")
def errors(lesson):
    """J at the start and after each remedy, in the strength that does best."""
    (X, y), (X_new, y_new) = (map(np.asarray, lesson.names[each]) for each in ("known", "unseen"))

    def error(m=1000, columns=range(6), degree=1, lam=10):
        return Ridge(X[:m, columns], y[:m], degree, lam).error(X_new[:, columns], y_new)

    strongest = np.argsort([-abs(np.corrcoef(x, y[:1000])[0, 1]) for x in X[:1000, :6].T])
    return error(), {
        "more examples": error(m=2000),
        "fewer features": min(error(columns=strongest[:k]) for k in (1, 3)),
        "more features": error(columns=range(9)),
        "polynomial features": error(degree=2),
        "lower λ": min(error(lam=lam) for lam in (1, 0.1, 0.01)),
        "higher λ": min(error(lam=lam) for lam in (100, 1000, 10_000)),
    }


@pytest.mark.parametrize("run", range(7))
def test_the_bars_show_the_gains_of_the_remedies_run_so_far(lesson, errors, run):
    lab, (start, after) = lesson.labs[1], errors
    axes = panel(lab, "The six remedies")
    names = [each.get_text() for each in axes.get_yticklabels()]
    gains = [1 - after[name] / start for name in names[:run]]
    with at(lab, bet="more_features", run=run) as sentence:
        widths = [bar.get_width() for bar in axes.containers[0]]
        assert widths == pytest.approx(gains + [0] * (6 - run))
        notes = [[round(100 * gain)] for gain in gains] + [[]] * (6 - run)
        assert [numbers(note) for note in drawn.texts(axes)[1:]] == notes
    assert numbers(sentence.split(" Your bet")[0])[-2:] == with_rmse(
        after[names[run - 1]] if run else start
    )
    assert f" {start:.0f} " in sentence
    assert sentence.endswith(f"Still to run: {6 - run}.") == (run < 6)


@pytest.mark.parametrize(
    ("bet", "result"),
    [
        ("more_features", "ranks 1 of 6"),
        ("polynomial_features", "ranks 2 of 6"),
        ("more_rows", "shares rank 3 of 6"),
        ("less_regularization", "shares rank 3 of 6"),
        ("more_regularization", "ranks 5 of 6"),
        ("fewer_features", "ranks 6 of 6"),
    ],
)
def test_the_bet_is_framed_and_ranked_by_the_number_on_its_bar(lesson, bet, result):
    lab = lesson.labs[1]
    axes = panel(lab, "The six remedies")
    [frame] = [each for each in axes.patches if each.get_label() == "your bet"]
    with at(lab, bet=bet, run=6) as sentence:
        row = round(frame.get_y() + frame.get_height() / 2)
        assert axes.get_yticklabels()[row].get_text() == REMEDIES[bet]
    assert sentence.endswith(f"Your bet, {REMEDIES[bet]}, {result}.")


@pytest.mark.parametrize(("run", "words"), [(1, "J stays at 803 ("), (5, "from 803 to 801 (")])
def test_j_does_not_go_from_a_number_to_the_same_number(lesson, run, words):
    with at(lesson.labs[1], bet="more_rows", run=run) as sentence:
        assert words in sentence
