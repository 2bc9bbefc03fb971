"""The labs of lesson 04 draw and say what numpy and scikit-learn work out."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers.charts.style import TRAIN, VALIDATION
from tests.lessons import drawn
from tests.lessons.drawn import Ridge, at, line, marked, numbers, panel, pinned, rounded, with_rmse


@pytest.fixture(scope="module")
def lesson():
    return drawn.lesson(4)


@pytest.mark.parametrize("lam", [0, 0.001, 0.3, 300])
def test_the_fit_its_parameters_and_its_errors(lesson, lam):
    lab, lams = lesson.labs[0], lesson.names["lams"]
    sets, place = (lesson.names["train"], lesson.names["validation"]), lams.index(lam)
    fits = [Ridge(*sets[0], 10, each) for each in lams]
    j_train, j_cv = errors = np.array([[fit.error(*rows) for fit in fits] for rows in sets])
    sizes, right = abs(fits[place].theta), panel(lab, "Its errors")
    with at(lab, lam=lam) as sentence:
        drawn.assert_draws_the_fit(panel(lab, "The fit"), fits[place].predict)
        bars = panel(lab, "Its parameters").patches
        assert [bar.get_height() for bar in bars] == pytest.approx(sizes, rel=1e-4)
        for role, j in zip((TRAIN, VALIDATION), errors, strict=True):
            x, y = line(right, role.label)
            assert x[0] < x[1] and x[1:].tolist() == lams[1:] and y == pinned(right, j)
            assert marked(right, role) == (x[place], y[place])
    largest, best = float(f"{sizes.max():.2g}"), lams[j_cv.argmin()]
    said = [lam, rounded(j_train[place]), *with_rmse(j_cv[place]), largest, best]
    assert numbers(sentence) == said
    assert ("Apart from the intercept" in sentence) == (fits[place].intercept > sizes.max())


@pytest.fixture(scope="module")
def classifiers(lesson):
    """One for each λ but 0, where no best fit exists."""
    return {
        lam: make_pipeline(
            StandardScaler(),
            PolynomialFeatures(6, include_bias=False),
            StandardScaler(),
            LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-10),
        ).fit(*lesson.names["disc_train"])
        for lam in lesson.names["lams"][1:]
    }


@pytest.mark.parametrize("lam", [0.001, 1, 100])
def test_the_boundary_and_its_errors(lesson, classifiers, lam):
    lab, model = lesson.labs[1], classifiers[lam]
    sets = lesson.names["disc_train"], lesson.names["disc_validation"]
    losses = [
        [log_loss(y, each.predict_proba(X)) for each in classifiers.values()] for X, y in sets
    ]
    left, right = panel(lab, "The training set"), panel(lab, "Its log loss")
    with at(lab, lam=lam) as sentence:
        places, shades = drawn.shading(left)
        assert shades == pytest.approx(model.predict_proba(places)[:, 1], abs=1e-3)
        assert np.median(abs(model.predict_proba(drawn.boundary(left)) - 0.5)) < 0.01
        for role, j in zip((TRAIN, VALIDATION), losses, strict=True):
            assert line(right, role.label)[1][1:] == pinned(right, j)
            assert marked(right, role)[0] == lam
    wrong = [round(100 * (1 - model.score(*rows))) for rows in sets]
    assert numbers(sentence) == [lam, 0, 1, *wrong, [*classifiers][np.argmin(losses[1])]]


def test_the_largest_penalty_leaves_no_boundary(lesson, classifiers):
    lab = lesson.labs[1]
    left = panel(lab, "The training set")
    with at(lab, lam=300):
        places, shades = drawn.shading(left)
        assert shades == pytest.approx(classifiers[300].predict_proba(places)[:, 1], abs=1e-3)
        assert not drawn.boundary(left).size and "no boundary" in drawn.texts(left)


def test_without_a_penalty_the_classes_are_separated(lesson):
    with at(lesson.labs[1], lam=0) as sentence:
        assert marked(panel(lesson.labs[1], "Its log loss"), TRAIN)[1] < 0.001
    assert "is 0% on the training set" in sentence and "separable" in sentence
