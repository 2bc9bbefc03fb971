"""Problems where the true gain of each remedy is known, because fresh rows are plenty."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from helpers.data.rows import Rows
from helpers.diagnostics import fitting
from helpers.diagnostics.remedies import REMEDIES, Plan, steps
from helpers.models.estimators import Linear, Logistic
from helpers.models.features import Features
from helpers.models.hyperparameters import Hyperparameters
from ml_course.advisor.clean.prepare import prepare
from ml_course.advisor.pipeline.encoding import Encoding, fill_gaps
from ml_course.advisor.pipeline.steps import Clip

FAULTS = {
    "too straight": "bias",
    "large λ": "bias",
    "few rows": "variance",
    "noise columns": "variance",
    "straight and few": "both",
    "healthy": "fine",
}
FRESH, DRAWS, MOST_TERMS = 4000, 5, 250


@dataclass(frozen=True)
class Case:
    table: pd.DataFrame  # the target is "y"
    model: Any
    fault: str | None
    gains: dict[str, float]  # the truth, which an adviser must not see

    @property
    def options(self) -> dict[str, Any]:
        """For `diagnose`. A real table, which has no known fault, goes to the default pipeline."""
        task = "classification" if hasattr(self.model, "predict_proba") else "regression"
        default = {"degree": self.model.degree, "lam": self.model.lam}
        default["keep"] = list(self.table)  # the truth was found with all rows, and no categories
        return {"task": task} | ({"model": self.model} if self.fault else default)


def solved(model: Any, available: Rows, fresh: Rows, m: int, fault: str | None) -> Case:
    """The user has the first m rows. Really carry out each remedy, and score it on fresh rows."""

    def errors(rows: Any, plans: list[Plan]) -> np.ndarray:
        grid = [Hyperparameters(*plan[2:]) for plan in plans]
        train = available.take(rows)
        new = fresh if fault else Rows(Clip().fit(train.x).transform(fresh.x), fresh.y)
        return fitting.batch_errors(model, train, new, grid)[1].mean(1)

    now = Plan(m, available.x.shape[1], model.degree, model.lam)
    ways = {
        name: steps(name, now, Features(now.degree).fit_transform(available.x[:m]).shape[1], 0)
        for name in REMEDIES
    }
    del ways["more_rows"], ways["more_features"]
    if comb(now.columns + now.degree + 1, now.degree + 1) - 1 > MOST_TERMS:
        del ways["polynomial_features"]
    plans = [now, *(plan for each in ways.values() for plan in each)]
    found = errors(slice(m), plans)
    by_plan = dict(zip(plans, 1 - found / found[0], strict=True))
    gains = {name: max(by_plan[plan] for plan in each) for name, each in ways.items() if each}
    draws = range(1, min(DRAWS + 1, len(available.y) // m))
    doubled = [errors(np.r_[:m, k * m : (k + 1) * m], [now])[0] for k in draws]
    gains["more_rows"] = 1 - np.mean(doubled) / found[0]
    table = pd.DataFrame(available.x[:m]).add_prefix("x").assign(y=available.y[:m])
    return Case(table, model, fault, gains)


def made_up(seed: int, count: int, classes: bool = False) -> Iterator[Case]:
    """Yield cases that cycle through FAULTS. With classes, every third round has three."""
    for index in range(count):
        rng, kind = np.random.default_rng([seed, index]), list(FAULTS)[index % len(FAULTS)]
        m, columns, useful, degree, lam, curved = _shape(rng, kind)
        total = FRESH + m * (1 + DRAWS)
        tie = rng.uniform(-0.85, 0.85, columns) * rng.integers(2, size=columns)
        z = (
            rng.normal(size=(total, columns)) * np.sqrt(1 - tie**2)
            + rng.normal(size=(total, 1)) * tie
        )
        x = (z + rng.uniform(-3, 8, columns)) * 10 ** rng.uniform(-2, 4, columns)
        if classes:
            scores = [_signal(rng, z[:, :useful], curved) for _ in range(1 + (index // 6 % 3 == 2))]
            sharp = rng.uniform(1.5, 3.5) * np.array([np.zeros(total), *scores])
            y, model = (sharp + rng.gumbel(size=sharp.shape)).argmax(0), Logistic(degree, lam)
        else:
            unseen = rng.uniform(0.2, 0.6, 2) * (rng.random() < 0.35)
            noise = np.linalg.norm([*unseen, rng.uniform(0.2, 0.9)])
            y = _signal(rng, z[:, :useful], curved) + rng.normal(0, noise, total)
            model = Linear(degree, lam)
        rows = Rows(x, y)
        yield solved(model, rows.take(slice(FRESH, None)), rows.take(slice(FRESH)), m, FAULTS[kind])


def subsamples(table: pd.DataFrame, target: str, seed: int, count: int) -> Iterator[Case]:
    """Yield small samples of a real table, each with a random model. Half of it is the truth."""
    problem = prepare(table, target)
    x, y, classes = Encoding(problem).X, problem.y, problem.classes
    fill_gaps(x)
    for index in range(count):
        rng = np.random.default_rng([seed, index, len(table)])
        fresh, available = np.array_split(rng.permutation(len(y)), 2)
        columns = rng.permutation(x.shape[1])[: rng.integers(3, 13)]
        rows = Rows(x[:, columns], y)
        m = int(_between(rng, 100 if classes else 40, min(600, len(available) // 2)))
        model = (Logistic if classes else Linear)(
            int(rng.integers(1, 3)), _between(rng, 0.01, 3 * m)
        )
        yield solved(model, rows.take(available), rows.take(fresh[:FRESH]), m, None)


def _between(rng: np.random.Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def _signal(rng: np.random.Generator, causes: np.ndarray, curved: bool) -> np.ndarray:
    count = causes.shape[1]
    signal = causes @ rng.normal(size=(count,))
    if curved:
        left, right = rng.integers(count, size=(2, 2 * count))
        bend = causes[:, left] * causes[:, right] @ rng.normal(size=(2 * count,))
        signal = signal / signal.std() + rng.uniform(0.4, 1.3) * bend / bend.std()
    return (signal - signal.mean()) / signal.std()


def _shape(rng: np.random.Generator, kind: str) -> tuple[int, int, int, int, float, bool]:
    """Return rows, columns, useful columns, degree, λ, and whether the truth is curved."""
    straight = "straight" in kind
    degree, lam = 1 if straight else int(rng.integers(1, 3)), _between(rng, 0.01, 3)
    if FAULTS[kind] == "variance":
        columns = int(rng.integers(*{1: (15, 41), 2: (6, 21)}[degree]))
        m = (comb(columns + degree, degree) - 1) * _between(rng, 0.7, 3.5)
        useful = columns if kind == "few rows" else int(rng.integers(2, 5))
    elif FAULTS[kind] == "both":
        columns = int(rng.integers(6, 17))
        m, useful = columns * _between(rng, 3, 9), int(rng.integers(2, 6))
    else:
        columns = int(rng.integers(2, {1: 13, 2: 6}[degree]))
        m = _between(rng, 200 if kind == "healthy" else 80, 600)
        useful = max(2, columns - int(rng.integers(3)))
        lam = m * _between(rng, 0.3, 10) if kind == "large λ" else lam
    return int(np.clip(m, 30, 600)), columns, useful, degree, lam, straight or degree == 2
