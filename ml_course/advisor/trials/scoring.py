"""Fit models on one fold, and score them. These are the jobs that run in parallel."""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

import numpy as np

from helpers.data.rows import Rows
from helpers.diagnostics import fitting
from helpers.models import batch
from helpers.models.costs import losses, mistakes, squared_loss
from ml_course.advisor.pipeline.encoding import fill_gaps
from ml_course.advisor.pipeline.steps import Clip, Logarithm
from ml_course.advisor.pipeline.tunable import Recipe, Tunable
from ml_course.advisor.trials.folds import Fold


class Data(NamedTuple):
    """The table itself, or its encoding. That is filled, and perhaps clipped, fold by fold."""

    rows: Rows
    clip: Clip | None

    def two_sets(self, fold: Fold) -> tuple[Rows, Rows]:
        """Return a fold's training set and its validation set."""
        train, validation = self.rows.take(fold[0]), self.rows.take(fold[1])
        if isinstance(train.x, np.ndarray):
            fill_gaps(train.x, validation.x)
        if self.clip:
            validation = Rows(copy(self.clip).fit(train.x).transform(validation.x), validation.y)
        return train, validation


class Scores(NamedTuple):
    train: np.ndarray  # J of each model
    losses: np.ndarray  # models × validation rows
    failures: dict[int, str]  # by the model's place


def score_recipes(fold: Fold, data: Data, tunable: Tunable, recipes: Sequence[Recipe]) -> Scores:
    train, validation = data.two_sets(fold)
    scores = Scores(np.zeros(len(recipes)), np.zeros((len(recipes), len(validation.y))), {})
    if fitting.fits_in_batches(tunable.model):
        for log in {recipe.log for recipe in recipes}:
            places = [k for k, recipe in enumerate(recipes) if recipe.log == log]
            grid = [tunable.hyperparameters(recipes[k]) for k in places]
            errors = _errors_by_logarithm if log else fitting.batch_errors
            scores.train[places], scores.losses[places] = errors(
                tunable.model, train, validation, grid
            )
        return scores
    for k, recipe in enumerate(recipes):
        try:
            own, scores.losses[k] = fitting.fit_and_score(tunable.build(recipe), train, validation)
            scores.train[k] = own.mean()
        except Exception as error:  # the model is a black box, and may raise anything
            scores.failures[k] = " ".join(f"{error} {error.__cause__ or ''}".split()) or repr(error)
    return scores


def score_model(fold: Fold, data: Data, model: Any, by_mistakes: bool) -> Scores:
    """Score a model to compare with. Its training error is of no use."""
    train, validation = data.two_sets(fold)
    found = (mistakes if by_mistakes else losses)(fitting.fit_copy(model, train), *validation)
    return Scores(np.array([np.nan]), found[None], {})


def _errors_by_logarithm(_: Any, train: Rows, validation: Rows, grid: batch.Grid) -> batch.Errors:
    """`Linear` is fitted on the target's logarithm, and judged in the target's own units."""
    logarithm = Logarithm().fit(train.y)
    logs = batch.linear_predictions(Rows(train.x, logarithm.transform(train.y)), validation, grid)
    fitted, predicted = map(logarithm.inverse_transform, logs)
    return squared_loss(fitted, train.y).mean(axis=1), squared_loss(predicted, validation.y)
