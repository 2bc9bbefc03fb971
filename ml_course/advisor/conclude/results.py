"""What a diagnosis holds. These are the fields of the report."""

from dataclasses import dataclass

from helpers.diagnostics.curves import Curve
from ml_course.advisor.findings import Finding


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
