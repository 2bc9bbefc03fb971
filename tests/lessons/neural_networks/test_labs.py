"""The labs of lesson 06 draw and say what numpy and scikit-learn work out."""

import numpy as np
import pytest
from sklearn.metrics import log_loss, zero_one_loss
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import Network
from helpers.charts.style import TRAIN, VALIDATION
from helpers.models.threads import one_thread
from tests.lessons import drawn
from tests.lessons.drawn import at, line, marked, numbers, panel, pinned


@pytest.fixture(scope="module")
def lesson():
    return drawn.lesson(6)


@pytest.mark.parametrize("step", [1, 100, 800, 10_000])
def test_the_network_after_a_step(lesson, step):
    lab, sets = lesson.labs[0], (lesson.names["train"], lesson.names["validation"])
    steps = lab.controls["step"].values

    def h(X, step):
        W1, b1, w2, b2 = lesson.names["history"][step - 1]
        return 1 / (1 + np.exp(-np.tanh(X @ W1 + b1) @ w2 - b2))

    losses = np.array([[log_loss(y, h(X, k)) for k in steps] for X, y in sets])
    now, best = losses[:, steps.index(step)], steps[losses[1].argmin()]
    left, right = panel(lab, "The training set"), panel(lab, "Its errors")
    with at(lab, step=step) as sentence:
        places, shades = drawn.shading(left)
        assert shades == pytest.approx(h(places, step))
        assert np.median(abs(h(drawn.boundary(left), step) - 0.5)) < 0.01
        for role, curve, j in zip((TRAIN, VALIDATION), losses, now, strict=True):
            assert line(right, role.label) == pytest.approx(np.array([steps, curve]))
            assert marked(right, role) == (step, pinned(right, j))
    assert numbers(sentence)[:3] == pytest.approx([step, *now], abs=0.005)
    assert sentence.endswith("at this step." if step == best else f"at step {best:,}.")


def test_only_the_best_step_is_said_to_have_the_lowest_error(lesson):
    lab, said = lesson.labs[0], []
    for step in lab.controls["step"].values:
        with at(lab, step=step) as sentence:
            said.append((numbers(sentence)[2], sentence))
    (lowest, sentence), (next_lowest, _), *_ = sorted(said)
    assert lowest < next_lowest and sentence.endswith("at this step.")


def bars(axes):
    """Return the lengths of the training bar and the validation bar, and their numbers."""
    assert [each.get_text() for each in axes.get_yticklabels()] == ["training", "validation"]
    notes = [numbers(note)[0] for note in drawn.texts(axes)[1:]]
    return [bar.get_width() for bar in axes.patches], notes


@pytest.mark.parametrize(("units", "layers", "lam"), [(2, 1, 0), (32, 2, 0.03), (32, 3, 10)])
def test_the_bars_measure_the_network_that_is_drawn(lesson, units, layers, lam):
    """No other library would end with the same weights, so scikit-learn only scores ours."""
    lab, sets = lesson.labs[1], (lesson.names["arms_train"], lesson.names["arms_validation"])
    network = Network([units] * layers, lam).fit(*sets[0])
    wrong = np.array([zero_one_loss(y, network.predict(X)) for X, y in sets])
    losses = np.array([log_loss(y, network.predict_proba(X)) for X, y in sets])
    with at(lab, units=units, layers=layers, lam=lam) as sentence:
        places, shades = drawn.shading(panel(lab, "The training set"))
        assert shades == pytest.approx(network.predict_proba(places)[:, 1])
        lengths, notes = bars(panel(lab, "0/1 error"))
        assert lengths == pytest.approx(wrong) and notes == pytest.approx(100 * wrong, abs=0.501)
        lengths, notes = bars(panel(lab, "Log loss"))
        assert lengths == pytest.approx(losses) and notes == pytest.approx(losses, abs=0.005)
    assert numbers(sentence) == [layers, units, lam, *losses.round(1)]
    assert ("layers" in sentence) == (layers > 1)


def test_with_a_firm_penalty_scikit_learn_trains_much_the_same_network(lesson):
    lab, sets = lesson.labs[1], (lesson.names["arms_train"], lesson.names["arms_validation"])
    mlp = MLPClassifier([32], "tanh", solver="lbfgs", alpha=10, max_iter=2000, random_state=0)
    with one_thread():
        model = make_pipeline(StandardScaler(), mlp).fit(*sets[0])
    losses = [log_loss(y, model.predict_proba(X)) for X, y in sets]
    with at(lab, units=32, layers=1, lam=10):
        assert bars(panel(lab, "Log loss"))[0] == pytest.approx(losses, abs=0.01)
