import json

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.svm import LinearSVC

from helpers import REMEDIES, Linear, Logistic, Network, diagnose, disc, spirals
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.trials.folds import make_folds
from ml_course.advisor.trials.gains import PairedComparison, error_with_twice_the_rows
from tests.advisor.reports import remedy
from tools.advice_cases import made_up


def table(m=300, columns=3, useful=3, bend=0.0, noise=0.5, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(m, columns))
    y = x[:, :useful].sum(1) + bend * x[:, 0] * x[:, 1] + rng.normal(0, noise, m)
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def framed(rows):
    return pd.DataFrame(rows.x).assign(y=np.array(["no", "yes"])[rows.y])


@pytest.mark.parametrize(
    ("rows", "model", "verdict", "advice"),
    [
        (table(bend=1), None, "bias", "polynomial_features"),
        (table(), Linear(1, 1000), "bias", "less_regularization"),
        (table(60, 30, 30), None, "variance", "more_rows"),
        (table(45, 40, 1), Linear(1, 0.01), "variance", "fewer_features"),
        (table(), None, "fine", None),
        (table(12), None, "unsure", None),
        (table(5), None, "unsure", None),
        (framed(disc(300)), None, "bias", "polynomial_features"),
        (framed(disc(400)), Logistic(2, 1), "fine", None),
        (
            table(bend=3).assign(y=lambda t: pd.qcut(t.y, 3, list("abc"))),
            None,
            "bias",
            "polynomial_features",
        ),
    ],
)
def test_the_built_in_fault_is_found(rows, model, verdict, advice):
    report = diagnose(rows, "y", model)
    assert (report.verdict, report.advice) == (verdict, advice)
    assert sorted(each.name for each in report.remedies) == sorted(REMEDIES)
    assert (report.remedies[-1].name, report.remedies[-1].gain) == ("more_features", None)
    assert all(r.low <= r.gain <= r.high for r in report.remedies if r.gain is not None)
    assert report.findings == []
    assert ("what is left" in " ".join(str(report).split())) == (verdict == "fine")


def test_errors_and_gains_are_those_of_plain_cross_validation():
    rows = table(200, bend=1)
    rows.loc[::9, "x2"] = np.nan
    x = rows.drop(columns="y").assign(gap=rows.x2.isna() * 1.0)
    folds = make_folds(prepare(rows, "y"), seed=0)

    def errors(degree):
        model = make_pipeline(SimpleImputer(strategy="median"), Linear(degree, 1))
        scoring = "neg_mean_squared_error"
        scores = cross_validate(
            model, x, rows.y, cv=folds, scoring=scoring, return_train_score=True
        )
        return -scores["train_score"].mean() / 2, -scores["test_score"].mean() / 2

    report = diagnose(rows, "y", Linear(1, 1))
    assert (report.train, report.validation) == pytest.approx(errors(1))
    assert report.remedies[0].gain == pytest.approx(1 - errors(2)[1] / errors(1)[1])
    assert report.remedies[0].setting == "degree from 1 to 2"


def test_the_forecast_is_exact_for_least_squares_in_theory():
    assert error_with_twice_the_rows(7 * (1 - 0.4), 7 / (1 - 0.4)) == pytest.approx(7 / (1 - 0.2))


def test_a_classifier_is_promised_no_more_than_its_last_doubling_gave():
    report = diagnose(table(60, 30, 30).assign(y=lambda t: t.y > 0), "y", Logistic(1, 0.01))
    half, full = report.curve.validation[-2:]
    assert report.train < 0.1 * report.validation  # the gap alone would promise two thirds
    assert remedy(report, "more_rows").gain <= max(0, 1 - full / half) + 1e-9


def test_copies_of_a_row_are_one_cluster():
    before, after = np.random.default_rng(0).exponential(size=(2, 40))
    once = PairedComparison(np.arange(40), 0).compare(after, before)
    thrice = PairedComparison(np.arange(120) // 3, 0).compare(after.repeat(3), before.repeat(3))
    assert thrice == pytest.approx(once)


def test_intervals_hold_the_true_gain_about_nine_times_in_ten():
    held = [
        each.low - 0.002 <= case.gains[each.name] <= each.high + 0.002
        for case in made_up(seed=5, count=24)
        for each in diagnose(case.table, "y", case.model).remedies
        if each.name in case.gains and each.gain is not None
    ]
    assert 0.8 < np.mean(held) < 0.98


def test_two_steps_together():
    report = diagnose(table(80, 12, 2, bend=1.5), "y")
    assert report.verdict == "both"
    assert report.together.setting.startswith("degree from 1 to 2 and")
    assert report.together.gain > report.remedies[0].gain + 0.2


def test_boosting_shows_that_the_family_is_the_limit():
    report = diagnose(framed(spirals(800)), "y")
    assert report.verdict == "bias"
    assert report.family_is_limit and str(report).startswith("Try next: gradient boosting")


def test_the_same_seed_gives_the_same_report():
    model = RandomForestRegressor(3)
    first, again, other = (diagnose(table(60), "y", model, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("ours", "end", "rows"),
    [
        (Linear(2, 5), Ridge(5), table(120, bend=1)),
        (
            Logistic(2, 5),
            LogisticRegression(alpha=5, solver="newton-cholesky", tol=1e-9),
            framed(disc(120)),
        ),
    ],
)
def test_a_scikit_learn_pipeline_gets_the_same_gains(ours, end, rows):
    terms = PolynomialFeatures(2, include_bias=False)
    theirs = make_pipeline(StandardScaler(), terms, StandardScaler(), end)
    fast, slow = (diagnose(rows, "y", model) for model in (ours, theirs))
    assert (fast.verdict, fast.advice) == (slow.verdict, slow.advice)
    for each in fast.remedies:
        assert remedy(slow, each.name).gain == pytest.approx(each.gain, abs=1e-4)


def test_other_estimators_say_which_remedies_do_not_apply():
    report = diagnose(table(60), "y", GradientBoostingRegressor(n_estimators=5))
    assert (
        "has no λ"
        in remedy(diagnose(table(60), "y", LinearRegression()), "more_regularization").setting
    )
    assert "not linear" in remedy(report, "polynomial_features").setting
    assert remedy(report, "fewer_features").gain < 0
    report = diagnose(framed(disc(100)), "y", LinearSVC())
    assert report.measure == "share of wrong answers"
    assert "C from 1 to" in remedy(report, "more_regularization").setting
    assert diagnose(framed(disc(60)), "y", Network((4,), 1, steps=9)).measure == "log loss"


def test_a_pipeline_that_names_columns_gets_the_table(houses):
    columns = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["neighborhood"]), (StandardScaler(), ["area"])
    )
    rows = houses.sample(150, random_state=0)
    report = diagnose(rows, "price", make_pipeline(columns, Ridge(300)))
    assert report.advice == "less_regularization"
    assert report.remedies[0].setting.startswith("alpha from 300 to")


def test_a_rare_class_is_judged_by_log_loss_with_confusion_counts(houses):
    rows = houses[["area", "year_built", "lot", "central_air"]].drop_duplicates()
    report = diagnose(rows, "central_air")
    folds = make_folds(prepare(rows, "central_air"), 0)[:10]
    said = cross_val_predict(Logistic(1, 1), rows.iloc[:, :3], rows.central_air, cv=folds)
    assert report.confusion == pd.crosstab(said, rows.central_air.to_numpy()).to_dict()
    assert [finding.kind for finding in report.findings] == ["rare_class"]
    assert diagnose(table(200).assign(y=np.arange(200) < 3), "y").verdict == "unsure"


def test_a_remedy_too_large_is_skipped_with_its_reason():
    assert "too large" in remedy(diagnose(table(60, 50), "y"), "polynomial_features").setting


def test_a_perfect_fit_gives_finite_numbers():
    report = diagnose(table(noise=0), "y", Linear(), keep=["x0", "x1", "x2"])
    assert json.loads(report.to_json())["verdict"] == "fine"


def test_column_names_stay_text():
    name = "<script>$a$\x1b[2J"
    report = diagnose(table(50).rename(columns={"y": name}), name)
    assert "\x1b" not in str(report)
    assert "<script>" not in report._repr_html_()
    assert "$a$" not in report._repr_html_()
    assert "<script>" not in report.to_html()


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (table().rename(columns={"y": "price"}), {"target": "prise"}, "Did you mean 'price'"),
        (table(), {"drop": "x9"}, "no column 'x9'"),
        (table(), {"drop": "y"}, "rule each other out"),
        (table(), {"task": "classification"}, "300 classes"),
        (table(), {"model": "ridge"}, "regressor or classifier"),
        (table(), {"lam": -1}, "negative"),
        (table(), {"degree": 40}, "limit"),
        (table(3), {}, "too few"),
        (table().assign(y=1), {}, "single value"),
        (table().assign(x0=np.inf), {}, "'x0' contains infinity"),
        (framed(disc(50)), {"model": Linear()}, "does not hold numbers"),
        (table(5, 1001), {}, "limit of 1,000"),
        (np.ones((9, 2)), {}, "DataFrame or a path"),
    ],
)
def test_bad_input_names_its_cause(rows, options, cause):
    with pytest.raises(ValueError, match=cause):
        diagnose(rows, **{"target": "y"} | options)


def test_processes_and_a_dask_cluster_give_the_same_report():
    from distributed import Client

    rows, model = table(80, bend=1), RandomForestRegressor(3)
    alone = diagnose(rows, "y", model)
    assert diagnose(rows, "y", model, n_jobs=2) == alone
    cluster = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with Client(dashboard_address=None, **cluster) as client, joblib.parallel_config("dask"):
        assert diagnose(rows, "y", model, n_jobs=-1) == alone
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
