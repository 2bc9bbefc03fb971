import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from helpers import Linear, cost, typical_miss, wave
from helpers.models.exact import OrthogonalFit


def expansion(degree):
    return [StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler()]


def table(m, columns, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(m, columns))
    return x * 10.0 ** np.arange(columns) + 5, np.sin(x).sum(1) + rng.normal(0, 0.3, m)


def exact_fit(x, y, degree, new):
    """Least squares on raw powers with 400 digits. Returns the training J and new predictions."""
    with mpmath.workdps(400):
        a, b = (
            mpmath.matrix([[mpmath.mpf(float(v)) ** k for k in range(degree + 1)] for v in values])
            for values in (x, new)
        )
        target = mpmath.matrix(y.tolist())
        theta = mpmath.lu_solve(a.T * a, a.T * target)
        j = mpmath.norm(a * theta - target) ** 2 / (2 * len(x))
        return float(j), [float(v) for v in b * theta]


@pytest.mark.parametrize("m", [5, 30, 300])
@pytest.mark.parametrize(("columns", "degree"), [(1, 1), (1, 6), (3, 3), (6, 2)])
@pytest.mark.parametrize("lam", [1e-6, 0.01, 10])
def test_lambda_is_the_alpha_of_ridge(m, columns, degree, lam):
    (x, y), (new, _) = table(m, columns), table(20, columns, seed=1)
    ours = Linear(degree, lam).fit(x, y)
    theirs = make_pipeline(*expansion(degree), Ridge(lam, solver="svd")).fit(x, y)
    assert ours.predict(new) == pytest.approx(theirs.predict(new), rel=1e-5, abs=1e-6)
    assert ours.coef_ == pytest.approx(theirs[-1].coef_, rel=1e-5, abs=1e-5)


@pytest.mark.parametrize("column", ["area", "year_built", "lot"])
@pytest.mark.parametrize("m", [25, 200])
@pytest.mark.parametrize("degree", [3, 9, 12, 15])
def test_no_penalty_is_true_least_squares(houses, column, m, degree):
    rows = pd.concat([houses.sample(m, random_state=1), houses.nlargest(1, column)])
    x, y = rows[column].to_numpy(), rows.price.to_numpy()
    new = np.quantile(x, [0.3, 0.5, 0.7]) + 0.5
    j, predicted = exact_fit(x, y, degree, new)
    model = Linear(degree).fit(x, y)
    assert cost(model, x, y) == pytest.approx(j, rel=1e-5)
    assert model.predict(new) == pytest.approx(predicted, rel=1e-4)


@pytest.mark.parametrize("column", ["area", "year_built", "lot", "bedrooms"])
@pytest.mark.parametrize("m", [2, 8, 14, 17, 60, 2925])
def test_training_error_never_rises_with_degree(houses, column, m):
    for seed in range(5):
        rows = houses.sample(m, random_state=seed)
        x, y = rows[column], rows.price
        errors = np.array([cost(Linear(degree).fit(x, y), x, y) for degree in range(16)])
        assert np.diff(errors).max() <= 1e-6 * errors[0]


def test_five_years():
    x, y = [1900, 1925, 1950, 1975, 2000], [9, 0, 3, 6, 1]
    models = [Linear(degree).fit(x, y) for degree in (3, 4, 5, 6)]
    assert [cost(model, x, y) for model in models] == pytest.approx([4 / 175, 0, 0, 0], abs=1e-12)
    assert [model.underdetermined_ for model in models] == [False, False, True, True]


@pytest.mark.parametrize("copies", [1, 2])
@pytest.mark.parametrize("columns", [1, 2])
def test_too_few_points_give_the_smallest_theta(copies, columns):
    (x, y), (new, _) = table(5, columns), table(9, columns, seed=1)
    x, y = np.tile(x, (copies, 1)), np.tile(y, copies)
    terms = make_pipeline(*expansion(7)).fit(x)
    theta = np.linalg.pinv(terms.transform(x), rcond=1e-11) @ (y - y.mean())
    model = Linear(7).fit(x, y)
    assert model.underdetermined_
    assert model.coef_ == pytest.approx(theta, abs=1e-7)
    assert model.predict(new) == pytest.approx(terms.transform(new) @ theta + y.mean(), rel=1e-6)


@given(st.floats(1e-6, 1e6), st.floats(-1e4, 1e4), st.integers(1, 10), st.sampled_from([0, 0.1]))
def test_units_do_not_matter(scale, shift, degree, lam):
    x, y = wave(30)
    moved = (x + shift) * scale
    expected = Linear(degree, lam).fit(x, y).predict(x)
    assert Linear(degree, lam).fit(moved, y).predict(moved) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("degree", [2, 5, 12])
def test_an_indicator_multiplies_the_lower_terms_and_nothing_else(degree):
    x, y = wave(90)
    flags = np.column_stack([np.arange(90) % 2, np.arange(90) % 3 == 0])
    y = y + flags[:, 0] * x + flags[:, 0] * flags[:, 1]
    rows = np.column_stack([flags[:, 0], x, flags[:, 1], np.full(90, 0.1)])
    powers = np.polynomial.legendre.legvander(x, degree)
    design = np.column_stack([powers, *(flag[:, None] * powers[:, :-1] for flag in flags.T)])
    expected = design @ np.linalg.lstsq(design, y)[0]
    assert Linear(degree).fit(rows, y).predict(rows) == pytest.approx(expected, abs=1e-6)
    exact = OrthogonalFit(degree, rows, y)
    assert exact.predict(rows) == pytest.approx(expected, abs=1e-6)
    by_coefficients = y.mean() + exact.features.transform(rows) @ exact.coef
    assert by_coefficients == pytest.approx(expected, abs=1e-4)


def test_terms_keeps_the_most_correlated():
    x, y = table(80, 4)
    theirs = make_pipeline(*expansion(2), SelectKBest(f_regression, k=5), Ridge(2)).fit(x, y)
    assert Linear(2, 2, terms=5).fit(x, y).predict(x) == pytest.approx(theirs.predict(x))


def test_cost_is_half_the_mean_square_without_the_penalty():
    model = Linear(1, lam=2).fit([0, 2], [0, 4])  # θ = 4 / (2 + 2), so it predicts 1 and 3
    assert cost(model, [0, 2], [0, 4]) == pytest.approx(0.5)
    assert typical_miss(0.5) == 1


def test_works_inside_scikit_learn():
    x, y = table(90, 2)
    theirs = cross_val_score(make_pipeline(*expansion(3), Ridge(1)), x, y)
    ours = cross_val_score(make_pipeline(StandardScaler(), Linear(3, 1)), x, y)
    assert ours == pytest.approx(theirs)
    assert GridSearchCV(Linear(), {"degree": [1, 3]}).fit(*wave(60)).best_params_ == {"degree": 3}


@pytest.mark.parametrize(
    ("model", "x", "y", "cause"),
    [
        (Linear(), [1, np.nan], [1, 2], "x contains NaN"),
        (Linear(), [1, 2], [1, np.inf], "y contains infinity"),
        (Linear(), [1, 2], [1, None], "y contains NaN"),
        (Linear(), [1, 2], [1, 2, 3], "Unequal lengths"),
        (Linear(), [], [], "empty"),
        (Linear(), ["a", "b"], [1, 2], "only numbers"),
        (Linear(lam=-1), [1, 2], [1, 2], "negative"),
        (Linear(lam=np.nan), [1, 2], [1, 2], "finite"),
        (Linear(1.5), [1, 2], [1, 2], "degree must be a whole number"),
        (Linear(10), *table(5, 9), "limit is 2,000 features"),
    ],
)
def test_bad_input_names_its_cause(model, x, y, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(x, y)


def test_predicting_needs_the_same_columns(houses):
    with pytest.raises(ValueError, match="not fitted"):
        Linear().predict([1])
    model = Linear().fit(houses[["area", "lot"]], houses.price)
    with pytest.raises(ValueError, match="columns"):
        model.predict(houses[["lot", "area"]])
    with pytest.raises(ValueError, match="1 features"):
        model.predict(houses.area)


def test_a_sorted_column_that_begins_with_two_values_keeps_its_powers():
    x = np.column_stack([np.arange(4.0).repeat(100), np.random.default_rng(0).normal(size=400)])
    y = x[:, 0] ** 2
    assert Linear(2).fit(x, y).predict(x) == pytest.approx(y, abs=1e-6)
