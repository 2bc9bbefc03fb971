"""Run the trials, and find the best way to carry out each remedy."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import is_classifier

from helpers.diagnostics.curves import Curve
from helpers.diagnostics.fitting import fits_in_batches
from ml_course.advisor.conclude.results import BOOSTING
from ml_course.advisor.pipeline.tunable import Recipe
from ml_course.advisor.trials.baselines import try_baselines
from ml_course.advisor.trials.candidates import list_candidates, measure_shape
from ml_course.advisor.trials.cross_validation import CrossValidation, Trial, refusal
from ml_course.advisor.trials.curve import (
    learning_curve,
    with_each_row_twice,
    with_half_the_penalty,
)
from ml_course.advisor.trials.gains import (
    Change,
    PairedComparison,
    clusters,
    error_with_twice_the_rows,
)

TIE = 0.002  # gains closer than this count as equal


class Outcome(NamedTuple):
    recipe: Any  # None for boosting
    trial: Trial
    change: Change  # from today's error


@dataclass(frozen=True)
class Outcomes:
    now: Trial
    ways: dict[str, list[Outcome]]  # all that ran, by the names of `Candidates`, and boosting
    skipped: dict[str, str]
    more_rows: Change | None
    dummy: Trial
    curve: Curve
    paired: PairedComparison

    def best(self, name: str) -> Outcome:
        """The simplest way comes first, and another must do a little better to take its place."""
        simplest = self.ways[name][0]
        return max(self.ways[name], key=lambda o: o.change.discounted_gain + TIE * (o is simplest))

    def trials(self, *names: str) -> list[Trial]:
        return [outcome.trial for name in names for outcome in self.ways.get(name, [])]


def run_trials(cv: CrossValidation) -> Outcomes:
    tunable = cv.tunable
    candidates = list_candidates(tunable, measure_shape(cv), cv.problem.y)
    halved = with_half_the_penalty(tunable)
    trials = cv.try_recipes([tunable.now, *candidates.recipes, *filter(None, [halved])])
    now = trials[tunable.now]
    if now.failure:
        raise refusal(cv.problem, now.failure)
    curve, (dummy, boosting) = learning_curve(cv, now), try_baselines(cv)
    paired = PairedComparison(clusters(cv.problem), dummy.validation)

    def outcome(recipe: Recipe | None, trial: Trial) -> Outcome:
        return Outcome(recipe, trial, paired.compare(trial.losses, now.losses))

    def is_idle(recipe: Recipe) -> bool:
        alike = np.allclose(trials[recipe].losses, now.losses, 1e-10, 0, equal_nan=True)
        return bool(recipe.dial) and alike and not fits_in_batches(tunable.model)

    ways, skipped = {}, dict(candidates.skipped)
    for name, recipes in candidates.ways.items():
        ran = [recipe for recipe in recipes if not trials[recipe].failure]
        if not ran:
            skipped[name] = f"the model cannot run it: {trials[recipes[0]].failure:.200}"
        elif all(map(is_idle, ran)):
            dials = dict.fromkeys(recipe.dial.name for recipe in ran if recipe.dial)
            skipped[name] = f"{' or '.join(dials)} changes none of this model's predictions"
        else:
            ways[name] = [outcome(each, trials[each]) for each in ran if not is_idle(each)]
    ways[BOOSTING] = [outcome(None, boosting)]

    more_rows = None
    if cv.problem.time is None:
        twice = trials[halved] if halved else with_each_row_twice(cv, now)
        more_rows = paired.forecast(_doubling(cv, now, twice, curve, paired.tolerance), now.losses)
    else:
        skipped["more_rows"] = "later rows may differ, so there is no forecast"
    return Outcomes(now, ways, skipped, more_rows, dummy, curve, paired)


def _doubling(
    cv: CrossValidation, now: Trial, twice: Trial, curve: Curve, tolerance: float
) -> float:
    """Forecast error with twice the rows ÷ error today."""
    after = error_with_twice_the_rows(twice.train + tolerance, twice.validation + tolerance)
    ratio = after / (now.validation + tolerance)
    least_squares = cv.tunable.is_linear and not is_classifier(cv.tunable.model)
    if not least_squares and len(curve.values) > 1:
        # A forest or an overconfident classifier can keep its gap whatever the rows.
        # Expect no more than the last doubling gave.
        half, full = curve.validation[-2:] + tolerance
        ratio = max(ratio, min(1.0, full / half))
    return ratio
