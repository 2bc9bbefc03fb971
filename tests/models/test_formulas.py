"""The numpy functions against SciPy and finite differences, and the fast and exact fits against
the plain one."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special
from scipy.optimize import approx_fprime

from helpers import Linear, Logistic, Rows, cost, disc, wave
from helpers.models import batch, exact, linear, logistic, softmax
from helpers.models.features import Features
from helpers.models.hyperparameters import Hyperparameters

RNG = np.random.default_rng(0)
X = np.c_[np.ones(30), RNG.normal(size=(30, 3))]
Z = np.array([-1e9, -600, -30, -1, 0, 2, 40, 1e9])


@pytest.mark.filterwarnings("error")
def test_sigmoid_and_softmax_never_overflow():
    assert logistic.sigmoid(Z) == pytest.approx(special.expit(Z), rel=1e-12, abs=1e-300)
    scores = np.c_[Z, Z[::-1], 0 * Z]
    assert softmax.softmax(scores) == pytest.approx(special.softmax(scores, axis=1))


def test_the_normal_equation_is_least_squares_with_extra_examples():
    y = np.sin(X[:, 1])
    padded = np.vstack([X, 3 * np.eye(4)]), np.append(y, np.zeros(4))
    assert linear.normal_equation(X, y, lam=9) == pytest.approx(np.linalg.lstsq(*padded)[0])


@pytest.mark.parametrize(
    ("module", "y", "size"),
    [(logistic, np.arange(30) % 2, 4), (softmax, np.eye(4)[np.arange(30) % 4], 12)],
)
def test_gradient_and_hessian_match_finite_differences(module, y, size):
    theta, penalty = np.linspace(-1, 1, size), logistic.penalty_matrix(size, 0.7)

    def derivative(part):
        return approx_fprime(theta, lambda t: module.evaluate(X, y, penalty, t)[part], 1e-7)

    h, _, gradient = module.evaluate(X, y, penalty, theta)
    assert gradient == pytest.approx(derivative(1), abs=1e-4)
    assert module.hessian(X, penalty, h) == pytest.approx(derivative(2), abs=1e-4)


def test_the_cost_is_exact_where_a_probability_is_too_small_for_a_float():
    _, two, _ = logistic.evaluate(Z[1:-1, None], np.ones(6), np.zeros((1, 1)), np.array([5.0]))
    assert two == pytest.approx(-special.log_expit(5 * Z[1:-1]).sum())
    x, Y = Z[1:-1, None], np.eye(3)[[2] * 6]
    _, three, _ = softmax.evaluate(x, Y, np.zeros((2, 2)), np.array([0.001, 5]))
    assert three == pytest.approx(-special.log_softmax(x * [0, 0.001, 5], axis=1)[:, 2].sum())


def test_halving_saves_a_start_from_which_full_steps_diverge():
    ones, y = np.ones((4, 1)), np.array([0, 1, 1, 1])
    assert logistic.fit(ones, y, lam=0, start=np.array([9.0])) == pytest.approx(np.log(3))


@pytest.mark.parametrize("degree", [1, 4])
def test_the_exact_fits_agree_with_the_plain_one_where_that_is_safe(degree):
    (x, _), (new, _) = disc(80), disc(9, seed=1)
    y = np.sin(3 * x).sum(1)
    plain, orthogonal = Linear(degree).fit(x, y), exact.OrthogonalFit(degree, x, y)
    assert plain.orthogonal_ is None
    assert orthogonal.coef == pytest.approx(plain.coef_)
    assert orthogonal.predict(new) == pytest.approx(plain.predict(new))
    solver = exact.SVDSolver(Features(degree).fit_transform(x), (y - y.mean())[:, None])
    thetas = solver.solve(slice(None), np.array([0, 5])).thetas[..., 0]
    assert thetas == pytest.approx(np.array([plain.coef_, Linear(degree, 5).fit(x, y).coef_]))


CHOICES = st.tuples(
    st.integers(0, 4), st.sampled_from([0.01, 1, 50]), st.sampled_from([None, 1, 4])
)


@given(st.lists(CHOICES, min_size=1, max_size=5), st.integers(12, 60), st.sampled_from([0, 2, 3]))
def test_a_batch_gives_the_errors_of_plain_fits(choices, m, classes):
    x = np.random.default_rng(m).normal(size=(m + 15, 3))
    x[:, 2] = x[:, 2] > 0  # an indicator
    y = np.sin(x).sum(1)
    rows = Rows(x, y.argsort().argsort() % classes if classes else y)
    train, validation = rows.take(slice(m)), rows.take(slice(m, None))
    kind, errors = (Logistic, batch.logistic_errors) if classes else (Linear, batch.linear_errors)
    j_train, losses = errors(train, validation, [Hyperparameters(*each) for each in choices])
    models = [kind(*each).fit(*train) for each in choices]
    assert j_train == pytest.approx([cost(model, *train) for model in models], rel=1e-5)
    assert losses.mean(1) == pytest.approx([cost(model, *validation) for model in models], rel=1e-5)


@pytest.mark.parametrize(
    "model", [Linear(2, 1, terms=2), Linear(3), Linear(0), Linear(14)], ids=str
)
def test_refit_is_fitting_each_target(houses, model):
    x = np.append(houses.lot[:24], houses.lot.max())
    targets = np.array([wave(25, seed=seed).y for seed in range(3)])
    expected = [model.fit(x, y).predict(x[:5] + 9) for y in targets]
    assert model.refit(x, targets, x[:5] + 9) == pytest.approx(np.array(expected))
    with pytest.raises(ValueError, match="25 values in each row"):
        model.refit(x, targets.T, x)
