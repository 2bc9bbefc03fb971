"""The labs of lesson 01 draw and say what numpy and scikit-learn work out."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, precision_score, recall_score, zero_one_loss
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.charts.style import TEST, TRAIN
from tests.lessons import drawn
from tests.lessons.drawn import at, line, marked, numbers, panel, pinned, rounded, with_rmse


@pytest.fixture(scope="module")
def lesson():
    return drawn.lesson(1)


@pytest.mark.parametrize(("shuffle", "degree"), [(0, 1), (19, 1), (7, 4), (0, 10), (19, 10)])
def test_one_split_beside_the_errors_of_all(lesson, shuffle, degree):
    lab, sales = lesson.labs[0], lesson.names["sales"][["area", "price"]].to_numpy()
    splits = [train_test_split(sales, train_size=42, random_state=seed) for seed in range(20)]
    fits = [np.polynomial.Legendre.fit(*train.T, degree) for train, _ in splits]
    j_train, j_test = np.transpose(
        [
            [np.mean((fit(part[:, 0]) - part[:, 1]) ** 2) / 2 for part in parts]
            for fit, parts in zip(fits, splits, strict=True)
        ]
    )
    left, right = panel(lab, "This shuffle"), panel(lab, "Every shuffle")
    with at(lab, shuffle=shuffle, degree=degree) as sentence:
        drawn.assert_draws_the_fit(left, fits[shuffle])
        for role, part, j in zip((TRAIN, TEST), splits[shuffle], (j_train, j_test), strict=True):
            assert line(left, role.label) == pytest.approx(part.T)
            dots = next(each for each in right.lines if each.get_color() == role.color)
            assert dots.get_ydata() == pinned(right, j)
            assert marked(right, role) == (shuffle, pinned(right, j[shuffle]))
    said = [rounded(j_train[shuffle]), *with_rmse(j_test[shuffle]), np.sum(j_test > j_train), 20]
    assert numbers(sentence) == said


@pytest.mark.parametrize("threshold", [0.05, 0.1, 0.5, 0.9, 0.95])
def test_the_threshold_its_line_and_its_confusion_matrix(lesson, threshold):
    lab, (X, y) = lesson.labs[1], lesson.names["air_test"]
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=0, tol=1e-10))
    model.fit(*lesson.names["air_train"])
    said = model.predict_proba(X)[:, 1] >= threshold
    (tn, fp), (fn, tp) = counts = confusion_matrix(y, said)
    left, right = panel(lab, "The test set"), panel(lab, "The confusion matrix")
    with at(lab, threshold=threshold) as sentence:
        assert line(left, "none (positive)") == pytest.approx(X[y == 1].T)
        assert line(left, "central air (negative)") == pytest.approx(X[y == 0].T)
        edge = drawn.boundary(left, "predicted positive below this line")
        assert model.predict_proba(edge)[:, 1] == pytest.approx(threshold, abs=1e-4)
        assert all(model.predict_proba(edge - [0, 1])[:, 1] > threshold)
        cells = {each.get_position(): each.get_text() for each in right.texts}
    for true, predicted in np.ndindex(2, 2):
        assert cells[predicted, true] == str(counts[true, predicted])
    recall = [tp, tp + fn, round(100 * recall_score(y, said))]
    precision = [tp, tp + fp, round(100 * precision_score(y, said))] if said.any() else []
    error = [0, 1, fp + fn, tn + fp + fn + tp, round(100 * zero_one_loss(y, said), 1)]
    assert numbers(sentence) == [threshold, *recall, *precision, *error]
    assert ("undefined" in sentence) == (not said.any())
