import numpy as np
import pytest
from scipy import sparse
from sklearn import model_selection
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from helpers import (
    Linear,
    Logistic,
    Network,
    bias_variance,
    cost,
    disc,
    learning_curve,
    misclassification,
    split,
    true_wave,
    validation_curve,
    verdict,
    wave,
)
from helpers.diagnostics.curves import orderings


def test_validation_curve_matches_scikit_learn():
    x, y = wave(50)
    alphas, parts = [0.01, 1, 100], ((x[:30], y[:30]), (x[30:], y[30:]))
    theirs = model_selection.validation_curve(
        Ridge(),
        x[:, None],
        y,
        param_name="alpha",
        param_range=alphas,
        cv=[(np.arange(30), np.arange(30, 50))],
        scoring="neg_mean_squared_error",
    )
    curve = validation_curve(Ridge(), *parts, alpha=alphas)
    assert np.array([curve.train, curve.validation]) == pytest.approx(-np.squeeze(theirs) / 2)
    assert curve.best == alphas[theirs[1].argmax()]


@pytest.mark.parametrize(
    ("model", "rows", "name", "values"),
    [
        (Linear(), wave(40), "degree", range(16)),
        (Linear(), wave(12), "degree", range(1, 12)),
        (Linear(10), wave(30), "lam", [0, 0.01, 10]),
        (Linear(3, 1), disc(60), "terms", [1, 4, None]),
        (Logistic(lam=0.1), disc(90), "degree", range(6)),
        (Logistic(4), disc(1500), "lam", [1, 0, 0.01, 100]),
    ],
)
def test_the_fast_way_agrees_with_fitting_one_by_one(model, rows, name, values):
    parts = split(*rows, shares=(0.6, 0.4))
    fast = validation_curve(model, *parts, **{name: values})
    step = make_pipeline(model).steps[0][0]
    slow = validation_curve(make_pipeline(model), *parts, **{f"{step}__{name}": values})
    assert fast.runs == pytest.approx(slow.runs, rel=1e-5, abs=1e-9)


@pytest.mark.parametrize(
    ("model", "columns", "target"),
    [
        (Linear(4), "area", "price"),
        (Linear(12), "lot", "price"),
        (Linear(2, 1), ["area", "baths", "fireplaces"], "price"),
        (Linear(2, 1, terms=3), ["area", "lot"], "price"),
        (Logistic(1, 1), ["area", "year_built"], "central_air"),
    ],
)
def test_fast_learning_curves_agree_too(houses, model, columns, target):
    parts = split(houses[columns], houses[target], shares=(0.9, 0.1))
    sizes = [1, 2, 3, 5, 12, 40]
    fast, slow = (learning_curve(m, *parts, sizes, 4) for m in (model, make_pipeline(model)))
    assert fast.runs == pytest.approx(slow.runs, rel=1e-4, abs=1e-6)


@pytest.mark.parametrize("kind", [bool, str, object, float, ">i4"])
def test_classes_of_any_type_give_the_same_curve(kind):
    rows, held = disc(60), disc(40, seed=1)
    typed = [(part.x, part.y.astype(int).astype(kind)) for part in (rows, held)]
    ours = learning_curve(Logistic(2, 1), *typed, sizes=[1, 30, 5], repeats=3)
    first = rows.take(orderings(rows.y, 3, 0, stratify=True)[2, :30])
    assert ours.runs[1, 2, 1] == pytest.approx(cost(Logistic(2, 1).fit(*first), *held))


def test_orderings_stacked_a_few_at_a_time_give_the_same_curve(monkeypatch):
    given = Linear(2, 1), wave(50), wave(20, seed=1), [5, 50, 20], 7
    whole = learning_curve(*given).runs
    monkeypatch.setattr("helpers.models.batch.MAX_STACK", 450)
    assert learning_curve(*given).runs == pytest.approx(whole)


def test_a_learning_curve_is_the_median_over_orderings():
    train, validation = wave(30), wave(40, seed=1)
    errors = []
    for order in orderings(train.y, 5, seed=3):
        line = np.poly1d(np.polyfit(*train.take(order[:9]), 1))
        errors.append(
            [np.mean((line(x) - y) ** 2) / 2 for x, y in (train.take(order[:9]), validation)]
        )
    curve = learning_curve(Linear(), train, validation, sizes=[9], repeats=5, seed=3)
    assert [*curve.train, *curve.validation] == pytest.approx(np.median(errors, axis=0))
    assert curve.bands[..., 0] == pytest.approx(np.sort(errors, axis=0)[[1, 3]].T)


@pytest.mark.parametrize("model", [Logistic(), LogisticRegression(), Network((3,), steps=9)])
def test_sorted_and_rare_classes_give_a_finite_curve(model):
    y = np.repeat([0, 1], [97, 3])
    rows = np.random.default_rng(0).normal(y), y
    assert np.isfinite(learning_curve(model, rows, rows, [1, 2, 10, 100], repeats=3).runs).all()
    assert (y[orderings(y, 3, 0, stratify=True)[:, :50]].sum(1) == 2).all()


def test_a_classifier_without_probabilities_is_judged_by_its_mistakes():
    rows = disc(50)
    curve = validation_curve(LinearSVC(), rows, rows, C=[1])
    assert curve.train[0] == misclassification(LinearSVC().fit(*rows), *rows)


@pytest.mark.parametrize("layout", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array])
@pytest.mark.parametrize(
    ("model", "name"), [(Linear(2, 1), "lam"), (Logistic(1, 1), "lam"), (Ridge(tol=1e-12), "alpha")]
)
def test_sparse_features_give_the_same_curves(layout, model, name):
    x, y = disc(80)
    dense, thin = (split(kind(x.clip(0)), y, (0.6, 0.4)) for kind in (np.array, layout))
    for curve, options in (validation_curve, {name: [0.1, 9]}), (learning_curve, {"repeats": 2}):
        expected = curve(model, *dense, **options).runs
        assert curve(model, *thin, **options).runs == pytest.approx(expected)


def test_default_sizes_start_where_the_model_can_be_fitted():
    train, validation = wave(30), wave(20, seed=1)
    curve = learning_curve(KNeighborsRegressor(7), train, validation, repeats=1)
    assert curve.values.tolist() == list(range(9, 31, 3))
    x, y = train.take(orderings(train.y, 1, 0)[0, :9])
    first = KNeighborsRegressor(7).fit(x[:, None], y)
    assert curve.validation[0] == pytest.approx(cost(first, *validation))
    assert learning_curve(KNeighborsClassifier(), disc(20), disc(9), repeats=1).values[0] == 6


@pytest.mark.parametrize(("neighbours", "sizes", "m"), [(7, [3, 30], 3), (31, None, 30)])
def test_a_size_that_is_needed_and_fails_is_named(neighbours, sizes, m):
    with pytest.raises(ValueError, match=f"With m = {m} training examples.*n_neighbors"):
        learning_curve(KNeighborsRegressor(neighbours), wave(30), wave(20), sizes)


@pytest.mark.parametrize("rows", [wave(30), wave(2), disc(30), disc(2), (None, None)])
def test_x_and_y_in_place_of_two_sets_are_explained(rows):
    with pytest.raises(ValueError, match=r"two pairs.*split\(x, y"):
        validation_curve(Linear(), *rows, degree=[1, 2])
    with pytest.raises(ValueError, match="two pairs"):
        learning_curve(Linear(), *rows)


def test_layers_can_be_values():
    curve = validation_curve(Network(lam=1), disc(99), disc(99, seed=1), hidden=[(1,), (6, 6)])
    assert curve.best == (6, 6)


@pytest.mark.parametrize(
    ("curve", "options", "cause"),
    [
        (validation_curve, {}, "exactly one"),
        (validation_curve, {"degree": []}, "one or more"),
        (validation_curve, {"lam": [-1]}, "negative"),
        (validation_curve, {"depth": [1]}, "depth"),
        (learning_curve, {"sizes": [11]}, "more than the 10"),
        (learning_curve, {"sizes": [0]}, "1 or more"),
    ],
)
def test_bad_requests_name_their_cause(curve, options, cause):
    with pytest.raises(ValueError, match=cause):
        curve(Linear(), wave(10), wave(10), **options)


@pytest.mark.parametrize(("degree", "bias2", "variance"), [(0, 0.50, 0.25), (1, 0.21, 1.68)])
def test_two_points_of_a_sine(degree, bias2, variance):
    at = np.linspace(-0.995, 0.995, 200)
    parts = bias_variance(Linear(degree), true_wave, lambda r: r.uniform(-1, 1, 2), at, 0, 4000)
    assert (parts.bias2, parts.variance) == pytest.approx((bias2, variance), rel=0.06)


@pytest.mark.parametrize("degree", [2, 12])
def test_variance_on_a_grid_is_noise_times_coefficients_over_rows(degree):
    x = np.linspace(-1, 1, 20)
    parts = bias_variance(Linear(degree), true_wave, x, x, noise=0.5, repeats=3000)
    assert parts.variance == pytest.approx(0.25 * (degree + 1) / 20, rel=0.04)
    assert parts.bias2 + parts.variance + 0.25 == pytest.approx(parts.error)
    slow = bias_variance(make_pipeline(Linear(degree)), true_wave, x, x, noise=0.5, repeats=3)
    assert slow.fits == pytest.approx(parts.fits[:3])


@pytest.mark.parametrize(
    ("errors", "name"),
    [
        ((10, 10.5, 5), "bias"),
        ((2, 10, 5), "variance"),
        ((10, 20, 5), "both"),
        ((5.1, 5.4, 5), "fine"),
        ((100, 100, 90), "bias"),  # exactly a tenth
        ((3, 3, 2.7), "bias"),
        ((100, 100, 90.001), "fine"),
        ((0.525, 0.7, 0.525), "variance"),  # exactly a quarter
        ((0.5251, 0.7, 0.525), "fine"),
        ((0, 0, 0), "fine"),
        ((2, 10, 5, 8), "unsure"),
        ((5, 5, 5, 30), "unsure"),
        ((2, 10, 5, 30), "variance"),
    ],
)
def test_verdict(errors, name):
    assert verdict(*errors).name == name
