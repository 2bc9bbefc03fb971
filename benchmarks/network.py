"""Time for `Network` and the best `MLPClassifier` setting to reach the same penalized loss"""

import itertools
import warnings
from bisect import bisect_left
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from benchmarks.timing import row, seconds
from helpers import Network, cost, spirals
from helpers.models.network import penalties, unpack

STEPS = np.unique(np.geomspace(10, 1500, 45).astype(int)).tolist()


def penalized(model: Any, x: np.ndarray, y: np.ndarray, lam: float) -> float:
    ours = isinstance(model, Network)
    weights = [w for w, _ in unpack(model.theta_, model.sizes_)] if ours else model.coefs_
    lams = penalties(model.sizes_, lam) if ours else [lam] * len(weights)
    return cost(model, x, y) + np.dot(lams, [(w**2).sum() for w in weights]) / (2 * len(y))


def time_to(goal: float, make: Any, x: np.ndarray, y: np.ndarray, lam: float) -> float:
    """Find by bisection the fewest steps that reach the goal, and time a fit of that many."""
    place = bisect_left(STEPS, True, key=lambda n: penalized(make(n).fit(x, y), x, y, lam) <= goal)
    return (
        seconds(lambda: make(STEPS[place]).fit(x, y), budget=0.3)[0]
        if place < len(STEPS)
        else np.inf
    )


def main() -> None:
    warnings.simplefilter("ignore")
    problems = [
        ("spirals", spirals(400, seed=7), (32, 32), 0.1),
        ("spirals", spirals(2000, seed=8), (16, 16, 16), 0.3),
        ("digits", load_digits(return_X_y=True), (40,), 1.0),
    ]
    ratios = []
    for (name, (x, y), hidden, lam), seed in itertools.product(problems, [0, 1]):
        x = StandardScaler().fit_transform(x).astype(np.float32)  # the peer's quickest type
        make = partial(Network, hidden, lam, seed)

        def peer(steps: int, shape: Any = (hidden, lam, seed), **solver: Any) -> MLPClassifier:
            options = {"alpha": shape[1], "random_state": shape[2], "max_iter": steps, "tol": 0}
            return MLPClassifier(shape[0], "tanh", n_iter_no_change=9999, **options, **solver)

        peers = {
            "lbfgs": partial(peer, solver="lbfgs"),
            "adam": partial(peer, batch_size=len(y), learning_rate_init=0.03),
        }
        with threadpool_limits(1):  # quicker for the peer too
            goal = 1.05 * max(
                penalized(m(300).fit(x, y), x, y, lam) for m in (make, peers["lbfgs"])
            )
            times = {solver: time_to(goal, each, x, y, lam) for solver, each in peers.items()}
            own = time_to(goal, make, x, y, lam)
        best = min(times, key=times.__getitem__)
        ratios.append(
            row(f"{name}, {len(y):,} rows, {hidden}, seed {seed}", own, times[best], best)
        )
    print(f"| geometric mean | | | {geometric_mean(ratios):.2f} | |")
