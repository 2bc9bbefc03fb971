import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from helpers.charts.errors import ErrorCurves
from helpers.charts.fits import Boundary, strokes
from helpers.charts.style import TRAIN, canvas
from helpers.models.softmax import softmax


def arrows(count):
    _, axes = canvas()
    axes.set(xlim=(-1, count), ylim=(0, 1))
    curves = ErrorCurves(axes, [TRAIN])
    curves.show(range(count), np.full(count, 5))
    below, above = curves.edges[0]
    assert not len(below.get_xdata())
    return len(above.get_xdata())


def test_each_value_off_the_chart_has_an_arrow_until_they_would_touch():
    assert arrows(20) == 20
    assert 20 <= arrows(200) <= 25


def test_a_straight_boundary_stays_straight_where_probabilities_round_to_one():
    _, axes = canvas()
    boundary = Boundary(axes, np.array([[-1, -1], [1, 1]]))
    scores = 3000 * (boundary.grid @ [0.3, -1])
    boundary.show(softmax(np.c_[0 * scores, scores]), threshold=0.9)
    x, y = boundary.line.get_data()
    assert np.isfinite(x).sum() >= Boundary.SIDE
    assert_allclose(y, 0.3 * x - np.log(9) / 3000, atol=1e-9)


def test_strokes_leave_a_gap_after_each_row():
    x, y = strokes([1, 2], [[3, 4], [5, 6]])
    assert_array_equal(x, [1, 2, np.nan, 1, 2, np.nan])
    assert_array_equal(y, [3, 4, np.nan, 5, 6, np.nan])
