"""Choose the columns to predict from: not constants, ids, free text or leaks."""

import pandas as pd

from ml_course.advisor.clean import traps
from ml_course.advisor.clean.leaks import find_leaks
from ml_course.advisor.findings import Findings


def usable_columns(
    features: pd.DataFrame, y: pd.Series, classes: bool, keep: list[str], findings: Findings
) -> tuple[list[str], list[str]]:
    """Return the columns to predict from, and those of them that describe a row."""
    features = features.loc[:, features.nunique(dropna=False) > 1]
    once = ~pd.concat([features, y], axis=1).duplicated()
    labels = {name: traps.names_rows(column[once]) for name, column in features.items()}
    if len(labels) == 1 and len(features.select_dtypes("number").columns) == 1:
        labels = dict.fromkeys(labels)  # the only column is meant as a feature, even 1, 2, 3
    left_out = {name: kind for name, kind in labels.items() if kind and name not in keep}
    for kind in "id", "text":
        if names := [name for name in left_out if left_out[name] == kind]:
            findings.add(kind, names)
    for leak in find_leaks(features[once].drop(columns=list(left_out)), y[once], classes):
        names = [name for name in leak if name not in keep]
        left_out |= dict.fromkeys(names, "leak")
        findings.add("leak" if names else "kept", names or leak, y.name)
    used = [name for name in features if name not in left_out]
    if not used:
        causes = "".join(f" {name!r} was left out ({kind})." for name, kind in left_out.items())
        raise ValueError(f"No column that varies is left to predict from.{causes} See `keep`.")
    return used, [name for name in used if not labels[name]] or used
