"""The six remedies, defined once for lesson 00, `diagnose` and the clinic."""

from typing import NamedTuple

from helpers.models.features import count_terms
from helpers.words import in_full

REMEDIES = {
    "more_rows": "more examples",
    "fewer_features": "fewer features",
    "more_features": "more features",
    "polynomial_features": "polynomial features",
    "less_regularization": "lower λ",
    "more_regularization": "higher λ",
}
SIMPLER = ("fewer_features", "more_regularization")
AGAINST_VARIANCE = ("more_rows", *SIMPLER)
LAMBDA_STEPS = (10, 100, 1000)
SMALLEST_LAMBDA = 0.1  # raising λ starts here, since ten times 0 is 0


class Plan(NamedTuple):
    """Everything about a model and its data that a remedy can change."""

    rows: int
    columns: int
    degree: int = 1
    lam: float = 0.0
    terms: int | None = None  # keep only this many of the polynomial terms

    def change_from(self, old: Plan) -> str:
        """Say what differs, as in "λ from 0.1 to 10"."""
        labels = ["examples", "features", "degree", "λ"]
        parts = [
            f"{label} from {in_full(before)} to {in_full(after)}"
            for label, before, after in zip(labels, old[:4], self[:4], strict=True)
            if before != after
        ]
        if self.terms != old.terms:
            parts.append(terms_kept(self.terms))
        return " and ".join(parts) or "no change"


def terms_kept(terms: int | None) -> str:
    kept = "term" if terms == 1 else f"{terms} terms"
    return f"only the strongest {kept}" if terms else "all terms"


def steps(remedy: str, plan: Plan, terms: int, columns: int) -> list[Plan]:
    """Return the ways to carry out a remedy, the mildest first; none if it cannot be applied.

    `terms` is how many terms the plan uses now, and `columns` how many columns can be had.
    """
    match remedy:
        case "more_rows":
            return [plan._replace(rows=2 * plan.rows)]
        case "fewer_features":
            kept = sorted({max(1, terms // k) for k in (2, 4, 8)} - {terms}, reverse=True)
            lower = [_one_degree_lower(plan)] if plan.degree > 1 else []
            return [plan._replace(terms=k) for k in kept if terms] + lower
        case "more_features":
            return [plan._replace(columns=columns, terms=None)] if columns > plan.columns else []
        case "polynomial_features":
            return [plan._replace(degree=plan.degree + 1, terms=None)]
        case "less_regularization":
            return [plan._replace(lam=plan.lam / k) for k in LAMBDA_STEPS if plan.lam]
        case "more_regularization":
            return [plan._replace(lam=max(plan.lam, SMALLEST_LAMBDA) * k) for k in LAMBDA_STEPS]
    raise ValueError(f"There is no remedy named {remedy!r}. Choose from {', '.join(REMEDIES)}.")


def _one_degree_lower(plan: Plan) -> Plan:
    """The lower degree may have no more terms than the plan keeps. Then it keeps them all."""
    available = count_terms(plan.columns, 0, plan.degree - 1)
    terms = plan.terms if plan.terms and plan.terms < available else None
    return plan._replace(degree=plan.degree - 1, terms=terms)
