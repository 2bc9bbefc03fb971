"""The exercises of lesson 08."""

from typing import Any

import numpy as np

from helpers.checking import exercise
from helpers.judging import Attempt, compare


@exercise
def fill_and_clip(attempt: Attempt, rng: np.random.Generator) -> None:
    def filled(train: np.ndarray, new: np.ndarray, middle: Any = np.nanmedian) -> np.ndarray:
        return np.where(np.isnan(new), middle(train), new)

    def clipped(train: np.ndarray, new: np.ndarray) -> np.ndarray:
        return new.clip(np.nanmin(train), np.nanmax(train))

    inputs = [(np.array([900, np.nan, 1200, 2400]), np.array([1000, np.nan, 15000, 90]))]
    for m in 6, 9:
        train = rng.permutation([*rng.lognormal(7, 0.3, m).round(), np.nan])
        new = [*rng.lognormal(7, 0.3, 3).round(), np.nan, np.nan, 5 * np.nanmax(train), 10]
        inputs.append((train, rng.permutation(new)))
    mistakes = {
        "That fills in the mean. Use the median.": (
            lambda train, new: clipped(train, filled(train, new, np.nanmean))
        ),
        "That is the median of the new values. Learn it from the training set.": (
            lambda train, new: clipped(train, filled(new, new))
        ),
        "The missing values are filled, but the far-out values are not clipped.": filled,
        "The missing values are still there. `np.median` of an array with `np.nan` in it is "
        "`np.nan`, and `== np.nan` is never true. Use `np.isnan`.": clipped,
        "Only the large values are clipped. Raise the small ones too.": (
            lambda train, new: filled(train, new).clip(max=np.nanmax(train))
        ),
    }
    compare(attempt, inputs, lambda train, new: clipped(train, filled(train, new)), mistakes)


@exercise
def share_seen(attempt: Attempt, rng: np.random.Generator) -> None:
    inputs = [(np.array([1, 1, 2, 5, 6]), np.array([1, 1, 1, 3])), (np.array([1]), np.array([2]))]
    inputs += [(rng.integers(0, 8, m), rng.integers(4, 12, m - 2)) for m in (7, 9, 12)]
    mistakes = {
        "That is the share of rows whose group is new. Count the others.": (
            lambda train, new: 1 - np.isin(new, train).mean()
        ),
        "That is a share of the groups. Count rows: a group can have several.": (
            lambda train, new: np.isin(np.unique(new), train).mean()
        ),
        "That is a share of the training rows. Ask it of the validation rows.": (
            lambda train, new: np.isin(train, new).mean()
        ),
        "That is the number of rows. Divide by all validation rows.": (
            lambda train, new: np.isin(new, train).sum()
        ),
        "That is a percentage. Return a share from 0 to 1.": (
            lambda train, new: 100 * np.isin(new, train).mean()
        ),
    }
    compare(attempt, inputs, lambda train, new: np.isin(new, train).mean(), mistakes)


@exercise
def split_forward(attempt: Attempt, rng: np.random.Generator) -> None:
    def cut(values: np.ndarray, training: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return values[training], values[~training]

    inputs = [(np.array([3, 1, 2, 1, 2]), np.array([150.0, 120, 180, 90, 200]), 2)]
    for first in 3, 4:
        days = rng.permutation(np.arange(1, 6).repeat(2))
        inputs += [(days, rng.normal(180, 40, len(days)).round(), first)]
    mistakes = {
        "The first day went to training. It belongs to validation.": (
            lambda days, prices, first: cut(prices, days <= first)
        ),
        "That trains on the future. Return the earlier prices first.": (
            lambda days, prices, first: cut(prices, days >= first)
        ),
        "That takes `first_day` as a position. Compare it with `days`.": (
            lambda days, prices, first: (prices[:first], prices[first:])
        ),
        "That cuts by position, but the rows are in no order.": (
            lambda days, prices, first: tuple(np.split(prices, [np.sum(days < first)]))
        ),
        "The first day is in neither part. It belongs to validation.": (
            lambda days, prices, first: (prices[days < first], prices[days > first])
        ),
        "The split is right, but those are the days. Return the prices.": (
            lambda days, prices, first: cut(days, days < first)
        ),
    }
    compare(attempt, inputs, lambda days, prices, first: cut(prices, days < first), mistakes)
