import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, zero_one_loss
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers import Linear, Logistic, Network, cost, disc, misclassification, spirals
from helpers.models.network import cost_and_gradient

IRIS = load_iris().data, load_iris().target_names[load_iris().target]


@pytest.mark.parametrize("rows", [disc(80), disc(900), IRIS])
@pytest.mark.parametrize(("degree", "lam"), [(1, 0.01), (2, 1), (4, 0.05), (3, 300)])
def test_lambda_is_one_over_c(rows, degree, lam):
    theirs = make_pipeline(
        StandardScaler(),
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        LogisticRegression(alpha=lam, solver="newton-cg", tol=1e-11),
    ).fit(*rows)
    ours, (x, y) = Logistic(degree, lam).fit(*rows), rows
    assert ours.predict_proba(x) == pytest.approx(theirs.predict_proba(x), abs=1e-5)
    assert ours.coef_ == pytest.approx(theirs[-1].coef_, abs=1e-4)
    assert cost(ours, x, y) == pytest.approx(log_loss(y, theirs.predict_proba(x)), rel=1e-5)
    assert misclassification(ours, x, y) == pytest.approx(zero_one_loss(y, theirs.predict(x)))


def skewed(m, count, seed):
    rng = np.random.default_rng(seed)
    x = rng.lognormal(0, 1.5, (m, 4))
    scores = np.tanh(x - 2) @ rng.normal(size=(4, count))
    return x, (scores + rng.gumbel(size=scores.shape)).argmax(1)


@pytest.mark.parametrize("count", [2, 4])
def test_a_long_skewed_table_gets_the_same_fit(count):
    x, y = skewed(40_000, count, seed=0)
    peer = LogisticRegression(alpha=0.5, solver="newton-cholesky", tol=1e-12)
    theirs = make_pipeline(StandardScaler(), peer).fit(x, y)
    assert Logistic(1, 0.5).fit(x, y).coef_ == pytest.approx(theirs[-1].coef_, abs=1e-4)


@pytest.mark.parametrize(("m", "count"), [(20_000, 3), (200_000, 2)])
def test_wrong_examples_far_out_do_not_stop_the_search(m, count):
    """On the way their probability falls below the smallest float. Their loss must still count."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(m, 2))
    y = (x @ [[0, 9, -4], [0, 1, 2]] + rng.gumbel(size=(len(x), 3)))[:, :count].argmax(1)
    x[:2], y[:2] = [(3000, 0), (3000, 3000)], 0
    peer = LogisticRegression(solver="newton-cg", tol=1e-12)
    theirs, ours = make_pipeline(StandardScaler(), peer).fit(x, y), Logistic(1, 1).fit(x, y)
    assert ours.coef_ == pytest.approx(theirs[-1].coef_, abs=1e-5)


@pytest.mark.parametrize("seed", [67, 78, 91, 110, 174])  # picked: an unchecked step fails on these
def test_the_last_step_throws_no_far_out_row_over(seed):
    x, _ = skewed(400, 2, seed=seed)
    y = (np.random.default_rng(seed).normal(size=(5, 4)) @ (x - 2).T).argmax(0)  # so J can be 0
    assert cost(Logistic(2).fit(x, y), x, y) < 1e-9


def test_no_penalty_recovers_the_shares():
    model = Logistic().fit([0, 0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1])
    assert model.predict_proba([0, 1])[:, 1] == pytest.approx([1 / 4, 2 / 3])
    assert not model.separable_


def test_separable_classes_are_flagged_and_stay_finite():
    x, y = [1, 2, 3, 4], ["no", "no", "yes", "yes"]
    model = Logistic().fit(x, y)
    assert model.separable_
    assert not Logistic(lam=1).fit(x, y).separable_
    assert cost(model, x, y) < 1e-9
    assert (
        cost(model, [1], ["yes"]) == cost(model, [1], ["unseen"]) == pytest.approx(36.04, abs=0.01)
    )


@pytest.mark.parametrize("model", [Logistic(), Network()])
@pytest.mark.parametrize(
    ("y", "cause"),
    [([1, 1, 1], "single class"), ([0, 1, np.nan], "NaN"), ([0.1, 0.2, 0.3], "continuous")],
)
def test_bad_classes_name_their_cause(model, y, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit([1, 2, 3], y)


def test_a_regression_has_no_misclassification():
    with pytest.raises(ValueError, match="not classes"):
        misclassification(Linear().fit([1, 2], [1, 2]), [1, 2], [1, 2])


@pytest.mark.parametrize("model", [Logistic(2), Network((8,))])
def test_works_in_a_grid_search(model):
    search = GridSearchCV(model, {"lam": [1e5, 0.1]}, scoring="neg_log_loss", cv=3)
    assert search.fit(*disc(120)).best_params_ == {"lam": 0.1}


@pytest.mark.parametrize(("sizes", "count"), [([3, 2], 8), ([3, 4, 2], 26), ([3, 4, 2, 3], 35)])
def test_network_gradient_matches_finite_differences(sizes, count):
    rng = np.random.default_rng(0)
    theta = rng.normal(size=count)
    rest = sizes, rng.normal(size=(11, 3)), np.eye(sizes[-1])[rng.integers(sizes[-1], size=11)]
    numeric = approx_fprime(theta, lambda t: cost_and_gradient(t, *rest, 0.7)[0], 1e-7)
    assert cost_and_gradient(theta, *rest, 0.7)[1] == pytest.approx(numeric, abs=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_network_lambda_is_the_alpha_of_mlp(classes):
    rows = IRIS[0], np.unique(IRIS[1], return_inverse=True)[1].clip(max=classes - 1)
    peer = MLPClassifier((6,), "tanh", solver="lbfgs", alpha=8, random_state=0, max_iter=2000)
    theirs = make_pipeline(StandardScaler(), peer).fit(*rows)
    minima = [cost(Network((6,), 8, seed).fit(*rows), *rows) for seed in range(3)]
    assert pytest.approx(cost(theirs, *rows), rel=0.01) in minima


def test_network_learns_spirals_and_repeats_itself():
    first, second = (Network((20, 20), 0.05).fit(*spirals(400)) for _ in range(2))
    assert misclassification(first, *spirals(1000, seed=1)) < 0.08
    assert (first.theta_ == second.theta_).all()


def test_watching_equals_stopping_early():
    rows, seen = spirals(100), []
    Network(steps=20).fit(*rows, watch=lambda network: seen.append(cost(network, *rows)))
    assert len(seen) == 20
    assert seen[6] == cost(Network(steps=7).fit(*rows), *rows)


@pytest.mark.parametrize(("hidden", "cause"), [((0,), "hidden"), ((2000, 2000), "limit")])
def test_bad_layers_are_refused(hidden, cause):
    with pytest.raises(ValueError, match=cause):
        Network(hidden).fit(*disc(20))
