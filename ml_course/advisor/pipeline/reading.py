"""The first step of the pipeline: from raw columns to those that the model was fitted on."""

from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any, Self

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from ml_course.advisor.clean.arrays import as_frame
from ml_course.advisor.clean.problem import Problem
from ml_course.advisor.clean.values import finite, flatten
from ml_course.advisor.read.again import check_range, load_new, read_known, read_values
from ml_course.advisor.read.options import Options, Reading, find_column
from ml_course.advisor.read.table import Cells


@dataclass(frozen=True)
class Schema:
    """What is kept of the first table. It holds no rows."""

    names: list[str]
    target: str
    declared: Options
    options: Options
    readings: dict[str, Reading]  # of the features
    categories: dict[str, list[str]]
    codes: dict[str, list[float]]
    ranges: dict[str, tuple[float, float]]

    @classmethod
    def of(cls, problem: Problem) -> Self:
        source, features = problem.source, problem.features
        readings = {name: source.readings[name] for name in features}
        words = [name for name in features if features[name].dtype.kind == "O"]
        categories = {name: list(features[name].value_counts().index) for name in words}
        declared, options = source.declared._replace(text=()), source.options._replace(text=())
        ranges = {
            n: (each.min(), each.max()) for n, each in features.select_dtypes("number").items()
        }
        names, target = source.names, problem.target
        return cls(names, target, declared, options, readings, categories, source.codes, ranges)

    def __repr__(self) -> str:
        return repr(list(self.readings))

    def cells(self, x: Any) -> Cells:
        """Return a file, a DataFrame or an array as a table whose cells are still as given."""
        if isinstance(x, Cells):
            return x
        if isinstance(x, str | PathLike):
            cells, named = self._load(x), self.options.header is not False
        else:
            cells = flatten(as_frame(x), Options(), list(self.readings))
            cells.options = self.options
            named = hasattr(x, "columns") or not ("column 1" in cells.table or hasattr(x, "name"))
        if not named:  # so the columns go by position, with or without the target
            choices = [name for name in self.names if name != self.target], self.names
            names = next((each for each in choices if len(each) == cells.table.shape[1]), None)
            if names is None:
                raise ValueError(
                    f"The new rows have {cells.table.shape[1]} columns and no names, but the first "
                    f"table had {len(choices[0])} beside the target. Even one row must be a table."
                )
            cells.table.columns = names
        return cells

    def _load(self, path: str | PathLike[str]) -> Cells:
        options = self.declared._replace(header=self.declared.header is not False)
        load_file = partial(load_new, path, columns=list(self.readings))
        try:
            cells = load_file(options._replace(sheet=None))
        except ValueError:
            if options.sheet is None:
                raise
            cells = load_file(options)  # it has several sheets, like the first
        if cells.options.decimal_dots == self.options.decimal_dots:
            cells.options = cells.options._replace(
                decimal=cells.options.decimal or self.options.decimal
            )
        return cells


class ReadColumns(TransformerMixin, BaseEstimator):
    """Picks the features by name, in any order, and reads each as it was read at first."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema

    def fit(self, x: Any, y: Any = None) -> Self:
        return self

    def transform(self, x: Any) -> pd.DataFrame:
        schema, cells, columns = self.schema, self.schema.cells(x), {}
        for name, reading in schema.readings.items():
            try:
                column = cells.table[find_column(cells.table, name)]
            except ValueError as error:
                raise ValueError(f"The new rows lack a column of the model. {error}") from None
            if _writes_otherwise(cells.options, schema.options):
                reading = reading._replace(decimal=None)
            if name in schema.categories:
                column = read_known(column, reading, schema.categories[name])
            elif (column := read_values(column, reading, cells.options)).dtype.kind != "M":
                column = finite(column).mask(column.isin(schema.codes.get(name, [])))
                check_range(column, reading, *schema.ranges[name])
            columns[name] = column
        return pd.DataFrame(columns)

    def __sklearn_is_fitted__(self) -> bool:
        return True


def _writes_otherwise(new: Options, old: Options) -> bool:
    """Does the new file show that it has another decimal mark than the first?"""
    return new.decimal_dots != old.decimal_dots or {new.decimal, old.decimal} == {".", ","}
