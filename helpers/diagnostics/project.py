"""A regression with rows and columns in reserve, so that all six remedies can really be run."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from helpers.data.rows import Rows
from helpers.diagnostics.remedies import Plan, steps
from helpers.models.costs import cost
from helpers.models.estimators import Linear


@dataclass(frozen=True, eq=False)
class Project:
    """The model is fitted on the first `plan.rows` rows and `plan.columns` columns of `stock`."""

    stock: Rows
    held_out: Rows
    plan: Plan

    def __post_init__(self) -> None:
        rows, columns = np.shape(self.stock[0])
        if not (0 < self.plan.rows <= rows and 0 < self.plan.columns <= columns):
            raise ValueError(
                f"{self.plan} does not fit the available {rows} rows × {columns} columns."
            )

    def view(self, rows: Any) -> Rows:
        """Return these rows with only the columns that the plan uses."""
        return Rows(np.asarray(rows[0])[:, : self.plan.columns], np.asarray(rows[1]))

    @cached_property
    def train(self) -> Rows:
        return self.view(self.stock).take(slice(self.plan.rows))

    @cached_property
    def validation(self) -> Rows:
        return self.view(self.held_out)

    @cached_property
    def model(self) -> Linear:
        return Linear(self.plan.degree, self.plan.lam, self.plan.terms).fit(*self.train)

    @cached_property
    def error(self) -> float:
        """J on the held-out rows."""
        return cost(self.model, *self.validation)

    def options(self, remedy: str) -> list[Project]:
        """Return each way to carry out the remedy with the rows and columns available."""
        rows, columns = np.shape(self.stock[0])
        terms = min(self.plan.terms or len(self.model.coef_), len(self.model.coef_))
        plans = steps(remedy, self.plan, terms, columns)
        return [replace(self, plan=plan) for plan in plans if plan.rows <= rows]

    def after(self, remedy: str) -> Project:
        """Carry out the remedy in the way that does best on the held-out rows."""
        options = self.options(remedy)
        if not options:
            raise ValueError(f"{remedy} cannot be applied to {self.plan}: nothing is left to try.")
        return min(options, key=lambda option: option.error)

    def __repr__(self) -> str:
        return f"Project({self.plan})"
