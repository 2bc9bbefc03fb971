"""List what a diagnosis will try, and why it leaves the rest."""

from dataclasses import dataclass
from typing import NamedTuple

from sklearn.base import clone

from helpers.diagnostics.remedies import REMEDIES, Plan, steps
from helpers.models.estimators import Polynomial
from helpers.models.features import count_terms, is_indicator
from ml_course.advisor.trials.cross_validation import CrossValidation, two_sets
from ml_course.advisor.trials.encoding import MAX_CELLS
from ml_course.advisor.trials.jobs import quietly
from ml_course.advisor.trials.tunable import Tunable

TRIED_TERMS = 1000  # the most, at a higher degree
TRIED_COEFFICIENTS = 400  # the same for classes, where each fit takes many steps
SPARSE = (4, 8, 16, 32)  # how many terms of the higher degree a pair may keep


@dataclass(frozen=True)
class Candidates:
    now: Plan
    remedies: dict[str, list[Plan]]
    skipped: dict[str, str]
    pairs: list[Plan]  # a higher degree, with a second step
    weakened: Plan  # the λ that today's would feel like with twice the rows

    @property
    def plans(self) -> list[Plan]:
        singles = [plan for plans in self.remedies.values() for plan in plans]
        return list(dict.fromkeys([self.now, self.weakened, *singles, *self.pairs]))


class Shape(NamedTuple):
    rows: int
    plain: int  # columns that have powers
    indicators: int
    terms: int | None  # what the last step of a user's pipeline gets
    classes: int  # 0 for a regression


def measure_shape(cv: CrossValidation) -> Shape:
    X, pipeline, terms = cv.encoded.x, cv.tunable.pipeline, None
    if len(pipeline) > 1 and not isinstance(cv.tunable.last, Polynomial):
        train, _ = two_sets(cv.rows, cv.folds[0])
        terms = quietly(clone(pipeline)[:-1].fit_transform, *train).shape[1]
    indicators = int(is_indicator(X).sum())
    return Shape(len(X), X.shape[1] - indicators, indicators, terms, len(cv.classes))


def list_candidates(tunable: Tunable, shape: Shape) -> Candidates:
    rows, plain, indicators, terms, classes = shape
    now = tunable.plan(rows, plain + indicators)
    count, richer = (count_terms(plain, indicators, now.degree + up) for up in (0, 1))
    if count * rows > MAX_CELLS:
        raise ValueError(
            f"Degree {now.degree} makes {count:,} features of {rows:,} rows, past the limit of "
            f"{MAX_CELLS:,} for rows × features. Lower the degree, drop columns or sample rows."
        )
    used = terms or min(now.terms or count, count)
    model = type(tunable.last).__name__
    skipped = {"more_features": "no tool can try columns that the table lacks"}
    if not tunable.penalty:
        skipped["less_regularization"] = skipped["more_regularization"] = f"{model} has no λ"
    elif not now.lam:
        skipped["less_regularization"] = "λ is 0 already"
    most = TRIED_COEFFICIENTS // (classes - 1) if classes else TRIED_TERMS
    if not tunable.can_expand:
        skipped["polynomial_features"] = f"{model} is not linear in its features"
    elif richer == count:
        skipped["polynomial_features"] = "indicator columns have no powers"
    elif richer > most or richer * rows > MAX_CELLS:
        skipped["polynomial_features"] = f"{richer:,} terms on {rows:,} rows are too large to try"
    if not steps("fewer_features", now, used, now.columns):
        skipped["fewer_features"] = "there is only one"
    names = [name for name in REMEDIES if name not in (*skipped, "more_rows")]
    remedies = {name: steps(name, now, used, now.columns) for name in names}
    pairs = []
    for higher in remedies.get("polynomial_features", []):
        retuned = [
            *remedies.get("less_regularization", [])[1:2],
            *remedies.get("more_regularization", []),
        ]
        pairs += [higher._replace(lam=plan.lam) for plan in retuned]
        pairs += [higher._replace(terms=k) for k in SPARSE if k < richer]
    weakened = now._replace(lam=now.lam / 2) if tunable.penalty_weakens_with_rows else now
    return Candidates(now, remedies, skipped, pairs, weakened)
