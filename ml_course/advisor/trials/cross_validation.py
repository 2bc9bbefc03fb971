"""Fit every plan on the same folds, and keep each row's error, so that plans compare in pairs."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.metrics import confusion_matrix
from tqdm import tqdm

from helpers.data.splitting import Rows
from helpers.diagnostics import fitting
from helpers.diagnostics.curves import Curve, orderings
from helpers.diagnostics.remedies import Plan
from helpers.models.costs import row_costs, row_mistakes
from helpers.models.features import find_indicators
from helpers.models.polynomial import Polynomial, Setting
from helpers.models.threads import one_thread
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.trials.folds import Fold, encode, fill_gaps, first_deal
from ml_course.advisor.trials.hyperparameters import Knobs

CURVE_SHARES = (1 / 8, 1 / 4, 1 / 2, 1)
CURVE_ROWS = 10  # the fewest to fit on
BOOSTING_ROWS = 30_000


@dataclass(frozen=True, eq=False)
class Trial:
    train: float  # J on the training rows, the mean over folds
    rows: np.ndarray  # each row's error when held out, the mean over repeats; NaN if it never was

    @property
    def validation(self) -> float:
        return float(np.nanmean(self.rows))


class Bench:
    """One model, one problem and its folds. Each fold is a job that can run anywhere."""

    def __init__(
        self,
        knobs: Knobs,
        problem: Problem,
        folds: list[Fold],
        seed: int,
        n_jobs: int | None,
        progress: bool,
    ) -> None:
        self.knobs, self.folds, self.seed = knobs, folds, seed
        self.n_jobs, self.progress = n_jobs, progress
        self.classes, y = np.empty(0), problem.y
        if problem.classes:
            self.classes, y = np.unique(y, return_inverse=True)
            knobs.number_classes(self.classes)
        self.encoded = Rows(encode(problem.features), y)
        self.rows = Rows(problem.features, y) if knobs.takes_table else self.encoded
        self.once = first_deal(folds)
        self.measure = "log loss" if problem.classes else "half the mean squared error"
        if fitting.judged_by_mistakes(knobs.model):
            self.measure = "share of wrong answers"

    def shape(self) -> tuple[int, int, int | None]:
        """Count the plain and the indicator columns, and the terms that a pipeline's end gets."""
        x, terms = self.encoded.x, None
        if len(self.knobs.pipeline) > 1 and not isinstance(self.knobs.last, Polynomial):
            train, _ = parts(self.rows, self.folds[0])
            terms = _in_quiet(clone(self.knobs.pipeline)[:-1].fit_transform, *train).shape[1]
        indicators = int(find_indicators(x.T).sum())
        return x.shape[1] - indicators, indicators, terms

    def try_plans(self, plans: Sequence[Plan]) -> dict[Plan, Trial]:
        return dict(zip(plans, self._try("Remedies", self.folds, plans), strict=True))

    def learning_curve(self, plan: Plan, full: Trial) -> Curve:
        """The same folds, each fitted on a share of its training rows."""
        y, stratify = self.rows.y, bool(len(self.classes))
        shuffled = [(t[orderings(y[t], 1, self.seed, stratify)[0]], held) for t, held in self.once]
        points = []
        for share in CURVE_SHARES:
            cut = [(train[: round(share * len(train))], held) for train, held in shuffled]
            sizes, trial = [len(train) for train, _ in cut], full
            if share < 1:
                if min(sizes) < CURVE_ROWS:
                    continue
                try:
                    [trial] = self._try("Learning curve", cut, [plan])
                except ValueError:  # it fits a whole fold, but needs more neighbours or categories
                    continue
            points.append((round(np.mean(sizes)), trial.train, trial.validation))
        table = np.transpose(points)
        return Curve("m", table[0].astype(int), table[1:, None])

    def yardsticks(self) -> list[Trial]:
        """Return the trials of a constant and, on every other fold, of a small boosting."""
        rows, classes = len(self.once[-1][0]), bool(len(self.classes))
        boosting = (HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor)(
            max_iter=20 if rows < 300 else 40,
            learning_rate=0.15 if classes else 0.2,
            max_leaf_nodes=int(np.clip(np.sqrt(rows) / 4, 4, 31)),
            min_samples_leaf=int(np.clip(len(self.once[0][0]) // 20, 2, 20)),
            l2_regularization=1.0,
            max_bins=63,
            early_stopping=False,
            random_state=self.seed,
        )
        score = row_mistakes if fitting.judged_by_mistakes(self.knobs.model) else row_costs
        constant, trials = DummyClassifier() if classes else DummyRegressor(), []
        for model, folds in (constant, self.once), (boosting, self.once[::2]):
            results = self._run("Yardsticks", _score_yardstick, folds, model, self.encoded, score)
            trials += self._gather(results, folds)
        return trials

    def confusion(self) -> dict[str, dict[str, int]]:
        """Count the validation rows by true class and by predicted class."""
        said = np.concatenate(
            list(self._run("Confusion", _predict, self.once, self.knobs.model, self.rows))
        )
        truth = np.concatenate([self.rows.y[held] for _, held in self.once])
        counts = confusion_matrix(truth, said, labels=range(len(self.classes))).tolist()
        names = [str(name) for name in self.classes]
        return {
            name: dict(zip(names, row, strict=True))
            for name, row in zip(names, counts, strict=True)
        }

    def _try(self, name: str, folds: list[Fold], plans: Sequence[Plan]) -> list[Trial]:
        results = self._run(name, _score_plans, folds, self.knobs, self.rows, plans)
        return self._gather(results, folds)

    def _run(self, name: str, job: Any, folds: list[Fold], *arguments: Any) -> Any:
        jobs = (delayed(_in_quiet)(job, fold, *arguments) for fold in folds)
        results = Parallel(self.n_jobs, return_as="generator")(jobs)
        return tqdm(
            results,
            name,
            len(folds),
            leave=False,
            disable=not self.progress,
            delay=0.5,
            mininterval=1,
        )

    def _gather(self, results: Any, folds: list[Fold]) -> list[Trial]:
        trains: list[np.ndarray] = []
        sums: Any = None
        counts = np.zeros(len(self.rows.y))
        for (train, costs), (_, held) in zip(results, folds, strict=True):
            sums = sums if trains else np.zeros((len(costs), len(counts)))
            sums[:, held] += costs
            counts[held] += 1
            trains.append(train)
        sums /= np.where(counts, counts, np.nan)
        return [Trial(float(j), line) for j, line in zip(np.mean(trains, 0), sums, strict=True)]


def parts(rows: Rows, fold: Fold) -> tuple[Rows, Rows]:
    return fill_gaps(rows.take(fold[0]), rows.take(fold[1]))


def _in_quiet(job: Any, *arguments: Any) -> Any:
    """Warnings would be about settings that we chose, not the user."""
    with one_thread(), warnings.catch_warnings(action="ignore"):
        return job(*arguments)


def _score_plans(fold: Fold, knobs: Knobs, rows: Rows, plans: Sequence[Plan]) -> fitting.Costs:
    """Return each plan's mean training error and its error on each validation row."""
    train, held = parts(rows, fold)
    if fitting.is_ours(knobs.model) and (train.y != train.y[0]).any():
        settings = [Setting(plan.degree, plan.lam, plan.terms) for plan in plans]
        train, held = fitting.checked(knobs.model, train, held)
        return knobs.model.sweep(*train, *held, settings)
    costs = [fitting.fit_and_score(knobs.build(plan), train, held) for plan in plans]
    return np.array([own.mean() for own, _ in costs]), np.array([new for _, new in costs])


def _score_yardstick(fold: Fold, model: Any, rows: Rows, score: Any) -> fitting.Costs:
    train, held = parts(rows, (fold[0][:: 1 + len(fold[0]) // BOOSTING_ROWS], fold[1]))
    costs = score(fitting.fit_copy(model, train), *held)
    return np.array([np.nan]), costs[None]  # its training error is of no use


def _predict(fold: Fold, model: Any, rows: Rows) -> np.ndarray:
    train, held = parts(rows, fold)
    return fitting.fit_copy(model, train).predict(held.x)
