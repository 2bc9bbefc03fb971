"""Deal a problem's rows into folds."""

import warnings

import numpy as np
import pandas as pd
from sklearn import model_selection

from helpers.diagnostics.curves import orderings
from ml_course.advisor.clean.problem import Problem

LONG = 5000  # from this many rows on, five folds tell as much as twenty
LONG_WITH_CLASSES = 20_000  # rows × classes, since each class has coefficients of its own

type Fold = tuple[np.ndarray, np.ndarray]  # the positions of its training and its validation rows


def make_folds(problem: Problem, seed: int) -> list[Fold]:
    """Ten folds, dealt twice. A long table gets five, once; a table in time goes forward."""
    y, groups = problem.y, problem.groups
    if problem.time is not None:
        return _forward(problem.time, groups, seed)
    classes = len(pd.unique(y)) if problem.classes else 1
    count, repeats = (10, 2) if len(y) < min(LONG, LONG_WITH_CLASSES / classes) else (5, 1)
    units, inverse = np.unique(
        np.arange(len(y)) if groups is None else groups, return_index=True, return_inverse=True
    )[1:]
    kinds = np.unique(y, return_inverse=True)[1][units] if problem.classes else np.zeros(len(units))
    count = min(count, int(np.unique(kinds, return_counts=True)[1].max()))
    if count < 2:
        raise ValueError("There are too few groups or distinct rows to hold any out.")
    dealer = model_selection.RepeatedStratifiedKFold(
        n_splits=count, n_repeats=repeats, random_state=seed
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        held = [np.isin(inverse, chosen) for _, chosen in dealer.split(units, kinds)]
    return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in held]


def first_deal(folds: list[Fold]) -> list[Fold]:
    """Return the first folds, which together hold out each validated row once."""
    rows = len(pd.unique(np.concatenate([held for _, held in folds])))
    return folds[: np.searchsorted(np.cumsum([len(held) for _, held in folds]), rows) + 1]


def in_pairs(deal: list[Fold]) -> list[Fold]:
    """Join the folds two by two, so that half as many fits validate every row."""
    helds = [np.concatenate([held for _, held in deal[k : k + 2]]) for k in range(0, len(deal), 2)]
    return [(np.setdiff1d(np.concatenate(deal[0]), held), held) for held in helds]


def _forward(time: np.ndarray, groups: np.ndarray | None, seed: int) -> list[Fold]:
    """Cut time into six stretches. Validate on each but the first, fitted on all before it."""
    cuts = np.unique(np.quantile(time, np.arange(1, 6) / 6, method="higher").clip(1))
    sides = [np.ones((2, len(time)), dtype=bool)]
    if groups is not None and len(set(zip(groups, time, strict=True))) > groups.max() + 1:
        third = np.random.default_rng(seed).permutation(groups.max() + 1)[groups] % 3
        sides = [np.array([third != k, third == k]) for k in range(3)]  # and on other groups
    folds = [
        (
            np.flatnonzero(fit & (time < start)),
            np.flatnonzero(held & (time >= start) & (time < end)),
        )
        for start, end in zip(cuts, [*cuts[1:], np.inf], strict=True)
        for fit, held in sides
    ]
    folds = [(train, held) for train, held in folds if len(train) and len(held)]
    if not folds:
        raise ValueError("No later rows of other groups are left to validate on. Set time=False.")
    return folds


def subsample(folds: list[Fold], problem: Problem, share: float, seed: int) -> list[Fold]:
    """Keep a random share of each fold's training rows. A smaller share is part of a larger one."""
    smaller = []
    for train, held in folds:
        [order] = orderings(problem.y[train], 1, seed, stratify=problem.classes)
        smaller.append((train[order[: round(share * len(train))]], held))
    return smaller
