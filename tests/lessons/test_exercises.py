"""`check` accepts every right answer to a numpy exercise, and says nothing false of a wrong one."""

import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import log_loss, root_mean_squared_error, zero_one_loss
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.preprocessing import StandardScaler

from helpers import Linear, check, cost, validation_curve
from helpers.checking import JUDGES
from helpers.judging import DIFFERS, ROUNDED, same
from helpers.models import logistic
from tests.lessons.mutants import mutants
from tests.lessons.reading import EXERCISES

NUMPY = {name: each for name, each in EXERCISES.items() if not each.is_task}
pytestmark = pytest.mark.filterwarnings("ignore")  # wrong answers divide by 0, and worse


def checked(name, code):
    names = {"np": np}
    exec(code, names)
    return check(name, names[name])


@pytest.mark.parametrize("name", NUMPY)
def test_the_solution_passes_with_numpy_alone(name):
    assert "import" not in NUMPY[name].solution
    outcome = checked(name, NUMPY[name].solution)
    assert outcome.status == "right", outcome


@pytest.mark.parametrize("name", EXERCISES)
def test_a_stub_is_untried_and_nonsense_is_refused(name):
    assert check(name, lambda *_: None).status == "not tried yet"
    for nonsense in 3, "3", ["nonsense", {}], (1, 2), np.nan, [[1], [2, 3]], 10**400:
        assert check(name, lambda *_, answer=nonsense: answer).status == "not yet"


EQUIVALENT = {
    "split_rows": {"order = np.random.default_rng(1).permutation(len(y))"},  # another shuffle
    "error_curves": {"j_cv, j_train = ([], [])"},
    "learning_errors": {"j_cv, j_train = ([], [])"},
    "fill_and_clip": {"return np.clip(known.min(), filled, known.max())"},  # max(a, b) = max(b, a)
}


@pytest.mark.parametrize("name", NUMPY)
def test_every_small_slip_in_the_solution_is_refused(name):
    slips = list(mutants(NUMPY[name].solution))
    assert len(slips) >= 2
    passed = {line for line, code in slips if checked(name, code).status == "right"}
    assert passed == EQUIVALENT.get(name, set())


@pytest.mark.parametrize("name", sorted(set(NUMPY) - {"split_rows"}))
def test_the_inputs_tell_every_known_mistake_from_the_others(name, monkeypatch):
    check(name, None)  # loads the judge
    known = {}
    with monkeypatch.context() as patch:
        module = sys.modules[JUDGES[name].__module__]
        patch.setattr(module, "compare", lambda *given, **_: known.update(given[3]))
        check(name, print)
    assert len(known) >= 4
    assert [check(name, wrong).message for wrong in known.values()] == list(known)


def j(model, x, y):
    return np.mean((model(x) - y) ** 2) / 2


def fit(x, y, degree):
    return np.polynomial.Polynomial.fit(x, y, degree)


def split_from_the_end(x, y):
    table = np.random.default_rng(5).permutation(np.column_stack([x, y]))
    return table[3 * len(y) // 10 :].T, table[: 3 * len(y) // 10].T


def split_by_scikit_learn(x, y):
    parts = train_test_split(x.tolist(), y.tolist(), test_size=0.3, random_state=0)
    return [parts[0], parts[2]], [parts[1], parts[3]]


def choose_by_position(train, validation, test):
    errors = [j(fit(*train, degree), *validation) for degree in range(1, 11)]
    best = errors.index(min(errors)) + 1
    return [best, j(fit(*train, best), *test)]


def choose_with_helpers(train, validation, test):
    best = validation_curve(Linear(), train, validation, degree=range(1, 11)).best
    return best, cost(Linear(best).fit(*train), *test)


def folds_by_slices(x, y, degree, k):
    others = (fit(*np.delete([x, y], np.s_[i::k], axis=1), degree) for i in range(k))
    return sum(j(model, x[i::k], y[i::k]) for i, model in enumerate(others)) / k


def by_inverse(X, y, lam):
    X = np.insert(X, 0, 1, axis=1)
    return np.linalg.inv(X.T @ X + np.diag([0] + [lam] * (X.shape[1] - 1))) @ X.T @ y[:, None]


def lambda_by_ridge(train, validation, lams):
    errors = [cost(Ridge(lam, fit_intercept=False).fit(*train), *validation) for lam in lams]
    return lams[errors.index(min(errors))], min(errors)


def one_example_at_a_time(X, layers):
    def output(a):
        for W, b in layers:
            a = np.tanh(z := W.T @ a + b)
        return logistic.sigmoid(z)[0]

    return [output(x) for x in X]


def stop_by_index(errors, patience):
    for end in range(1, len(errors) + 1):
        best = errors.index(min(errors[:end]))
        if end - 1 - best >= patience:
            break
    return best


def stop_by_counting(errors, patience):
    lowest, best, failures = np.inf, None, 0
    for step, error in enumerate(errors):
        lowest, best, failures = (
            (error, step, 0) if error < lowest else (lowest, best, failures + 1)
        )
        if failures >= patience:
            return best
    return np.argmin(errors)


def with_each_candidate(model):
    return lambda train, validation, used, candidates: [
        cost(
            model.fit(train[0][:, [c, *used]], train[1]),
            validation[0][:, [c, *used]],
            validation[1],
        )
        for c in candidates
    ]


OTHER_STYLES = {
    "rmse": [root_mean_squared_error, lambda h, y: np.linalg.norm(h - y) / len(y) ** 0.5],
    "split_rows": [split_from_the_end, split_by_scikit_learn],
    "regression_errors": [
        lambda a, b, d: [j(fit(*a, d), *a), j(fit(*a, d), *b), j(fit(*a, 0), *b)],
        lambda a, b, d: tuple(cost(Linear(k).fit(*a), *on) for k, on in [(d, a), (d, b), (0, b)]),
    ],
    "classification_errors": [
        lambda p, y, t: (zero_one_loss(y, p >= t), log_loss(y, p)),
        lambda p, y, t: [1 - np.mean((p < t) == (y == 0)), -np.log(abs(1 - y - p)).mean()],
    ],
    "choose_and_report": [choose_by_position, choose_with_helpers],
    "k_fold_error": [
        folds_by_slices,
        lambda x, y, d, k: (
            -cross_val_score(Linear(d), x, y, cv=k, scoring="neg_mean_squared_error").mean() / 2
        ),
    ],
    "standardize": [
        lambda train, new: (new - train.mean()) / train.std(ddof=1),
        lambda train, new: StandardScaler().fit(train[:, None]).transform(new[:, None]),
        lambda train, new: [(value - np.mean(train)) / np.std(train) for value in new],
    ],
    "error_curves": [
        lambda a, b, degrees: [[j(fit(*a, d), *on) for d in degrees] for on in (a, b)],
        lambda a, b, degrees: validation_curve(Linear(), a, b, degree=degrees).runs[:, 0],
    ],
    "split_the_error": [
        lambda f, t, n: [
            np.mean((f - t) ** 2) - f.var(0).mean(),
            f.var(0).mean(),
            (np.mean((f - t) ** 2) + n * n) / 2,
        ],
        lambda f, t, n: (
            (b := np.mean((f.mean(0) - t) ** 2)),
            (v := f.var(0, ddof=1).mean()),
            (b + v + n**2) / 2,
        ),
    ],
    "two_costs": [
        lambda h, y, t, lam: (
            np.array([lam * (t @ t - t[0] ** 2), 0]) / 2 / len(y) + j(abs, 0, h - y)
        ),
        lambda h, y, t, lam: [
            (sum((h - y) ** 2) + k * sum(t[1:] ** 2)) / 2 / len(y) for k in (lam, 0)
        ],
    ],
    "normal_equation": [
        by_inverse,
        lambda X, y, lam: [(model := Ridge(lam).fit(X, y)).intercept_, *model.coef_],
    ],
    "choose_lambda": [lambda_by_ridge, lambda *given: np.array(lambda_by_ridge(*given))],
    "learning_errors": [
        lambda a, b, d, sizes: np.transpose(
            [
                [j(fit(*first, d), *on) for on in (first, b)]
                for first in (np.array(a)[:, :m] for m in sizes)
            ]
        ),
        lambda a, b, d, sizes: tuple(
            zip(
                *(
                    validation_curve(Linear(), (a[0][:m], a[1][:m]), b, degree=[d]).runs.ravel()
                    for m in sizes
                ),
                strict=True,
            )
        ),
    ],
    "median_error": [
        lambda a, b, m, orders: np.quantile(
            [j(fit(a[0][k], a[1][k], 1), *b) for k in orders[:, :m]], 0.5
        ),
        lambda a, b, m, orders: np.median(
            [cost(Linear().fit(a[0][k][:m], a[1][k][:m]), *b) for k in orders]
        ),
    ],
    "forward_pass": [one_example_at_a_time, lambda *given: np.c_[one_example_at_a_time(*given)]],
    "stop_early": [stop_by_index, stop_by_counting],
    "residuals_by_group": [
        lambda h, y, groups: [
            y[groups == g].mean() - h[groups == g].mean() for g in sorted(set(groups))
        ],
        lambda h, y, groups: pd.Series(y - h).groupby(groups).mean(),
    ],
    "try_features": [with_each_candidate(LinearRegression()), with_each_candidate(Linear())],
    "fill_and_clip": [
        lambda t, n: pd.Series(n).fillna(np.nanmedian(t)).clip(np.nanmin(t), np.nanmax(t)),
        lambda t, n: np.nan_to_num(n.clip(np.nanmin(t), np.nanmax(t)), nan=np.nanmedian(t)),
    ],
    "share_seen": [
        lambda t, v: sum(g in t for g in v) / len(v),
        lambda t, v: np.mean([g in set(t) for g in v]),
    ],
    "split_forward": [
        lambda d, p, f: [p[d < f].tolist(), p[d >= f].tolist()],
        lambda d, p, f: (p.compress(d < f), np.delete(p, d < f)),
    ],
}


@pytest.mark.parametrize("name", NUMPY)
def test_right_answers_in_other_styles_pass(name):
    for answer in OTHER_STYLES[name]:
        outcome = check(name, answer)
        assert outcome.status == "right", outcome


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"),
    [
        ("stop_early", "j < validation_j", "j <= validation_j", "only equals the lowest"),
        ("stop_early", "== patience", "== 2", DIFFERS),
        ("choose_and_report", "range(1, 11)", "range(2, 11)", "Degree 1 was not tried"),
        ("choose_and_report", "range(1, 11)", "range(1, 10)", "Degree 10 was not tried"),
        ("choose_and_report", "range(1, 11)", "range(1, 8)", "Degree 10 was not tried"),
        ("choose_lambda", "lam * np.eye", "0 * np.eye", "λ never reaches the fit"),
        ("choose_lambda", "in lams:", "in lams[:1]:", "Only the first λ"),
        ("choose_lambda", "X_cv @ theta - y_cv", "X @ theta - y", DIFFERS),
        ("classification_errors", ">= threshold", ">= 0.5", "always 0.5"),
        ("classification_errors", ">= threshold", ">= 0.6", DIFFERS),
        ("classification_errors", "np.mean(losses)", "np.mean(losses).round(2)", DIFFERS),
        ("rmse", "**2))", "**2)).round(1)", ROUNDED),
        ("rmse", "**2", "^2", "written `**`"),
        ("split_rows", "np.random.default_rng(0).permutation", "np.arange", "not shuffled"),
        ("split_rows", "y[first]), (x[rest], y[rest]", "y[:cut]), (x[rest], y[cut:]", "own y"),
        ("split_rows", "order[cut:]", "order[cut - 1 :]", "in both parts"),
        ("split_rows", "order[cut:]", "order[cut + 1 :]", "exactly once"),
        ("split_rows", "0.7", "0.8", "8 of 10"),
    ],
)
def test_what_is_said_of_a_slip_is_true(name, right, wrong, words):
    assert right in NUMPY[name].solution
    outcome = checked(name, NUMPY[name].solution.replace(right, wrong))
    assert outcome.status == "not yet" and words in outcome.message, outcome


@pytest.mark.parametrize("name", sorted(set(NUMPY) - {"split_rows"}))
def test_the_input_that_is_shown_can_be_pasted_and_gives_what_was_expected(name):
    call, rest = check(name, lambda *_: -7).example.split("\n# expected: ")
    expected, yours = rest.split("\n# yours:")
    names = {"np": np}
    exec(NUMPY[name].solution, names)
    assert yours.strip() == "-7" and len(call) < 600
    exec(call.replace(f"{name}(", f"pasted = {name}("), names)
    assert same(names["pasted"], eval(expected, names), tolerance=1e-5)
