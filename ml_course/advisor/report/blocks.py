"""What a report says, in order: paragraphs, tables and code. `text` and `page` lay them out."""

from typing import NamedTuple

from helpers.words import number, percent
from ml_course.advisor.conclude.results import Diagnosis, Remedy
from ml_course.advisor.findings import Finding
from ml_course.advisor.report.decision import decision, explanation, first_choice, label

METRICS = {"rmse": "RMSE", "mae": "MAE", "r2": "R²", "auc": "AUC", "log_loss": "log loss"}
LARGEST_CONFUSION = 10  # classes; a larger matrix is not printed


class Paragraph(NamedTuple):
    lead: str
    words: str


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


class Code(NamedTuple):
    lines: str


type Block = Paragraph | Table | Code


def blocks(diagnosis: Diagnosis) -> list[Block]:
    about_task = [each for each in diagnosis.findings if each.kind == "task"]
    parts: list[Block] = [
        Paragraph("Try next", decision(diagnosis)),
        *map(_finding, about_task),
        Paragraph("Verdict", f"{diagnosis.verdict}. {explanation(diagnosis)}"),
        Paragraph("Model", _model(diagnosis)),
        Paragraph("Errors", _errors(diagnosis)),
        *(_finding(each) for each in diagnosis.findings if each not in about_task),
    ]
    if any(each.name == "log_target" for each in diagnosis.others):
        words = "Its largest values weigh heavily in the error. See its logarithm in the table."
        parts.append(Paragraph("Skewed target", f"{diagnosis.target!r}. {words}"))
    parts.append(Table(["change", "gain", "90% interval", "how"], list(map(_row, diagnosis.tried))))
    if diagnosis.confusion and len(diagnosis.confusion) <= LARGEST_CONFUSION:
        header = ["true class", *(f"predicted {name!r}" for name in diagnosis.confusion)]
        counts = diagnosis.confusion.items()
        rows = [[repr(name), *(f"{n:,}" for n in row.values())] for name, row in counts]
        parts.append(Table(header, rows))
    return parts + _better_model(diagnosis)


def _better_model(diagnosis: Diagnosis) -> list[Block]:
    best, choice = diagnosis.best, first_choice(diagnosis)
    change = best or choice
    if not change or not change.code:
        return []
    if best:
        surest = " that was shown to help" * (best is not choice)
        which = f"the best model{surest}, with the cleaning built in"
    else:
        which = "today's model, because the gain is too uncertain"
    words = (
        f"This report's `fit()` returns {which}. "
        "On features that are cleaned already, this is the change in scikit-learn:"
    )
    return [Paragraph("Better model", words), Code(change.code)]


def _model(diagnosis: Diagnosis) -> str:
    count, what = (
        len(diagnosis.columns),
        "the classes of" if diagnosis.confusion else "the quantity",
    )
    return (
        f"{diagnosis.model}, predicting {what} {diagnosis.target!r} from {count:,} "
        f"column{'s' * (count > 1)}, with {diagnosis.rows:,} examples."
    )


def _errors(diagnosis: Diagnosis) -> str:
    train, validation = (number(j, tolerance=0) for j in (diagnosis.train, diagnosis.validation))
    metrics = (
        f"{METRICS.get(name, name)} {_metric(name, v)}" for name, v in diagnosis.metrics.items()
    )
    return (
        f"the training error is {train} and the validation error is {validation} "
        f"({diagnosis.measure}). In validation: {', '.join(metrics)}."
    )


def _metric(name: str, value: float) -> str:
    """A score that is not perfect must not be rounded to 1."""
    if name in ("rmse", "mae", "log_loss"):
        return number(value, tolerance=0)
    return "over 0.999" if 0.999 < value < 1 else f"{value:z,.3f}".replace("-", "−")


def _finding(finding: Finding) -> Paragraph:
    names = ", ".join(map(repr, finding.columns))
    kind = finding.kind.replace("_", " ").capitalize()
    return Paragraph(kind, f"{names}{'. ' * bool(names)}{finding.message}")


def _row(remedy: Remedy) -> list[str]:
    if remedy.gain is None or remedy.low is None or remedy.high is None:
        return [label(remedy), "", "", f"not tried: {remedy.setting}"]
    interval = f"{percent(remedy.low)} to {percent(remedy.high)}"
    return [label(remedy), percent(remedy.gain), interval, remedy.setting]
