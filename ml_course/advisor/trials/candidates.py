"""List what a diagnosis will try, and why it leaves the rest."""

from dataclasses import dataclass

from helpers.diagnostics.remedies import REMEDIES, Plan, steps
from helpers.models.features import count_terms
from ml_course.advisor.trials.folds import MAX_CELLS
from ml_course.advisor.trials.hyperparameters import Knobs

TRIED_TERMS = 1000  # the most, at a higher degree
TRIED_COEFFICIENTS = 400  # the same for classes, where each fit takes many steps
SPARSE = (4, 8, 16, 32)  # how many terms of the higher degree a pair may keep


@dataclass(frozen=True)
class Candidates:
    now: Plan
    remedies: dict[str, list[Plan]]
    skipped: dict[str, str]
    pairs: list[Plan]  # a higher degree, with a second step
    diluted: Plan  # the λ that today's would feel like with twice the rows

    @property
    def plans(self) -> list[Plan]:
        singles = [plan for plans in self.remedies.values() for plan in plans]
        return list(dict.fromkeys([self.now, self.diluted, *singles, *self.pairs]))


def list_candidates(
    knobs: Knobs, shape: tuple[int, int, int | None], rows: int, classes: int
) -> Candidates:
    """`shape` is that of `Bench.shape`, and `classes` is 0 for a regression."""
    plain, indicators, terms = shape
    now = knobs.plan(rows, plain + indicators)
    count, richer = (count_terms(plain, indicators, now.degree + up) for up in (0, 1))
    if count * rows > MAX_CELLS:
        raise ValueError(
            f"Degree {now.degree} makes {count:,} features of {rows:,} rows, past the limit of "
            f"{MAX_CELLS:,} for rows × features. Lower the degree, drop columns or sample rows."
        )
    used = terms or min(now.terms or count, count)
    model = type(knobs.last).__name__
    skipped = {"more_features": "no tool can try columns that the table lacks"}
    if not knobs.penalty:
        skipped["less_regularization"] = skipped["more_regularization"] = f"{model} has no λ"
    elif not now.lam:
        skipped["less_regularization"] = "λ is 0 already"
    most = TRIED_COEFFICIENTS // (classes - 1) if classes else TRIED_TERMS
    if not knobs.can_expand:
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
    diluted = now._replace(lam=now.lam / 2) if knobs.rows_dilute_penalty else now
    return Candidates(now, remedies, skipped, pairs, diluted)
