"""What `diagnose` returns."""

import json
from dataclasses import asdict
from functools import cached_property
from typing import Any

import pandas as pd
from sklearn.pipeline import Pipeline
lazy from IPython.display import display

from ml_course.advisor.clean.summary import column_summary
from ml_course.advisor.conclude.diagnosis import Conclusion
from ml_course.advisor.conclude.results import Diagnosis
from ml_course.advisor.pipeline.steps import NumberedClasses
from ml_course.advisor.report import page
from ml_course.advisor.report.blocks import Table, blocks
from ml_course.advisor.report.text import as_text
from ml_course.advisor.trials.cross_validation import CrossValidation
from ml_course.advisor.trials.grid import Grid
lazy from helpers.charts import svg
lazy from helpers.live.picture import Picture
lazy from ml_course.advisor.report.chart import diagnosis_figure

CAPTION = "The gains of the table above, and the learning curve of today's model."


class Report(Diagnosis):
    """Print it, or leave it as the last line of a cell. `fit` returns the model that it advises."""

    def __init__(
        self, conclusion: Conclusion, cv: CrossValidation, options: dict[str, Any]
    ) -> None:
        super().__init__(**vars(conclusion.diagnosis))
        self._cv, self._best, self.options = cv, conclusion.estimator, options

    def fit(self, improved: bool = True) -> Pipeline:
        """Return the best model that was shown to help, or else today's, fitted on all usable rows.

        It is a scikit-learn pipeline that begins with the cleaning. So it predicts from rows as
        raw as the first: a DataFrame, an array or the path of a file.
        """
        cv, problem = self._cv, self._cv.problem
        if improved and self.best:
            pipeline = cv.pipeline(self._best, encoded=self.best in self.yardsticks)
        else:
            pipeline = cv.pipeline(cv.as_given.model)
        try:
            return pipeline.fit(problem.features, problem.y)
        except ValueError:  # the trials worked, and they differ only in numbering the classes
            if not problem.classes:
                raise
            pipeline.set_params(model=NumberedClasses(pipeline["model"]))
            return pipeline.fit(problem.features, problem.y)

    @cached_property
    def column_summary(self) -> pd.DataFrame:
        """Each column of the input: what it was read as, and how it was used."""
        return column_summary(self._cv.problem, self._cv.encoding.indicators)

    def grid(self) -> Grid:
        """Return the errors of the default model by degree, λ and m, on this report's folds."""
        return Grid(self._cv.problem, self._cv.seed)

    def to_json(self) -> str:
        found = asdict(self)
        curve = self.curve.values, self.curve.train, self.curve.validation
        lists = (values.tolist() for values in curve)
        found["curve"] = dict(zip(["m", "train", "validation"], lists, strict=True))
        found["column_summary"] = json.loads(self.column_summary.to_json(orient="index"))
        return json.dumps(found, indent=2, allow_nan=False)

    def to_html(self) -> str:
        """Return a page that stands alone: the report, its chart, the columns and the options."""
        summary = self.column_summary.reset_index().astype(object).fillna("").map(str)
        more = {
            "Columns": Table(list(summary), summary.to_numpy().tolist()),
            "Options": Table(["option", "value"], [[k, repr(v)] for k, v in self.options.items()]),
        }
        title, png = f"What to try next for {self.target}", svg.png(diagnosis_figure(self))
        return page.as_page(title, blocks(self), png, f"{CAPTION}\n{self.curve}", more)

    def __repr__(self) -> str:
        return as_text(blocks(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self.to_json() == other.to_json()

    def _repr_html_(self) -> str:
        return page.as_html(blocks(self))

    def _ipython_display_(self) -> None:
        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)
        display(Picture(diagnosis_figure(self), CAPTION, f"{CAPTION}\n{self.curve}"))
