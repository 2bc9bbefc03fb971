"""Settle by measurement what cleaning cannot know: which rows mislead, and how to use a column."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.findings import Findings
from ml_course.advisor.trials.cross_validation import CrossValidation, Trial
from ml_course.advisor.trials.gains import MIN_GAIN, PairedComparison, clusters
from ml_course.advisor.trials.outliers import Probe, without_outliers

MOST_TRIED = 5  # columns, of each kind
LEVELS = range(6, 101)  # a polynomial can follow fewer values, and more are hardly categories


def settle(problem: Problem, validate: Callable[[Problem], CrossValidation]) -> Problem:
    """Leave out outliers. Then take each other use of a column that clearly lowers the error."""
    probe = Probe(problem.using(problem.doubtful))
    if (cleaned := without_outliers(problem, probe)) is not problem:
        problem, probe = cleaned, Probe(cleaned.using(cleaned.doubtful))
    changes = [(_as_feature, name) for name in problem.doubtful[:MOST_TRIED]]
    changes += [(_as_categories, name) for name in _possible_codes(problem, probe)][:MOST_TRIED]
    far = not problem.classes and probe.leans_on_far_values()
    if not changes and not far:
        return problem

    def trial(variant: Problem) -> Trial:
        cv = validate(variant)
        return cv.try_recipes([cv.tunable.now])[cv.tunable.now]

    best = trial(problem)
    paired = PairedComparison(clusters(problem), best.validation)
    for change, name in changes:
        try:
            tried = trial(variant := change(problem, name))
        except ValueError:  # the user's model cannot take it
            continue
        if not tried.failure and paired.compare(tried.losses, best.losses).gain(1) > MIN_GAIN:
            problem, best = variant, tried
    # Only a row or two lie far out, so no interval can show this. The gain must be large instead.
    if (
        far
        and trial(wider := replace(problem, extrapolates=True)).validation < 0.8 * best.validation
    ):
        return wider
    return problem


def _as_feature(problem: Problem, name: str) -> Problem:
    if problem.left_out[name] == "time":
        return problem.using([name]).noting("trend", [name])
    if problem.left_out[name] == "groups":
        return problem.using([name])
    findings = Findings()
    for finding in problem.findings:
        if finding.kind != "id":
            findings.append(finding)
        elif others := [each for each in finding.columns if each != name]:
            findings.append(replace(finding, columns=others))
    return replace(problem, findings=findings).using([name]).noting("counter", [name])


def _as_categories(problem: Problem, name: str) -> Problem:
    return replace(problem, categories=(*problem.categories, name)).noting("categories", [name])


def _possible_codes(problem: Problem, probe: Probe) -> Iterator[str]:
    """Yield the columns of whole numbers where the residuals jump about from value to value.

    What a cubic can follow is a curve, and is left to polynomial features.
    """
    residuals = probe.residuals - probe.residuals.mean(axis=0)
    total, m = (residuals**2).sum(), len(residuals)
    for name, column in problem.features.select_dtypes("number").items():
        if name in problem.keep or (column.to_numpy()[:200] % 1 > 0).any():
            continue
        codes, values = pd.factorize(column.fillna(column.median()))
        if len(values) not in LEVELS or m < 4 * len(values):
            continue
        weights = np.sqrt(np.bincount(codes))[:, None]
        means = np.transpose([np.bincount(codes, each) for each in residuals.T]) / weights
        cubic = np.vander((values - np.mean(values)) / np.ptp(values), 4) * weights
        jumps = ((means - cubic @ np.linalg.lstsq(cubic, means)[0]) ** 2).sum()
        noise, spare = (total - (means**2).sum()) / (m - len(values)) + 1e-300, len(values) - 4
        unlikely = fdtrc(spare, m - len(values), jumps / spare / noise) < 0.001
        if unlikely and jumps - spare * noise > 0.1 * total:
            yield name
