"""The remedies are the real ones, for any estimator."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import loguniform
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.cross_decomposition import PLSRegression
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestClassifier
from sklearn.linear_model import Lasso, LassoLars, LinearRegression, Ridge, SGDRegressor
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeRegressor

from helpers import diagnose
from tests.advisor.reports import remedy


@pytest.fixture
def table(normal):
    x = normal(120, 3)
    return pd.DataFrame(x, columns=list("abc")).assign(y=x[:, 0] + x[:, 1] + normal(120))


class OwnRidge(Ridge):
    pass


class LikeXGBoost(RegressorMixin, BaseEstimator):
    def __init__(self, reg_lambda=None):
        self.reg_lambda = reg_lambda

    def fit(self, x, y):
        self.ridge_ = Ridge(1000 * (self.reg_lambda or 1)).fit(x, y)
        return self

    def predict(self, x):
        return self.ridge_.predict(x)


def run_code(lines, model=None):
    names = {"model": model}
    exec(lines, names)
    return names["better"]


def test_polynomial_features_include_a_number_times_a_category(normal):
    bmi, smokes = normal(), normal() > 0.8
    y = bmi * smokes * 3 + normal()
    report = diagnose(
        pd.DataFrame({"bmi": bmi, "smokes": np.where(smokes, "yes", "no"), "y": y}), "y"
    )
    assert report.advice == "polynomial_features"
    assert report.validation * (1 - report.remedies[0].gain) == pytest.approx(0.5, rel=0.2)


@pytest.mark.parametrize(
    ("model", "advice", "setting"),
    [
        (DecisionTreeRegressor(), "more", "min_samples_leaf from 1 to "),
        (DecisionTreeRegressor(max_depth=1), "less", "max_depth from 1 to 2"),
        (KNeighborsRegressor(1), "more", "n_neighbors from 1 to "),
        (KNeighborsRegressor(90), "less", "n_neighbors from 90 to "),
        (
            HistGradientBoostingRegressor(max_iter=8, min_samples_leaf=54),
            "less",
            "min_samples_leaf",
        ),
        (OwnRidge(1000), "less", "alpha from 1,000 to "),
        (LikeXGBoost(), "less", "reg_lambda from 1 to "),
        (TransformedTargetRegressor(Ridge(1000)), "less", "alpha from 1,000 to "),
        (make_pipeline(StandardScaler(), make_pipeline(Ridge(1000))), "less", "alpha from 1,000"),
        (GridSearchCV(Ridge(1000), {"tol": [0.1]}, cv=2), "less", "alpha from 1,000 to "),
        (
            GridSearchCV(Ridge(), {"alpha": [1e3, 1e4]}, cv=2),
            "less",
            "alpha from a search of 1,000",
        ),
    ],
    ids=lambda value: type(value).__name__,
)
def test_regularization_moves_what_the_model_has(table, model, advice, setting):
    report = diagnose(table, "y", model)
    assert report.advice == f"{advice}_regularization"
    assert report.remedies[0].setting.startswith(setting)
    x, y = table.drop(columns="y").to_numpy(), table.y
    better = run_code(report.remedies[0].code, model).fit(x, y)
    assert not np.allclose(better.predict(x), report.fit(improved=False).predict(x))


def test_a_forest_is_told_to_grow_larger_leaves(table):
    rows = table.assign(a=table.a.round(), b=table.b.round(), y=table.y > 0)
    report = diagnose(rows, "y", RandomForestClassifier(10))
    assert report.advice == "more_regularization"
    assert "more regularization" in str(report) and "higher λ" not in str(report)


def test_a_parameter_that_changes_nothing_is_not_measured(table):
    model = SGDRegressor(penalty=None, learning_rate="constant", max_iter=5, tol=None)
    report = diagnose(table, "y", model)
    for name in "more_regularization", "less_regularization":
        assert remedy(report, name).gain is None
        assert "alpha changes none" in remedy(report, name).setting


def test_an_unscaled_model_is_told_to_scale(table):
    report = diagnose(table.assign(c=1000 * table.c), "y", KNeighborsRegressor())
    assert (
        remedy(report, "scaling").gain > 0.4 and "StandardScaler" in remedy(report, "scaling").code
    )
    scaled = make_pipeline(StandardScaler(), KNeighborsRegressor())
    assert diagnose(table, "y", scaled).others == []


@pytest.mark.parametrize(
    "model", [PLSRegression(), DecisionTreeRegressor(max_depth=3, monotonic_cst=[1, 1, 0])]
)
def test_a_trial_that_cannot_run_is_skipped_with_its_reason(table, model):
    skipped = remedy(diagnose(table, "y", model), "fewer_features")
    assert skipped.gain is None and "cannot run it" in skipped.setting
    assert "n_components" in skipped.setting or "monotonic_cst" in skipped.setting


def test_a_wrapped_column_transformer_gets_every_remedy(table):
    columns = make_column_transformer((OneHotEncoder(), ["kind"]), remainder="passthrough")
    model = TransformedTargetRegressor(make_pipeline(columns, Ridge()))
    rows = table.assign(kind=["u", "v"] * 60, y=table.y + 3 * table.a * table.b)[:80]
    report = diagnose(rows, "y", model)
    assert report.advice == "polynomial_features"
    assert sum(each.gain is None for each in report.remedies) == 1
    better = run_code(report.remedies[0].code, model).fit(rows.drop(columns="y"), rows.y)
    assert better.score(rows, rows.y) > 0.8


def test_a_model_that_takes_columns_by_name_gets_the_table(table):
    model = make_pipeline(FunctionTransformer(lambda rows: rows[["a", "b"]]), LinearRegression())
    assert diagnose(table, "y", model).validation < 0.7


def test_a_model_that_cannot_be_fitted_says_why(table):
    with pytest.raises(ValueError, match=r"cannot be fitted.*n_neighbors"):
        diagnose(table, "y", KNeighborsRegressor(500))


def test_more_examples_weaken_only_a_penalty_beside_a_sum(table):
    def promised(model):
        return remedy(
            diagnose(table.assign(y=table.a + table.b + table.y / 9), "y", model), "more_rows"
        ).gain

    assert promised(LassoLars(0.6)) < 0.05 and promised(Lasso(0.6)) < 0.05
    assert promised(Ridge(100)) > 0.4


@pytest.mark.parametrize("model", [None, Ridge()])
def test_kept_features_are_named(normal, model):
    rows = pd.DataFrame(normal(50, 16)).add_prefix("x").assign(kind=["u", "v", "w", "w", "w"] * 10)
    rows["y"] = 3 * rows.x7 + 5 * (rows.kind == "u") + normal(50)
    fewer = remedy(diagnose(rows, "y", model), "fewer_features")
    assert {"x7", "kind = u"} <= set(fewer.kept) and "x7" in fewer.setting


def test_kept_products_are_named(normal):
    rows = pd.DataFrame(normal(80, 12)).add_prefix("x")
    report = diagnose(rows.assign(y=rows.x1 * rows.x5 + rows.x2**2 + normal(80) / 5), "y")
    assert {"x1 × x5", "x2²"} <= set(report.together.kept)


@pytest.mark.parametrize(
    "grid", [{"alpha": loguniform(1e3, 1e4)}, [{"alpha": np.array([1e3, 1e4])}]]
)
def test_the_lines_for_a_search_run(table, grid):
    model = RandomizedSearchCV(Ridge(), grid, n_iter=1, cv=2)
    better = run_code(diagnose(table, "y", model).best.code, model)
    assert better.fit(table[["a", "b"]], table.y).best_params_["alpha"] < 200


def test_constraints_may_name_their_columns(table):
    model = HistGradientBoostingRegressor(max_iter=2, monotonic_cst={"a": 1})
    assert diagnose(table, "y", model).fit().predict(table).shape == (120,)
