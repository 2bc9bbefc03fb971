"""What a diagnosis holds. These are the fields of the report."""

from dataclasses import dataclass

from helpers.diagnostics.curves import Curve
from ml_course.advisor.findings import Finding

DUMMY, BOOSTING, TWO_STEPS = "a constant", "gradient boosting", "two steps together"


@dataclass(frozen=True)
class Remedy:
    """`gain` is a share of today's error, with a 90% interval. None: `setting` says why not."""

    name: str
    setting: str
    gain: float | None = None
    low: float | None = None
    high: float | None = None
    forecast: bool = False
    kept: tuple[str, ...] = ()  # the terms, if it keeps only the strongest
    code: str | None = None  # the change in scikit-learn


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
    metrics: dict[str, float]
    verdict: str
    reason: str
    advice: str | None
    best: Remedy | None  # the change that `fit` makes: one of the six, or any other below
    remedies: list[Remedy]
    together: Remedy | None  # two steps that clearly beat any one
    others: list[Remedy]  # the target's logarithm, scaling, and two steps if they are the best
    yardsticks: list[Remedy]
    family_is_limit: bool  # boosting clearly beats all that was tried
    findings: list[Finding]
    confusion: dict[str, dict[str, int]] | None  # by true class, then by predicted class
    curve: Curve

    @property
    def tried(self) -> list[Remedy]:
        """All rows of the report's table."""
        return [*self.remedies, *filter(None, [self.together]), *self.others, *self.yardsticks]


def is_flawless(metrics: dict[str, float]) -> bool:
    return metrics.get("accuracy") == 1
