"""The traps that a table can hold, and the words that tell its owner what was done."""

from collections.abc import Iterable
from dataclasses import dataclass

MESSAGES = {
    "broken_line": "Left out, because {}.",
    "short_header": "The header is one name short, so the first column was taken to have none. "
    "Check that the other names stand above the right columns.",
    "stray": "Counted as missing: {}. If the column is text, list it in `text`.",
    "mixed": "It was read as text, because {!r:.60} is not {}. Such cells: {:,}.",
    "as_numbers": "{!r} was read as {:.10g}{}, and so on. To keep them as text, use `text`.",
    "spelling": "Read {}. To keep them apart, list the column in `text`.",
    "date_numbers": "These may be dates, as {}. To fit on earlier rows and validate on later "
    "ones, name the column in `time`.",
    "leak": "This reproduces {!r} to rounding, so the advice is given without it. "
    "`keep` any column that is known before the target is.",
    "kept": "This reproduces {!r} to rounding, and stays in as asked. The errors may be too good.",
    "strong": "This alone predicts {!r} almost perfectly. It is used, but it is very strong: "
    "check that it is known before the target is.",
    "task": "It has only the values {}, and is predicted as a quantity. If they name classes, set "
    'task="classification" (--task).',
    "outliers": "These rows held most of the error and were left out: {}. Check them for slips. "
    "`keep` the column to have them back.",
    "categories": "Its numbers work clearly better as categories, so they are used as such. "
    "`keep` overrules this. If it names groups such as patients, list it in `groups`.",
    "counter": "It looks like a counter of the rows, but it clearly helps, so it is used. If it "
    "is one, `drop` it.",
    "trend": "It clearly helps on later rows, so it is a feature too.",
    "id": "It names rows instead of describing them, so it was left out. `keep` overrules this.",
    "text": "It is free text, so it was left out. `keep` overrules this.",
    "sentinel": "{} repeats far outside the other values, so it counts as missing. "
    "`keep` overrules this.",
    "missing": "Rows without it were left out: {:,}.",
    "lone_class": "A class with one row cannot be both learned and checked. Left out: {}.",
    "rare_class": "Only {:.1%} of the rows are {!r}. The share of wrong answers would hide that, "
    "so go by log loss and the confusion counts.",
    "duplicates": "Equal rows stay in one fold. Copies found: {:,}.",
    "groups": "Each of {:,} groups stays in one fold.",
    "groups: guessed": "This key repeats, so each of its {:,} groups stays in one fold, and the "
    "errors are those on new groups. groups=False (--no-groups) turns this off.",
    "time": "Each fold is fitted on earlier rows and validated on later ones. "
    "time=False (--no-time) shuffles.",
    "dates": "Rows were shuffled. To go forward by a date, name it in `time`.",
}


@dataclass(frozen=True)
class Finding:
    kind: str
    columns: list[str]
    message: str


class Findings(list[Finding]):
    def add(self, kind: str, columns: Iterable[str], *details: object) -> None:
        message = MESSAGES[kind].format(*details)
        self.append(Finding(kind.partition(":")[0], list(columns), message))
        self.sort(key=lambda finding: finding.kind != "leak")
