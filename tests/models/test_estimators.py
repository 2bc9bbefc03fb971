"""The three models keep scikit-learn's rules for estimators."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from helpers import Linear, Logistic, Network, cost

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
        (Logistic(lam=2), LogisticRegression(C=0.5, solver="newton-cg", tol=1e-10), "central_air"),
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
