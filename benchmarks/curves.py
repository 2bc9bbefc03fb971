"""Curves, beside scikit-learn's own calls and the quickest code we could write with it"""

import itertools
from collections.abc import Callable, Iterator
from math import comb
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn import config_context, model_selection
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from benchmarks.timing import SEED, peak_megabytes, row, seconds
from helpers import Linear, Logistic, Rows, bias_variance, learning_curve, validation_curve
from helpers.diagnostics.curves import orderings

ROWS = [60, 2000, 20_000, 200_000]
LAMBDAS = [0.005, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10]
# Ours, theirs, tuned.
type Calls = tuple[str, Callable[[], Any], Callable[[], Any], Callable[[], Any]]


def truth(x: np.ndarray) -> np.ndarray:
    return np.sin(2 * x).sum(1) / np.sqrt(x.shape[1])


def pipeline(degree: int, lam: float, classes: bool) -> Pipeline:
    end = (
        LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-8) if classes else Ridge(lam)
    )
    terms = PolynomialFeatures(degree, include_bias=False)
    scaled = [("scale", StandardScaler()), ("terms", terms), ("rescale", StandardScaler())]
    return Pipeline([*scaled, ("end", end)])


def expand(x: np.ndarray, new: np.ndarray, degree: int) -> tuple[np.ndarray, np.ndarray]:
    """The pipeline's preparation, without its overhead."""
    z = (np.vstack([x, new]) - x.mean(0)) / x.std(0)
    if degree > 1:
        z = PolynomialFeatures(degree, include_bias=False).fit_transform(z)
        z = (z - z[: len(x)].mean(0)) / z[: len(x)].std(0)
    return z[: len(x)], z[len(x) :]


def score(end: Any, x: np.ndarray, y: np.ndarray) -> Any:
    if isinstance(end, LogisticRegression):
        return np.logaddexp(0, (1 - 2 * y) * (x @ end.coef_[0] + end.intercept_)).mean()
    return (((x @ end.coef_.T + end.intercept_).T - y) ** 2).mean(-1) / 2


def calls(m: int, width: int, classes: bool) -> Iterator[Calls]:
    """Each call returns validation J, or for the decomposition its fits, to be compared."""
    rng = np.random.default_rng([SEED, m, width])
    x = rng.uniform(-1, 1, (m + m // 3, width))
    y = truth(x) + rng.normal(0, 0.5, len(x))
    y = (y > 0).astype(int) if classes else y
    train, held = Rows(x[:m], y[:m]), Rows(x[m:], y[m:])
    degree = {1: 10, 6: 2, 50: 1}[width]
    model, peer = (Logistic if classes else Linear)(degree, 1), pipeline(degree, 1, classes)
    scoring, half = ("neg_log_loss", -1) if classes else ("neg_mean_squared_error", -0.5)
    rest = np.arange(m, len(x))

    def their_curve(name: str, values: Any) -> Any:
        options = {"param_name": name, "param_range": values, "cv": [(np.arange(m), rest)]}
        return (
            half * model_selection.validation_curve(peer, x, y, scoring=scoring, **options)[1][:, 0]
        )

    def both(end: Any, a: np.ndarray, target: np.ndarray, b: np.ndarray) -> Any:
        score(end, a, target)
        return score(end, b, held.y)

    def tuned_lambdas() -> Any:
        a, b = expand(train.x, held.x, degree)
        if not classes:  # one fit, with a copy of the target for each λ
            end = Ridge(np.array(LAMBDAS)).fit(a, np.tile(train.y[:, None], len(LAMBDAS)))
            return both(end, a, train.y, b)
        end = clone(peer[-1]).set_params(warm_start=True)
        return [
            both(end.set_params(alpha=k).fit(a, train.y), a, train.y, b) for k in LAMBDAS[::-1]
        ][::-1]

    yield (
        "λ",
        lambda: validation_curve(model, train, held, lam=LAMBDAS).validation,
        lambda: their_curve("end__alpha", LAMBDAS),
        tuned_lambdas,
    )

    degrees = range(1, {1: 11, 6: 4, 50: 0}[width])

    def tuned_degrees() -> Any:
        a, b = expand(train.x, held.x, degrees[-1])
        counts = [comb(width + d, d) - 1 for d in degrees]
        return [both(peer[-1].fit(a[:, :k], train.y), a[:, :k], train.y, b[:, :k]) for k in counts]

    if degrees:
        yield (
            "degree",
            lambda: validation_curve(model, train, held, degree=degrees).validation,
            lambda: their_curve("terms__degree", degrees),
            tuned_degrees,
        )

    sizes = np.linspace(m / 5, m, 5).astype(int)
    orders = orderings(train.y, 20 if m < 100 else 3 if m < 10_000 else 1, 0, classes)

    def their_growth() -> Any:
        options = {"train_sizes": sizes, "cv": [(order, rest) for order in orders]}
        return np.median(
            half * model_selection.learning_curve(peer, x, y, scoring=scoring, **options)[2], 1
        )

    def tuned_growth() -> Any:
        errors, end = [], clone(peer[-1]).set_params(**{"warm_start": True} if classes else {})
        for size, order in itertools.product(sizes, orders):
            (a, b), target = expand(x[order[:size]], held.x, degree), y[order[:size]]
            errors.append(both(end.fit(a, target), a, target, b))
        return np.median(np.reshape(errors, (len(sizes), -1)), 1)

    yield (
        "m",
        lambda: learning_curve(model, train, held, sizes, len(orders)).validation,
        their_growth,
        tuned_growth,
    )

    repeats, at = 100 if m < 10_000 else 10, held.x[:200]

    def targets() -> np.ndarray:
        return truth(train.x) + np.random.default_rng(0).normal(0, 0.3, (repeats, m))

    def tuned_refits() -> Any:
        a, b = expand(train.x, at, degree)
        return Ridge(1).fit(a, targets().T).predict(b).T

    if not classes:
        yield (
            "bias and variance",
            lambda: bias_variance(model, truth, train.x, at, 0.3, repeats).fits,
            lambda: [peer.fit(train.x, each).predict(at) for each in targets()],
            tuned_refits,
        )


def main() -> None:
    to_own, to_tuned = [], []
    for classes, m, width in itertools.product([False, True], ROWS, [1, 6, 50]):
        for name, ours, theirs, tuned in calls(m, width, classes):
            found: dict[int, Any] = {}

            def keeping(k: int, call: Any, found: Any = found) -> Any:
                def run() -> None:
                    with config_context(assume_finite=k == 2, skip_parameter_validation=k == 2):
                        found[k] = call()

                return run

            own, peer, best = seconds(
                *(keeping(*each) for each in enumerate([ours, theirs, tuned]))
            )
            for k in 1, 2:
                np.testing.assert_allclose(found[k], found[0], rtol=1e-3, atol=1e-6)
            what = f"{name}, {'classes' if classes else 'numbers'}, {m:,} × {width}"
            note = f"tuned {best / own:.2f}; {peak_megabytes(ours):.1f} MB"
            to_own.append(row(what, own, peer, note))
            to_tuned.append(best / own)
    means = f"{geometric_mean(to_own):.1f} | tuned {geometric_mean(to_tuned):.2f}"
    print(f"| geometric mean | | | {means} |")
