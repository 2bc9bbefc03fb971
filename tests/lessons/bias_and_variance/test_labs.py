"""The labs of lesson 03 draw and say what numpy works out."""

import numpy as np
import pytest

from helpers import true_price
from helpers.charts.style import TRAIN, VALIDATION
from tests.lessons import drawn
from tests.lessons.drawn import Ridge, at, line, marked, numbers, panel, pinned, rounded, with_rmse

DEGREES = range(1, 11)


@pytest.fixture(scope="module")
def lesson():
    return drawn.lesson(3)


@pytest.mark.parametrize("degree", [1, 3, 4, 10])
def test_the_fit_beside_the_validation_curve(lesson, degree):
    lab, sets = lesson.labs[0], (lesson.names["train"], lesson.names["validation"])
    fits = [Ridge(*sets[0], each) for each in DEGREES]
    j_train, j_cv = errors = np.array([[fit.error(*rows) for fit in fits] for rows in sets])
    left, right = panel(lab, "The fit"), panel(lab, "Its errors")
    with at(lab, degree=degree) as sentence:
        drawn.assert_draws_the_fit(left, fits[degree - 1].predict)
        for role, rows, j in zip((TRAIN, VALIDATION), sets, errors, strict=True):
            assert line(left, role.label) == pytest.approx(np.array([*rows]))
            assert line(right, role.label)[1] == pinned(right, j)
            assert marked(right, role) == (degree, pinned(right, j[degree - 1]))
    best = j_cv.argmin() + 1
    assert numbers(sentence)[1:4] == [rounded(j_train[degree - 1]), *with_rmse(j_cv[degree - 1])]
    assert sentence.endswith("at this degree." if degree == best else f"at degree {best}.")


def exactly(degree, m, grid):
    """Return the mean fit, and noise, variance and bias², with no sampling.

    A fit is H y for a matrix H. So its mean is H f, and its variance is σ² times a row's squares.
    """
    areas = np.linspace(500, 3000, m)
    X, new = (np.vander((x - 1750) / 1250, degree + 1) for x in (areas, grid))
    H = new @ np.linalg.pinv(X)
    mean = H @ true_price(areas)
    return mean, [400, 400 * np.mean(np.sum(H**2, axis=1)), np.mean((mean - true_price(grid)) ** 2)]


@pytest.mark.parametrize(("degree", "m"), [(1, 12), (10, 12), (2, 20), (4, 50), (10, 200)])
def test_many_fits_have_the_bias_and_variance_that_theory_gives(lesson, degree, m):
    lab, grid = lesson.labs[1], lesson.names["grid"]
    mean, (noise, variance, bias2) = exactly(degree, m, grid)
    parts = np.transpose([exactly(each, m, grid)[1] for each in DEGREES])
    sampled = {"rel": 0.05, "abs": 1}  # the lab averages 3,000 fits
    left, right = panel(lab, "20 of 3,000 fits"), panel(lab, "The error and its three parts")
    with at(lab, degree=degree, m=m) as sentence:
        assert line(left, "true curve")[1] == pytest.approx(true_price(grid))
        assert line(left, "mean fit")[1] == pytest.approx(mean, abs=0.2 * np.sqrt(variance))
        singles = line(left, "single fits")[1].reshape(20, -1)[:, :-1]
        assert 0.5 < np.mean((singles - mean) ** 2) / variance < 2
        layers, floor = {each.get_label(): each.get_data() for each in right.patches}, 0
        for name, heights in zip(["noise", "variance", "bias²"], parts, strict=True):
            assert layers[name].baseline == pytest.approx(floor)
            assert layers[name].values - floor == pytest.approx(heights, **sampled)
            floor = layers[name].values
        assert line(right, "their sum")[1] == pinned(right, floor)
        assert marked(right, VALIDATION) == (degree, pinned(right, floor[degree - 1]))
    said = numbers(sentence)
    assert said[2:5] == pytest.approx([bias2, variance, noise], **sampled)
    assert said[5] == sum(said[2:5]) == round(floor[degree - 1])
    assert said[:2] + said[6:] == [degree, m, m, parts.sum(axis=0).argmin() + 1]
