"""The report's words agree with its numbers."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.model_selection import cross_val_predict

from helpers import Linear, Logistic, diagnose
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.trials.folds import make_folds
from tests.advisor.reports import remedy, words


def random_report(seed):
    rng = np.random.default_rng(seed)
    m, n = int(rng.choice([30, 70, 150, 300])), int(rng.choice([2, 5, 14]))
    x = rng.normal(size=(m, n))
    shapes = [x.sum(1) / n**0.5, x[:, 0] * x[:, 1], np.sign(np.sin(3 * x[:, 0])), np.exp(x[:, 1])]
    y = rng.choice([0, 0, 1, 3], 4) @ np.array(shapes) + rng.normal(0, rng.choice([0.1, 1]), m)
    y = y > np.median(y) if seed % 3 == 0 else y
    return diagnose(x, y, degree=int(rng.choice([1, 1, 2])), lam=float(rng.choice([0.1, 1, 300])))


@pytest.mark.parametrize("seed", range(40))
def test_the_rules_hold_on_random_tables(seed):
    report = random_report(seed)
    text, decision = words(report), " ".join(str(report).split("\n\n")[0].split())
    measured = [each for each in report.tried if each.gain is not None]
    sure = [each for each in measured if each.low > 0.05 and each.name != "a constant"]
    assert decision.startswith("Try next: ")
    if sure and report.verdict != "unsure" and report.metrics.get("accuracy") != 1:
        assert "remove" in decision and "nothing" not in decision
    if report.best:
        assert report.best in measured and f"{report.best.gain:.0%}" in decision
        assert report.best.code in str(report)
    elif report.advice not in (None, "more_rows"):
        assert "not certain" in decision and "returns today's model" in text
        assert report.remedies[0].code in str(report)
    if report.verdict == "bias" and report.advice in ("more_rows", "more_regularization"):
        assert "still help" in text and "because" in text
    if report.verdict == "fine":
        assert remedy(report, "a constant").gain < 0 < report.metrics.get("r2", 1)
        assert report.metrics.get("accuracy") == 1 or not [each for each in sure if each.gain > 0.4]
    if "clearly more" in text:
        first, second = sorted(each.gain for each in measured if not each.forecast)[:-3:-1]
        assert first - second >= 0.05
    if report.together:
        singles = [each.gain for each in report.remedies if each.gain and not each.forecast]
        assert report.together.gain >= max(singles) + 0.05
    assert json.loads(report.to_json())["metrics"] == report.metrics


def test_a_model_without_a_mistake_has_no_bias():
    kinds = pd.DataFrame(np.random.default_rng(0).choice(list("abc"), (400, 3)))
    report = diagnose(kinds, (kinds[0] == "a") | (kinds[1] == "b"))
    assert report.metrics["accuracy"] == 1
    assert (report.verdict, report.advice, report.best) == ("fine", None, None)


def test_a_model_no_better_than_the_mean_is_not_fine(normal):
    report = diagnose(normal(300, 2), normal())
    assert report.verdict == "bias" and "dummy model" in report.reason and report.best is None


def test_the_metrics_are_scikit_learns(normal):
    x = normal(5000, 2)  # so long that the folds are dealt once
    y = x[:, 0] + normal(5000)
    folds = make_folds(prepare(pd.DataFrame(x).assign(y=y), "y"), 0)
    h = cross_val_predict(Linear(), x, y, cv=folds)
    scores = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    expected = {
        name: score(y, h) for name, score in zip(["rmse", "mae", "r2"], scores, strict=True)
    }
    report = diagnose(x, y, Linear())
    assert report.metrics == pytest.approx(expected)
    assert f"R² {expected['r2']:.3f}" in words(report)

    y = np.digitize(y, [-1, 1])
    folds = make_folds(prepare(pd.DataFrame(x).assign(y=y), "y", "classification"), 0)
    P = cross_val_predict(Logistic(), x, y, cv=folds, method="predict_proba")
    assert diagnose(x, y, Logistic()).metrics == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(y, P.argmax(1)),
            "auc": metrics.roc_auc_score(y, P, multi_class="ovr"),
            "log_loss": metrics.log_loss(y, P),
        }
    )
