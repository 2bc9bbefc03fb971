"""The three models keep scikit-learn's rules for estimators."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from helpers import Linear, Logistic, Network, cost, disc, learning_curve

EXCEPTIONS = {
    "check_fit1d": "a 1-D x is one feature",
    "check_fit2d_predict1d": "a 1-D x is one feature, so the message counts the features",
    "check_supervised_y_2d": "a y of one column is taken without a warning",
    "check_dtype_object": "all bad input is a ValueError, a dict among the numbers too",
    "check_estimators_empty_data_messages": "the message is a plain 'x is empty'",
}
MODELS = [Linear(), Linear(2, 1, terms=30), Logistic(), Logistic(2, 1), Network((8,), steps=50)]


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_scikit_learns_checks_fail_only_where_we_mean_to(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert set(failed) == set(EXCEPTIONS), failed


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_feature_names_are_kept_when_there_are_any(houses, model):
    x, y = houses[["area", "lot"]][:60], houses.price[:60] > 180
    assert model.fit(x, y).feature_names_in_.tolist() == ["area", "lot"]
    assert not hasattr(model.fit(x.to_numpy(), y), "feature_names_in_")
    assert not hasattr(model.fit(x.set_axis([0, 1], axis=1), y), "feature_names_in_")


@pytest.mark.parametrize(
    ("ours", "peer", "target"),
    [
        (Linear(lam=2), Ridge(2), "price"),
        (
            Logistic(lam=2),
            LogisticRegression(alpha=2, solver="newton-cg", tol=1e-10),
            "central_air",
        ),
    ],
)
def test_a_one_hot_encoder_can_come_first(houses, ours, peer, target):
    rows = houses[["neighborhood"]], houses[target]
    theirs = make_pipeline(OneHotEncoder(sparse_output=False), StandardScaler(), peer).fit(*rows)
    ours = make_pipeline(OneHotEncoder(), ours).fit(*rows)
    assert cost(ours, *rows) == pytest.approx(cost(theirs, *rows))


def test_a_huge_sparse_matrix_is_refused_before_it_is_filled_in():
    with pytest.raises(ValueError, match="limit"):
        Linear().fit(sparse.eye(200_000), np.arange(200_000))


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Linear(2), {"degree": 99}),
        (Logistic(1, 1), {"lam": -1}),
        (Logistic(1, 1), {"degree": 9}),
        (Network((2,), steps=9), {"hidden": (1,), "lam": -1}),
    ],
)
def test_a_refused_fit_changes_nothing(model, change):
    x, y = disc(60)
    before = model.fit(x, y).predict(x)
    with pytest.raises(ValueError, match=r"limit|negative"):
        model.set_params(**change).fit(np.c_[x, x[:, 0] ** 2], np.arange(60) + 10)
    assert model.predict(x).tolist() == before.tolist()


@pytest.mark.parametrize("kind", [Linear, Logistic])
def test_hyperparameters_may_be_any_kind_of_number(kind):
    rows, odd, plain = disc(40), kind(np.int8(3), Fraction(1, 2), np.uint8(4)), kind(3, 0.5, 4)
    assert cost(odd.fit(*rows), *rows) == cost(plain.fit(*rows), *rows)
    assert (
        learning_curve(odd, rows, rows, [9]).runs == learning_curve(plain, rows, rows, [9]).runs
    ).all()


@pytest.mark.parametrize("model", [Logistic(lam=1), Network((2,), steps=9)])
def test_a_class_may_be_a_tuple(model):
    x, y = disc(40)
    pairs = np.fromiter((("kind", k) for k in y), object)
    assert cost(clone(model).fit(x, pairs), x, pairs) == cost(model.fit(x, y), x, y)


@pytest.mark.parametrize("lam", [1e12, 1e18, 1e100])
@pytest.mark.parametrize("shares", [[0.8, 0.2], [0.5, 0.3, 0.2]])
def test_a_huge_penalty_leaves_the_shares_of_the_classes(lam, shares):
    x, y = disc(60).x, np.repeat(range(len(shares)), np.multiply(shares, 60).round().astype(int))
    assert Logistic(2, lam).fit(x, y).predict_proba(x)[0] == pytest.approx(shares)


def test_indicators_alone_take_any_degree():
    flags = np.array([[0, 1], [1, 0]] * 3)
    assert Linear(10**9).fit(flags, [1, 5] * 3).predict(flags[:2]) == pytest.approx([1, 5])
