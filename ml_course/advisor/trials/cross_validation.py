"""Fit every plan on the same folds, and keep each row's loss, so that plans compare in pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.data.rows import Rows
from helpers.diagnostics import fitting
from helpers.diagnostics.remedies import Plan
from helpers.models.batch import Errors
from helpers.models.hyperparameters import Hyperparameters
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.trials.encoding import encode, fill_gaps
from ml_course.advisor.trials.folds import Fold, first_deal, make_folds, subsample
from ml_course.advisor.trials.jobs import Runner
from ml_course.advisor.trials.tunable import Tunable

MIN_SAMPLE = 10  # the fewest rows worth fitting on, when a fold is cut down


@dataclass(frozen=True, eq=False)
class Trial:
    train: float  # J on the training rows, the mean over folds
    losses: np.ndarray  # each row's when held out, the mean over repeats; NaN if it never was

    @property
    def validation(self) -> float:
        return float(np.nanmean(self.losses))


class CrossValidation:
    """One model, one problem and its folds."""

    def __init__(self, problem: Problem, model: Any, seed: int, runner: Runner) -> None:
        self.problem, self.seed, self.runner = problem, seed, runner
        self.tunable, self.folds = Tunable(model, seed), make_folds(problem, seed)
        self.first_deal = first_deal(self.folds)
        self.classes, y = np.empty(0), problem.y
        if problem.classes:
            self.classes, y = np.unique(y, return_inverse=True)
            self.tunable.number_classes(self.classes)
        self.encoded = Rows(encode(problem.features), y)
        self.rows = Rows(problem.features, y) if self.tunable.takes_table else self.encoded

    def try_plans(self, plans: Sequence[Plan], share: float = 1) -> dict[Plan, Trial]:
        """Fit each plan on this share of each fold's training rows."""
        name, folds = "Remedies", self.folds
        if share < 1:
            name, folds = (
                "Learning curve",
                subsample(self.first_deal, self.problem, share, self.seed),
            )
        trials = self.run(name, _score_plans, folds, self.tunable, self.rows, plans)
        return dict(zip(plans, trials, strict=True))

    def sizes(self, shares: Sequence[float]) -> dict[int, float]:
        """Return the shares that leave enough training rows, by their mean number m."""
        counts = np.array([len(train) for train, _ in self.first_deal])
        return {
            round(np.round(share * counts).mean()): share
            for share in shares
            if share == 1 or round(share * counts.min()) >= MIN_SAMPLE
        }

    def run(
        self, name: str, job: Callable[..., Errors], folds: list[Fold], *arguments: Any
    ) -> list[Trial]:
        """Run a job that fits several models on one fold, and average each over the folds."""
        j_trains: list[np.ndarray] = []
        sums: Any = None
        counts = np.zeros(len(self.rows.y))
        results = self.runner.map(name, job, folds, *arguments)
        for (j_train, losses), (_, held) in zip(results, folds, strict=True):
            sums = sums if j_trains else np.zeros((len(losses), len(counts)))
            sums[:, held] += losses
            counts[held] += 1
            j_trains.append(j_train)
        sums /= np.where(counts, counts, np.nan)
        return [Trial(float(j), each) for j, each in zip(np.mean(j_trains, 0), sums, strict=True)]


def two_sets(rows: Rows, fold: Fold) -> tuple[Rows, Rows]:
    """Return a fold's training set and its validation set."""
    return fill_gaps(rows.take(fold[0]), rows.take(fold[1]))


def _score_plans(fold: Fold, tunable: Tunable, rows: Rows, plans: Sequence[Plan]) -> Errors:
    train, validation = two_sets(rows, fold)
    if fitting.fits_in_batches(tunable.model):
        grid = [Hyperparameters(plan.degree, plan.lam, plan.terms) for plan in plans]
        return fitting.batch_errors(tunable.model, train, validation, grid)
    losses = [fitting.fit_and_score(tunable.build(plan), train, validation) for plan in plans]
    return np.array([own.mean() for own, _ in losses]), np.array([new for _, new in losses])
