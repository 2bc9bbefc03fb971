"""What cleaning hands to the trials."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from ml_course.advisor.findings import Findings
from ml_course.advisor.read.options import Options, Reading


@dataclass(frozen=True, eq=False)
class Source:
    """The user's table, and all that it takes to read new rows in the same way."""

    names: list[str]  # of all its columns
    table: pd.DataFrame  # all rows, as read
    readings: dict[str, Reading]
    codes: dict[str, list[float]]  # values such as −999, which stand for "missing"
    declared: Options
    options: Options  # with what was found out


@dataclass(frozen=True, eq=False)
class Problem:
    source: Source
    table: pd.DataFrame  # the usable rows
    y: np.ndarray
    target: str
    classes: bool
    groups: np.ndarray | None  # rows with the same number stay in one fold
    time: np.ndarray | None  # the rank of each row in time
    left_out: dict[str, str]  # the columns that are no features, and why
    doubtful: list[str]  # those of them that are taken back if they clearly help
    keep: list[str]
    findings: Findings
    categories: tuple[str, ...] = ()  # columns of numbers that only name a category
    extrapolates: bool = False  # the rows far out follow the same line as the others

    @cached_property
    def features(self) -> pd.DataFrame:
        return self.table.drop(columns=[self.target, *self.left_out], errors="ignore")

    def using(self, names: list[str]) -> Self:
        """Return the problem with these columns as features too."""
        return replace(
            self, left_out={n: why for n, why in self.left_out.items() if n not in names}
        )

    def without_rows(self, positions: np.ndarray) -> Self:
        kept = np.delete(np.arange(len(self.y)), positions)
        groups, time = (None if each is None else each[kept] for each in (self.groups, self.time))
        return replace(self, table=self.table.iloc[kept], y=self.y[kept], groups=groups, time=time)

    def noting(self, kind: str, columns: list[str], *details: Any) -> Self:
        findings = Findings(self.findings)
        findings.add(kind, columns, *details)
        return replace(self, findings=findings)
