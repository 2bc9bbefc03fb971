"""A diagnosis as text, as a page in a notebook, and as JSON."""

import json
import re
from dataclasses import asdict
from textwrap import fill

from helpers.diagnostics.remedies import REMEDIES
from helpers.models.costs import typical_miss
from helpers.words import number, percent, plain
from ml_course.advisor.conclude.results import Diagnosis, Remedy

Table = list[list[str]]  # the first row is the header


class Report(Diagnosis):
    """What `diagnose` returns. Print it, or leave it as the last line of a cell."""

    def __repr__(self) -> str:
        first, *rest = self._blocks()
        blocks = [
            fill(b, 100, break_on_hyphens=False) if isinstance(b, str) else _aligned(b)
            for b in rest
        ]
        return "\n\n".join([str(first), *blocks])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self.to_json() == other.to_json()

    def to_json(self) -> str:
        curve = {
            "m": self.curve.values,
            "train": self.curve.train,
            "validation": self.curve.validation,
        }
        lists = {name: values.tolist() for name, values in curve.items()}
        return json.dumps(asdict(self) | {"curve": lists}, indent=2, allow_nan=False)

    def _repr_html_(self) -> str:
        blocks = (_paragraph(b) if isinstance(b, str) else _table(b) for b in self._blocks())
        return f'<div class="course-report" style="max-width: 60em">{"".join(blocks)}</div>'

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from helpers.charts import svg
        from ml_course.advisor.report.chart import diagnosis_figure

        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)
        alt = {"alt": f"The gains of the table above, and the learning curve.\n{self.curve}"}
        display(
            {"image/png": svg.png(diagnosis_figure(self))}, metadata={"image/png": alt}, raw=True
        )

    def _blocks(self) -> list[str | Table]:
        columns = f"{len(self.columns):,} column{'s' * (len(self.columns) > 1)}"
        blocks: list[str | Table] = [
            f"Model: {self.model}, predicting {self.target!r} from {columns}, {self.rows:,} rows."
        ]
        for finding in self.findings:
            names = ", ".join(map(repr, finding.columns))
            kind = finding.kind.replace("_", " ").capitalize()
            blocks.append(f"{kind}: {names}{'. ' * bool(names)}{finding.message}")
        train, validation = (number(j, tolerance=0) for j in (self.train, self.validation))
        errors = f"Error ({self.measure}): {train} in training, {validation} in validation"
        if self.task == "regression":
            rmse = number(typical_miss(self.validation), tolerance=0)
            errors += f" (an RMSE of {rmse})"
        blocks += [f"{errors}.", f"Verdict: {self.verdict}. {self.reason}", self._advice()]
        rows = [*self.remedies, *filter(None, [self.together]), *self.yardsticks]
        blocks.append([["what", "gain", "90% interval", "how"], *map(_row, rows)])
        if self.confusion:
            said = [f"said {name!r}" for name in self.confusion]
            counts = [
                [repr(name), *(f"{n:,}" for n in row.values())]
                for name, row in self.confusion.items()
            ]
            blocks.append([["true class", *said], *counts])
        return blocks

    def _advice(self) -> str:
        if self.advice:
            best = self.remedies[0]
            words = f"Try next: {REMEDIES[best.name]} ({best.setting})."
        elif self.verdict == "unsure":
            words = "Try next: there are too few rows to show that any remedy helps."
        elif self.together or self.family_is_limit or self.verdict in ("variance", "both"):
            words = "Try next: no single remedy is shown to help."
        else:
            words = (
                "Try next: nothing that was tried is shown to help. If the error is too high, "
                "more features are what is left: lesson 07 shows how to look for them."
            )
        if self.verdict in ("variance", "both") and "time" in [f.kind for f in self.findings]:
            words += " The gap may be drift: later rows differ. Look for columns that explain it."
        if self.verdict in ("bias", "both"):
            words += " More features may help too, but only you can find them."
        if self.together:
            words += f" Two steps together win clearly more: {self.together.setting}."
        if self.family_is_limit:
            words += (
                " Gradient boosting beats all that was tried, so this model family is the limit."
            )
        return words


def _row(remedy: Remedy) -> list[str]:
    name = REMEDIES.get(remedy.name, remedy.name)
    if remedy.gain is None or remedy.low is None or remedy.high is None:
        return [name, "", "", f"not tried: {remedy.setting}"]
    interval = f"{percent(remedy.low)} to {percent(remedy.high)}"
    return [name, percent(remedy.gain), interval, remedy.setting]


def _aligned(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def _paragraph(words: str) -> str:
    lead, _, rest = words.partition(": ")
    rest = re.sub("`(keep|time|text|read_table)`", r"<code>\1</code>", plain(rest))
    return f"<p><b>{plain(lead)}:</b> {rest}</p>"


def _table(table: Table) -> str:
    def line(cells: list[str], tag: str) -> str:
        return "".join(f'<{tag} style="text-align: left">{plain(c) or "–"}</{tag}>' for c in cells)

    body = "".join(f"<tr>{line(row, 'td')}</tr>" for row in table[1:])
    head = f"<thead><tr>{line(table[0], 'th')}</tr></thead>"
    return f'<table style="margin-left: 0">{head}<tbody>{body}</tbody></table>'
