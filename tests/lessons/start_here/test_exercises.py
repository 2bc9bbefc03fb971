import numpy as np
import pytest

from helpers import check

MISTAKES = {
    "typical_error": {
        "take its square root": lambda p, y: np.mean((p - y) ** 2),
        "That is J": lambda p, y: np.mean((p - y) ** 2) / 2,
        "only halves": lambda p, y: np.mean((p - y) ** 2) ** 1 / 2,
        "a power is written": lambda p, y: (p - y) ^ 2,
        "p.maen()": lambda p, y: p.maen(),
        "root of J": lambda p, y: np.sqrt(np.mean((p - y) ** 2) / 2),
        "added up": lambda p, y: np.sqrt(np.sum((p - y) ** 2)),
        "above and below": lambda p, y: np.mean(p - y),
        "cancel out": lambda p, y: np.sqrt(np.mean(p - y) ** 2),
        "mean size": lambda p, y: np.sqrt((p - y) ** 2).mean(),
        "in thousands": lambda p, y: 1000 * np.sqrt(np.mean((p - y) ** 2)),
    },
    "share_removed": {
        "sign is wrong": lambda before, after: after / before - 1,
        "negative when it rises": lambda before, after: abs(before - after) / before,
        "share that is left": lambda before, after: after / before,
        "That is the drop": lambda before, after: before - after,
        "not by J after": lambda before, after: before / after - 1,
        "not a percentage": lambda before, after: 100 * (1 - after / before),
    },
}


@pytest.mark.parametrize(
    ("name", "words"), [(name, words) for name in MISTAKES for words in MISTAKES[name]]
)
def test_the_mistake_is_named(name, words):
    assert words in check(name, MISTAKES[name][words]).message
