"""The exercises of lesson 08."""

import numpy as np

from helpers.checking import Attempt, Mistake, compare, exercise, same


@exercise
def share_seen(attempt: Attempt, rng: np.random.Generator) -> None:
    shares: list[float] = []
    while len(np.unique(np.round(shares, 4))) < 4:  # draw until each mistake has its own answer
        train, validation = rng.integers(0, 20, 30), rng.integers(8, 26, 23)
        right = np.isin(validation, train).mean()
        groups = np.isin(np.unique(validation), train).mean()
        shares = [right, 1 - right, groups, np.isin(train, validation).mean()]
    mistakes = {
        "That is the share of rows whose group is new. Count the others.": shares[1],
        "That is a share of the groups. Count rows: a group can have several.": shares[2],
        "That is a share of the training rows. Ask it of the validation rows.": shares[3],
        "That is the number of rows. Divide by all validation rows.": right * len(validation),
        "That is a percentage. Return a share from 0 to 1.": 100 * right,
    }
    hint = "Return one number. `np.isin(a, b)` tells for each value of a whether b holds it."
    compare(attempt(train, validation), right, mistakes, hint)


@exercise
def split_forward(attempt: Attempt, rng: np.random.Generator) -> None:
    days = rng.permutation(np.arange(1, 13).repeat(rng.integers(2, 5, 12)))
    prices, first = rng.normal(180, 40, len(days)).round(1), int(rng.integers(7, 11))
    earlier, places = days < first, np.arange(len(days))
    answer = attempt(days, prices, first)

    def cut_by(training: np.ndarray, rest: np.ndarray, values: np.ndarray = prices) -> bool:
        pair = isinstance(answer, tuple | list) and len(answer) == 2
        return pair and same(answer[0], values[training]) and same(answer[1], values[rest])

    if cut_by(earlier, ~earlier):
        return
    mistakes = {
        "The first day went to training. It belongs to validation.": days <= first,
        "That trains on the future. Return the earlier prices first.": ~earlier,
        "That takes `first_day` as a position. Compare it with `days`.": places < first,
        "That cuts by position, but the rows are in no order.": places < earlier.sum(),
    }
    for message, training in mistakes.items():
        if cut_by(training, ~training):
            raise Mistake(message)
    if cut_by(earlier, days > first):
        raise Mistake("The first day is in neither part. It belongs to validation.")
    if cut_by(earlier, ~earlier, days):
        raise Mistake("The split is right, but those are the days. Return the prices.")
    raise Mistake(
        "Return two arrays, without sorting: the prices where `days < first_day`, then the others."
    )
