"""Keep the rows that can be learned from, and decide whether their target is a class."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ml_course.advisor.findings import Findings
from ml_course.advisor.read.columns import are_whole

MIN_ROWS = 4
MAX_CLASSES = 30
FEW_VALUES = 10  # so few whole numbers may well be the names of classes

# Spellings that a number gives back. 07 and 3.10 are none of them, so they stay text.
PLAIN_NUMBERS = {int: r"0|-?[1-9][0-9]{0,17}", float: r"-?(0|[1-9][0-9]{0,8})(\.[0-9]{0,5}[1-9])?"}


def usable_rows(
    table: pd.DataFrame, target: str, time: list[str], findings: Findings
) -> pd.DataFrame:
    for name in target, *time:
        if gaps := table[name].isna().sum():
            findings.add("missing", [name], gaps)
            table = table.dropna(subset=[name])
    if len(table) < MIN_ROWS:
        raise ValueError(f"{len(table)} usable rows are too few; the least is {MIN_ROWS}.")
    if table[target].nunique() < 2:
        raise ValueError(f"{target!r} has a single value or class, so there is nothing to predict.")
    return table


def is_classification(target: pd.Series, task: str | None, findings: Findings) -> bool:
    numeric = target.dtype.kind in "iuf"
    if task == "regression" and not numeric:
        raise ValueError(f"{target.name!r} does not hold numbers, so it cannot be a regression.")
    if task or not numeric:
        return task != "regression"
    found = np.unique(target)
    if 2 < len(found) <= min(FEW_VALUES, len(target) / 2) and are_whole(found):
        findings.add("task", [str(target.name)], ", ".join(f"{value:.15g}" for value in found))
    return len(found) == 2


def usable_classes(table: pd.DataFrame, target: str, findings: Findings) -> pd.DataFrame:
    counts = table[target].value_counts()
    if len(counts) > MAX_CLASSES:
        raise ValueError(f"{target!r} has {len(counts):,} classes; the limit is {MAX_CLASSES}.")
    if (counts > 1).sum() < 2:
        raise ValueError(f"{target!r} needs two classes with at least two rows each.")
    if lone := [str(name) for name in counts.index[counts == 1]]:
        findings.add("lone_class", [target], lone)
    counts = counts[counts > 1]
    if (share := counts.iloc[-1] / counts.sum()) < 0.3 / len(counts):
        findings.add("rare_class", [target], share, str(counts.index[-1]))
    return table[table[target].isin(counts.index)]


def labels(classes: pd.Series, given: pd.Series) -> np.ndarray:
    """Return the classes as they were given, for a model to predict: True, 7, 0.5 or "7%"."""
    codes, found = pd.factorize(classes)
    kind, from_file = infer_dtype(given.astype(object)), given.index.name == "line"
    if kind in ("string", "boolean"):  # each in its most frequent spelling
        usual = given[classes.index].astype(object).groupby(codes).agg(lambda each: each.mode()[0])
        if not from_file:
            return usual.to_numpy(bool if kind == "boolean" else object)[codes]
        words = [word.strip() for word in usual]
    else:
        words = [str(value).removesuffix(".0" * (classes.dtype.kind == "f")) for value in found]
    for number, spelling in PLAIN_NUMBERS.items():
        if all(re.fullmatch(spelling, word) for word in words):
            return np.array(list(map(number, words)))[codes]
    return np.array(words, dtype=object)[codes]
