"""Put the outcomes of the trials, the choice and the verdict together."""

from typing import Any, NamedTuple

from helpers.diagnostics.fitting import judged_by_mistakes
from helpers.diagnostics.remedies import REMEDIES
from ml_course.advisor.conclude.choice import choose
from ml_course.advisor.conclude.code import code_for, code_of
from ml_course.advisor.conclude.fault import evidence, name_fault
from ml_course.advisor.conclude.outcomes import Outcome, run_trials
from ml_course.advisor.conclude.results import (
    BOOSTING,
    DUMMY,
    TWO_STEPS,
    Diagnosis,
    Remedy,
    is_flawless,
)
from ml_course.advisor.read.faults import first
from ml_course.advisor.trials.baselines import boosting_model
from ml_course.advisor.trials.cross_validation import CrossValidation
from ml_course.advisor.trials.gains import Z90, Change
from ml_course.advisor.trials.jobs import quietly
from ml_course.advisor.trials.kept import kept_terms
from ml_course.advisor.trials.metrics import measure

NAMED = 8  # kept terms, in a setting; `Remedy.kept` has all


class Conclusion(NamedTuple):
    diagnosis: Diagnosis
    estimator: Any  # the best one, unfitted


def examine(cv: CrossValidation) -> Conclusion:
    problem, outcomes = cv.problem, run_trials(cv)
    metrics, confusion = measure(cv, outcomes.now)
    rows = evidence(problem, outcomes.now)[0]
    ranked, advice, best, together, limit = choose(outcomes, rows, is_flawless(metrics))

    remedies = {name: _measured(cv, name, outcomes.best(name)) for name in outcomes.ways}
    remedies |= {name: Remedy(name, why) for name, why in outcomes.skipped.items()}
    if outcomes.more_rows:
        setting = f"a forecast for {2 * len(problem.y):,} examples"
        remedies["more_rows"] = _remedy("more_rows", setting, outcomes.more_rows, forecast=True)
    untried = sorted((name for name in REMEDIES if name not in ranked), key="more_features".__eq__)
    others = ["two_steps"] * (best == "two_steps" and not together) + ["log_target", "scaling"]
    dummy = outcomes.paired.compare(outcomes.dummy.losses, outcomes.now.losses)
    verdict, reason = name_fault(problem, outcomes, metrics)
    diagnosis = Diagnosis(
        model=cv.as_given.name,
        target=problem.target,
        task="classification" if problem.classes else "regression",
        rows=len(problem.y),
        columns=list(problem.features),
        measure=_measure(cv),
        train=outcomes.now.train,
        validation=outcomes.now.validation,
        metrics=metrics,
        verdict=verdict,
        reason=reason,
        advice=advice,
        best=remedies[best] if best else None,
        remedies=[remedies[name] for name in ranked + untried],
        together=remedies["two_steps"] if together else None,
        others=[remedies[name] for name in others if name in remedies],
        yardsticks=[_remedy(DUMMY, "it ignores the features", dummy), remedies[BOOSTING]],
        family_is_limit=limit,
        findings=list(problem.findings),
        confusion=confusion,
        curve=outcomes.curve,
    )
    if best == BOOSTING:
        return Conclusion(diagnosis, boosting_model(cv))
    recipe = outcomes.best(best).recipe if best else cv.as_given.now
    return Conclusion(diagnosis, cv.as_given.build(recipe))


def _measured(cv: CrossValidation, name: str, outcome: Outcome) -> Remedy:
    recipe, _, change = outcome
    if recipe is None:
        return _remedy(name, "another kind of model", change, code=code_of(boosting_model(cv)))
    selects = recipe.terms not in (None, cv.tunable.now.terms)
    kept = tuple(quietly(kept_terms, cv, recipe)) if selects else ()
    name, setting = TWO_STEPS if name == "two_steps" else name, cv.tunable.describe(recipe)
    if kept and (name == "fewer_features" or change.gain() > 0):
        setting += f": {', '.join(first(kept, NAMED))}"
    return _remedy(name, setting, change, kept=kept, code=code_for(cv, recipe))


def _remedy(name: str, setting: str, change: Change, **more: Any) -> Remedy:
    return Remedy(name, setting, change.gain(), change.gain(Z90), change.gain(-Z90), **more)


def _measure(cv: CrossValidation) -> str:
    if judged_by_mistakes(cv.tunable.model):
        return "share of wrong answers"
    return "log loss" if cv.problem.classes else "half the mean squared error"
