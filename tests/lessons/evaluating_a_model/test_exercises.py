import numpy as np
import pytest

from helpers import check, split


def costing(half=0.5, penalty=0.0, skip=0):
    def reported(predicted, y, theta, lam):
        squares = half * np.sum((predicted - y) ** 2) + penalty * lam * np.sum(theta[skip:] ** 2)
        return squares / len(y)

    return reported


def mixed(values, seed=0):
    return np.random.default_rng(seed).permutation(values)


def cut(x, y, share=0.7):
    k = int(share * len(y))
    return (x[:k], y[:k]), (x[k:], y[k:])


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (costing(half=1), "the ½ is missing"),
        (costing(penalty=0.5), "the penalty was counted"),
        (costing(penalty=0.5, skip=1), "the penalty was counted"),
        (costing(half=1, penalty=0.5), "the ½ is missing, and the penalty was counted"),
        (costing(half=1, penalty=1), "both terms, and the penalty was counted"),
        (lambda p, y, *_: np.sum((p - y) ** 2) / 2, "not divided"),
        (lambda p, y, *_: np.mean((p - y) ** 2) / (2 * len(y)), "by m twice"),
        (lambda p, y, *_: np.mean((p - y) ** 2) ** 0.5, "typical miss"),
    ],
)
def test_a_wrong_cost_is_named(attempt, words):
    assert words in check("reported_cost", attempt).message


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (cut, "the rows were not shuffled"),
        (lambda x, y: cut(x[::-1], y[::-1]), "the rows were not shuffled"),
        (lambda x, y: [(mixed(a), mixed(b)) for a, b in cut(x, y)], "the rows were not shuffled"),
        (lambda x, y: cut(mixed(x), mixed(y, seed=1)), "shuffled apart"),
        (lambda x, y: cut(mixed(x), mixed(y), share=0.3), "should have 70%"),
        (lambda x, y: (cut(mixed(x), mixed(y))[0], (x, y)), "in both parts"),
        (lambda x, y: cut(mixed(x)[1:], mixed(y)[1:]), "exactly once"),
        (lambda x, y: (x[:7], x[7:], y[:7], y[7:]), "two pairs"),
        (lambda x, y: ((x[:7], x[7:]), (y[:7], y[7:])), "two pairs"),
    ],
)
def test_a_wrong_split_is_named(attempt, words):
    assert words in check("split_rows", attempt).message


@pytest.mark.parametrize(
    "attempt", [lambda x, y: cut(mixed(x), mixed(y)), lambda x, y: split(x, y, (0.7, 0.3))]
)
def test_any_fair_split_passes(attempt):
    assert check("split_rows", attempt).status == "right"
