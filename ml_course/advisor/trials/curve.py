"""The learning curve of today's model: the same folds, each fitted on a share of its rows."""

import numpy as np

from helpers.diagnostics import fitting
from helpers.diagnostics.curves import Curve
from ml_course.advisor.pipeline.dials import PENALTIES
from ml_course.advisor.pipeline.tunable import Recipe, Tunable
from ml_course.advisor.trials.cross_validation import CrossValidation, Trial
from ml_course.advisor.trials.scoring import score_recipes

SHARES = (1 / 8, 1 / 4, 1 / 2, 1)


def learning_curve(cv: CrossValidation, full: Trial) -> Curve:
    """`full` is the trial on all training rows. A size too small for the model is left out."""
    now, errors = cv.tunable.now, {}
    for m, share in cv.sizes(SHARES).items():
        trial = full if share == 1 else cv.try_recipes([now], share)[now]
        if not trial.failure:
            errors[m] = trial.train, trial.validation
    return Curve("m", np.array(list(errors)), np.transpose(list(errors.values()))[:, None])


def with_half_the_penalty(tunable: Tunable) -> Recipe | None:
    """For `Linear` and `Logistic`, this equals `with_each_row_twice` and fits in their batch."""
    if not fitting.fits_in_batches(tunable.model):
        return None
    return tunable.now._replace(dial=tunable.dials[0], value=tunable.model.lam / 2)


def with_each_row_twice(cv: CrossValidation, today: Trial) -> Trial:
    """Show how the model's penalty would act on twice the rows, without knowing its formula.

    Copies bring no news. But beside a sum over the rows a penalty now has half its weight, and
    beside a mean it has the same. A model that validates for itself would be misled by copies.
    """
    tunable = cv.tunable
    if not any(dial.name in PENALTIES for dial in tunable.dials) or tunable.has("CV"):
        return today
    folds = [(np.tile(train, 2), held) for train, held in cv.folds]
    [trial] = cv.run("More examples", score_recipes, folds, cv.data, tunable, [tunable.now])
    return today if trial.failure else trial
