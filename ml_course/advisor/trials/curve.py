"""The learning curve of today's model: the same folds, each fitted on a share of its rows."""

from contextlib import suppress

import numpy as np

from helpers.diagnostics.curves import Curve
from helpers.diagnostics.remedies import Plan
from ml_course.advisor.trials.cross_validation import CrossValidation, Trial

SHARES = (1 / 8, 1 / 4, 1 / 2, 1)


def learning_curve(cv: CrossValidation, plan: Plan, full: Trial) -> Curve:
    """`full` is the plan's trial on all training rows."""
    trials = {}
    for m, share in cv.sizes(SHARES).items():
        with suppress(ValueError):  # it fits a whole fold, but needs more neighbours or categories
            trials[m] = full if share == 1 else cv.try_plans([plan], share)[plan]
    errors = np.transpose([(trial.train, trial.validation) for trial in trials.values()])
    return Curve("m", np.array(list(trials)), errors[:, None])
