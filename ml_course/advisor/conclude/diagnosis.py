"""Measure the remedies on a problem, and draw the conclusions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import is_classifier

from helpers.diagnostics.curves import Curve
from helpers.diagnostics.remedies import REMEDIES, Plan
from helpers.diagnostics.verdict import ENOUGH_ROWS, FEW_ROWS, Verdict, verdict
from ml_course.advisor.clean.findings import Finding
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.conclude.gains import Z90, Change, Scales, error_with_twice_the_rows
from ml_course.advisor.trials.candidates import Candidates, list_candidates
from ml_course.advisor.trials.cross_validation import Bench, Trial
from ml_course.advisor.trials.folds import make_folds
from ml_course.advisor.trials.hyperparameters import Knobs

WORTH = 0.04  # the least cautious gain that is worth advising
STRETCHES = 24  # neighbours in time err alike, so each stretch of them is one witness


@dataclass(frozen=True)
class Remedy:
    """`gain` is a share of today's error, with a 90% interval. None: `setting` says why not."""

    name: str
    setting: str
    gain: float | None = None
    low: float | None = None
    high: float | None = None
    forecast: bool = False


@dataclass(frozen=True)
class Diagnosis:
    model: str
    target: str
    task: str
    rows: int
    columns: list[str]
    measure: str
    train: float
    validation: float
    verdict: str
    reason: str
    advice: str | None
    remedies: list[Remedy]
    together: Remedy | None  # two steps that clearly beat any one
    yardsticks: list[Remedy]
    family_is_limit: bool  # boosting clearly beats all that was tried
    findings: list[Finding]
    confusion: dict[str, dict[str, int]] | None  # by true class, then by predicted class
    curve: Curve


def examine(
    problem: Problem, model: Any, seed: int, n_jobs: int | None, progress: bool
) -> Diagnosis:
    knobs = Knobs(model, seed)
    bench = Bench(knobs, problem, make_folds(problem, seed), seed, n_jobs, progress)
    classes = len(bench.classes)
    tried = list_candidates(knobs, bench.shape(), len(problem.y), classes)
    trials = bench.try_plans(tried.plans)
    now = trials[tried.now]
    curve = bench.learning_curve(tried.now, now)
    constant, boosting = bench.yardsticks()
    scales = Scales(_units(problem), dust=1e-12 * constant.validation + 1e-300)

    def best(plans: list[Plan]) -> tuple[Plan, Change]:
        changes = {plan: scales.compare(trials[plan].rows, now.rows) for plan in plans}
        return max(changes.items(), key=lambda pair: pair[1].cautious)

    def clearly_beats(trial: Trial, plans: list[Plan], errors: float) -> bool:
        rival = min((trials[plan] for plan in plans), key=lambda each: each.validation)
        change = scales.compare(trial.rows, rival.rows)
        return change.gain(errors) > 0 and change.cautious >= WORTH

    ranked, skipped = [], dict(tried.skipped)
    for name, plans in tried.remedies.items():
        plan, change = best(plans)
        ranked.append((change.cautious, _remedy(name, knobs.describe(plan, tried.now), change)))
    if problem.time is None:
        change = scales.forecast(
            _doubling(knobs, now, trials[tried.diluted], curve, scales.dust), now.rows
        )
        setting = f"a forecast for {2 * len(problem.y):,} rows"
        ranked.append((change.cautious, _remedy("more_rows", setting, change, forecast=True)))
    else:
        skipped["more_rows"] = "later rows may differ, so there is no forecast"
    ranked.sort(key=lambda pair: (max(pair[0], WORTH), pair[1].gain), reverse=True)
    untried = sorted((name for name in REMEDIES if name in skipped), key="more_features".__eq__)

    together, singles = None, [tried.now, *(p for plans in tried.remedies.values() for p in plans)]
    if tried.pairs:
        plan, change = best(tried.pairs)
        if change.gain(Z90) > 0 and clearly_beats(trials[plan], singles, errors=1):
            together = _remedy("two steps together", knobs.describe(plan, tried.now), change)

    evidence, what = _evidence(problem, now)
    name, reason = _verdict(tried, trials, boosting, scales, evidence)
    worthwhile = ranked and ranked[0][0] > WORTH and evidence >= FEW_ROWS
    return Diagnosis(
        model=knobs.name,
        target=problem.target,
        task="classification" if classes else "regression",
        rows=len(problem.y),
        columns=list(problem.features),
        measure=bench.measure,
        train=now.train,
        validation=now.validation,
        verdict=name,
        reason=f"{what} are too few to tell bias from variance." if name == "unsure" else reason,
        advice=ranked[0][1].name if worthwhile else None,
        remedies=[remedy for _, remedy in ranked] + [Remedy(n, skipped[n]) for n in untried],
        together=together if evidence >= FEW_ROWS else None,
        yardsticks=[
            _remedy(name, "a yardstick", scales.compare(trial.rows, now.rows))
            for name, trial in (("a constant", constant), ("gradient boosting", boosting))
        ],
        family_is_limit=evidence >= ENOUGH_ROWS
        and clearly_beats(boosting, singles + tried.pairs, errors=Z90),
        findings=problem.findings,
        confusion=bench.confusion() if classes else None,
        curve=curve,
    )


def _remedy(name: str, setting: str, change: Change, forecast: bool = False) -> Remedy:
    return Remedy(name, setting, change.gain(), change.gain(Z90), change.gain(-Z90), forecast)


def _doubling(knobs: Knobs, now: Trial, diluted: Trial, curve: Curve, dust: float) -> float:
    """Forecast error with twice the rows ÷ error today."""
    after = error_with_twice_the_rows(diluted.train + dust, diluted.validation + dust)
    ratio = after / (now.validation + dust)
    least_squares = knobs.can_expand and not is_classifier(knobs.model)
    if not least_squares and len(curve.values) > 1:
        # A forest or an overconfident classifier can keep its gap whatever the rows.
        # Expect no more than the last doubling gave.
        half, full = curve.validation[-2:] + dust
        ratio = max(ratio, min(1.0, full / half))
    return ratio


def _verdict(
    tried: Candidates, trials: dict[Plan, Trial], boosting: Trial, scales: Scales, rows: int
) -> Verdict:
    """One may hope to lose the share of error by which a more flexible model beats all others."""
    stiffer, freer = (
        [trials[plan] for name in names for plan in tried.remedies.get(name, [])]
        for names in (
            ("fewer_features", "more_regularization"),
            ("polynomial_features", "less_regularization"),
        )
    )
    now = trials[tried.now]
    rival = min([now, *stiffer], key=lambda trial: trial.validation).rows
    shares = [
        scales.compare(t.rows, rival).gain()
        for t in [*freer, *map(trials.__getitem__, tried.pairs)]
    ]
    avoidable = max(0, *shares, scales.compare(boosting.rows, rival).cautious)
    train = now.train + scales.dust
    if now.train < 0.1 * now.validation:  # it has learned its rows by heart: that is not bias
        avoidable = 0
    return verdict(train, now.validation + scales.dust, train * (1 - avoidable), rows)


def _units(problem: Problem) -> np.ndarray:
    if problem.time is not None:
        return problem.time * STRETCHES // (problem.time.max() + 1)
    return np.arange(len(problem.y)) if problem.groups is None else problem.groups


def _evidence(problem: Problem, now: Trial) -> tuple[int, str]:
    """Return how many rows the validation error is worth, and what limits that."""
    held = ~np.isnan(now.rows)
    limits = [(int(held.sum()), f"{held.sum()} validated rows")]
    if problem.groups is not None:
        groups = len(np.unique(problem.groups[held]))
        limits.append((4 * groups, f"{groups} groups of rows"))
    if problem.classes:
        rare = int(held.sum() - np.unique(problem.y[held], return_counts=True)[1].max())
        limits.append((3 * rare, f"{rare} rows outside the largest class"))
    return min(limits)
