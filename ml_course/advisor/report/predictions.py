"""Predictions for a file of new rows, as a CSV file that is safe to open in a spreadsheet."""

import csv
from io import StringIO
from os import PathLike
from typing import Any

from sklearn.pipeline import Pipeline

from ml_course.advisor.read.amounts import is_number
from ml_course.spreadsheet import as_text


def predictions_as_csv(model: Pipeline, path: str | PathLike[str]) -> str:
    """Return each row as it was typed, then its prediction and the probability of each class."""
    schema = model["read"].schema
    cells = schema.cells(path)
    added = {f"predicted {schema.target}": model.predict(cells).ravel()}
    if hasattr(model, "predict_proba"):
        names = (f"probability of {name}" for name in model.classes_)
        added |= zip(names, model.predict_proba(cells).T, strict=True)
    commas = cells.options.decimal == "," and not cells.options.decimal_dots

    def written(value: Any) -> str:
        if isinstance(value, float):
            return f"{value:.15g}".replace(".", "," if commas else ".")
        text = str(value)
        safe = as_text(text)
        return text if safe == text or is_number(text) else safe

    header = list(cells.table)
    for name in added:
        while name in header:  # the file may hold earlier predictions
            name += " (new)"
        header.append(name)
    columns = [column.fillna("") for _, column in cells.table.items()]
    rows = zip(*columns, *(values.tolist() for values in added.values()), strict=True)
    by_line = dict(zip(cells.table.index, rows, strict=True))
    last = max(by_line)  # an empty row above it stays, so that the rows line up with the file's
    by_line |= {line: ("",) * len(header) for line in cells.empty if line < last}
    out = StringIO()
    csv.writer(out, delimiter=";" if commas else ",").writerows(
        map(written, row) for row in [header, *(by_line[line] for line in sorted(by_line))]
    )
    return out.getvalue()
