"""The labs of lesson 05 draw and say what numpy works out."""

import numpy as np
import pytest

from helpers.charts.style import TRAIN, VALIDATION
from tests.lessons import drawn
from tests.lessons.drawn import Ridge, at, line, marked, numbers, panel, pinned, rounded, with_rmse


@pytest.fixture(scope="module")
def lesson():
    return drawn.lesson(5)


def medians(train, validation, m, degree, lam, repeats=20):
    """Return the median J_train and J_cv of fits to the first m examples of each shuffle."""
    (X, y), rng, errors = map(np.asarray, train), np.random.default_rng(0), []
    for _ in range(repeats):
        first = rng.permutation(len(y))[:m]
        fit = Ridge(X[first], y[first], degree, lam)
        errors.append([fit.error(X[first], y[first]), fit.error(*validation)])
    return np.median(errors, axis=0)


def assert_marks(axes, m, errors):
    """Both curves pass through these errors at m, and the cursor is there."""
    for role, j in zip((TRAIN, VALIDATION), errors, strict=True):
        assert dict(line(axes, role.label).T)[m] == pinned(axes, j)
        assert marked(axes, role) == (m, pinned(axes, j))


@pytest.mark.parametrize("m", [200, 400, 1600])
def test_more_examples_uncover_both_curves(lesson, m):
    lab, names = lesson.labs[0], lesson.names
    a = medians(names["sales_a"], names["validation_a"], m, degree=1, lam=0)
    b = medians(names["sales_b"], names["validation_b"], m, degree=2, lam=1)
    with at(lab, m=m) as sentence:
        for axes, errors in (panel(lab, "Model A"), a), (panel(lab, "Model B"), b):
            assert_marks(axes, m, errors)
            assert line(axes, "validation")[0].max() == m
            assert line(axes, "baseline")[1].tolist() == [300, 300]
    assert numbers(sentence) == [m, *with_rmse(a[1]), *with_rmse(b[1])]
    assert sentence.index("model A") < sentence.index("model B")


@pytest.mark.parametrize(
    ("degree", "lam", "m"),
    [(1, 0, 3), (1, 0, 20), (2, 0, 3), (3, 0, 3), (5, 0.01, 5), (8, 0, 15), (8, 100, 100)],
)
def test_one_fit_beside_the_median_of_twenty(lesson, degree, lam, m):
    lab, train = lesson.labs[1], lesson.names["town_train"]
    first = np.array([*train])[:, np.random.default_rng(0).permutation(200)[:m]]
    j_train, j_cv = errors = medians(train, lesson.names["town_validation"], m, degree, lam)
    left, right = panel(lab, "One fit"), panel(lab, "Median of 20 such fits")
    with at(lab, degree=degree, lam=lam, m=m) as sentence:
        assert line(left, "training") == pytest.approx(first)
        drawn.assert_draws_the_fit(left, Ridge(*first, degree, lam).predict)
        assert_marks(right, m, errors)
        assert line(right, "baseline")[1].tolist() == [200, 200]
    assert numbers(sentence) == [degree, lam, m, 20, rounded(j_train), *with_rmse(j_cv)]
    assert ("minimum-norm" in sentence) == (lam == 0 and m <= degree)


@pytest.mark.parametrize(("lam", "worst"), [(0, 11), (0.1, 2), (10, 2)])
def test_double_descent_peaks_where_the_sentence_says(lesson, lam, worst):
    lab, sets = lesson.labs[2], (lesson.names["sales_b"], lesson.names["validation_b"])
    errors = {m: medians(*sets, m, 1, lam, repeats=40) for m in (2, 11, 40)}
    axes = panel(lab, "Learning curve")
    with at(lab, lam=lam) as sentence:
        curve = dict(line(axes, "validation").T)
        assert [curve[m] for m in errors] == pytest.approx([j_cv for _, j_cv in errors.values()])
        assert max(curve, key=curve.get) == worst
        assert_marks(axes, worst, errors[worst])
    assert numbers(sentence) == [lam, worst, *with_rmse(errors[worst][1])]
