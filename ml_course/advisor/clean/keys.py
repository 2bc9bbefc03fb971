"""Find a key that repeats, such as the patient in a table of visits."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

KEY_WORD = re.compile(r"(?i)^(p?id|uuid|guid)($|[\W_])|[\W_](id|uuid|guid)$|(?-i:[a-z](ID|Id)$)")
PERSON_WORD = re.compile(  # who is often measured more than once
    r"(?i)(patient|subj(ect)?|participant|respondent|person|individual|customer|client|user"
    r"|student|employee|animal)[\W_]?(id|no|nr|num|number|key|code|name)?\W?"
)
SERIAL = re.compile(r"([A-Za-z]+)[-_ #]?\d+")  # such as P-017
MANY = 30  # values; with no more than these and no telling name, a column is a category
SUSPECTS = 5  # columns that are compared with all others


class Key(NamedTuple):
    name: str
    may_be_quantity: bool


def find_key(table: pd.DataFrame, y: np.ndarray, classes: bool) -> Key | None:
    """Of several keys, take the one whose rows are most alike in y. One that is named wins."""
    sizes = {name: _count_values(column) for name, column in table.items()}
    named = [name for name in table if sizes[name] and _reads_as_key(table[name], sizes[name])]
    suspects = named or [name for name in table if sizes[name] > MANY]
    Y = pd.get_dummies(y).to_numpy(float) if classes and suspects else y[:, None]
    codes = {name: _codes(table[name]) for name in suspects}
    within = {name: _share_within(codes[name], Y) for name in suspects}
    for name in sorted(suspects, key=within.__getitem__)[:SUSPECTS]:
        if named:
            return Key(name, may_be_quantity=False)
        is_number, others = table[name].dtype.kind != "O", table.drop(columns=name)
        matters = within[name] < 0.9 and _is_arbitrary(codes[name], Y, is_number)
        if matters and (
            _is_panel(codes[name], others) or _has_fingerprints(codes[name], others, is_number)
        ):
            return Key(name, may_be_quantity=is_number)
    return None


def _count_values(column: pd.Series) -> int:
    """How many values does it have? 0 unless they are words or whole numbers, and repeat."""
    kind = column.dtype.kind
    if kind not in "Oiuf" or (kind == "f" and (column % 1 > 0).any()) or column.isna().mean() > 0.1:
        return 0
    count = column.nunique()
    return count if count <= 0.9 * column.count() else 0


def _reads_as_key(column: pd.Series, count: int) -> bool:
    name = str(column.name)
    if PERSON_WORD.fullmatch(name) or KEY_WORD.search(name):
        return count >= (5 if PERSON_WORD.fullmatch(name) else 10)
    if column.dtype.kind != "O" or count <= MANY:
        return False
    serials = map(SERIAL.fullmatch, column.dropna().unique()[:200])
    prefixes = {serial and serial[1] for serial in serials}
    return len(prefixes) == 1 and None not in prefixes


def _is_panel(codes: np.ndarray, others: pd.DataFrame) -> bool:
    """Does each group have one row for each week, say? By chance some weeks would come twice."""
    sizes = np.bincount(codes)
    for _, column in others.items():
        if column.nunique() <= 1.5 * np.median(sizes):
            own = _codes(column)
            by_chance = (sizes * (sizes - 1) / 2).sum() / (own.max() + 1)
            if by_chance > 15 and pd.Index(own * len(sizes) + codes).is_unique:
                return True
    return False


def _has_fingerprints(codes: np.ndarray, others: pd.DataFrame, is_number: bool) -> bool:
    """Do most other numbers hardly vary within a group? A model would know the group by them."""
    numbers = others.select_dtypes("number")
    numbers = numbers.loc[:, numbers.nunique() > 10]
    columns = numbers.fillna(numbers.median()).to_numpy(float).T[..., None]
    marks = sum(
        _share_within(codes, each) < 0.2 and _is_arbitrary(codes, each, is_number)
        for each in columns
    )
    return marks >= 2 and marks > len(columns) / 2


def _is_arbitrary(codes: np.ndarray, X: np.ndarray, is_number: bool) -> bool:
    """Patient 17 is no more like patient 18 than like any other. Ages 17 and 18 would be."""
    means = _means(codes, X)
    steps = (np.diff(means, axis=0) ** 2).mean(axis=0).sum()
    return not is_number or steps > means.var(axis=0).sum()  # at random it is twice the variance


def _share_within(codes: np.ndarray, X: np.ndarray) -> float:
    """The variance within the groups, as a share of the whole. Near 1, the groups say nothing."""
    within = ((X - _means(codes, X)[codes]) ** 2).sum() / (len(codes) - codes.max() - 1)
    return float(within / (X.var(axis=0, ddof=1).sum() or np.inf))


def _means(codes: np.ndarray, X: np.ndarray) -> np.ndarray:
    return np.transpose([np.bincount(codes, column) / np.bincount(codes) for column in X.T])


def _codes(column: pd.Series) -> np.ndarray:
    return pd.factorize(column, sort=True, use_na_sentinel=False)[0]
