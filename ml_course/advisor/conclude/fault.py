"""Name the fault: bias, variance, both or neither."""

import numpy as np

from helpers.diagnostics.remedies import SIMPLER
from helpers.diagnostics.verdict import Verdict, verdict
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.conclude.outcomes import Outcomes
from ml_course.advisor.conclude.results import BOOSTING, is_flawless
from ml_course.advisor.trials.cross_validation import Trial
from ml_course.advisor.trials.gains import MIN_GAIN

MORE_FLEXIBLE = ("polynomial_features", "less_regularization", "two_steps", "log_target", "scaling")


def name_fault(problem: Problem, outcomes: Outcomes, metrics: dict[str, float]) -> Verdict:
    now, paired, flawless = outcomes.now, outcomes.paired, is_flawless(metrics)
    rows, what = evidence(problem, now)
    train, validation = now.train + paired.tolerance, now.validation + paired.tolerance
    if flawless:  # only the number of rows is left to judge
        found = verdict(0, 0, 0, rows)
    else:
        found = verdict(train, validation, train * (1 - _avoidable(outcomes)), rows)
    if found.name == "unsure":
        return Verdict("unsure", f"{what} are too few to tell bias from variance.")
    if flawless:
        return Verdict("fine", "The model puts every validation example in the right class.")
    useless = paired.compare(now.losses, outcomes.dummy.losses).discounted_gain < MIN_GAIN
    if found.name == "fine" and (useless or metrics.get("r2", 1) <= 0):
        return Verdict(
            "bias",
            "The model is not clearly better than a dummy model that ignores the features. They "
            "may say too little about the target.",
        )
    return found


def evidence(problem: Problem, now: Trial) -> tuple[int, str]:
    """Return how many rows the validation error is worth, and what limits that."""
    held = ~np.isnan(now.losses)
    limits = [(int(held.sum()), f"{held.sum()} validation examples")]
    if problem.groups is not None:
        groups = len(np.unique(problem.groups[held]))
        limits.append((4 * groups, f"{groups} groups of examples"))
    if problem.classes:
        rare = int(held.sum() - np.unique(problem.y[held], return_counts=True)[1].max())
        limits.append((3 * rare, f"{rare} examples outside the largest class"))
    return min(limits)


def _avoidable(outcomes: Outcomes) -> float:
    """The share of error by which a more flexible model beats today's and all simpler ones."""
    now, compare = outcomes.now, outcomes.paired.compare
    if now.train < 0.1 * now.validation:  # it has learned its rows by heart: that is not bias
        return 0
    rival = min([now, *outcomes.trials(*SIMPLER)], key=lambda trial: trial.validation).losses
    shares = [compare(trial.losses, rival).gain() for trial in outcomes.trials(*MORE_FLEXIBLE)]
    return max(0, *shares, compare(outcomes.best(BOOSTING).trial.losses, rival).discounted_gain)
