"""The exercises of lesson 06."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from helpers.checking import exercise
from helpers.judging import Attempt, compare


def _sigmoid(z: np.ndarray) -> np.ndarray:
    return 0.5 + np.tanh(z / 2) / 2


@exercise
def forward_pass(attempt: Attempt, rng: np.random.Generator) -> None:
    def forward(X: Any, layers: Any, hidden: Any = np.tanh, output: Any = _sigmoid) -> np.ndarray:
        (W, b), *later = layers
        return forward(hidden(X @ W + b), later, hidden, output) if later else output(X @ W + b)

    inputs = []
    for m, sizes in (2, [2, 2, 1]), (3, [2, 1]), (2, [1, 3, 2, 1]), (4, [3, 2, 2, 2, 1]):
        layers = [
            (rng.normal(size=shape).round(1), rng.normal(size=shape[1]).round(1))
            for shape in pairwise(sizes)
        ]
        inputs += [(rng.normal(size=(m, sizes[0])).round(1), layers)]
    mistakes = {
        "The hidden layers have no activation function. Apply `np.tanh` in each.": (
            partial(forward, hidden=np.positive)
        ),
        "The hidden layers use the sigmoid. Ours use `np.tanh`.": partial(forward, hidden=_sigmoid),
        "The last layer uses tanh, which gives no probability. Use the sigmoid there.": (
            partial(forward, output=np.tanh)
        ),
        "The last layer uses tanh and then the sigmoid. Use the sigmoid alone there.": (
            partial(forward, output=lambda z: _sigmoid(np.tanh(z)))
        ),
        "The sigmoid is missing from the last layer.": partial(forward, output=np.positive),
        "Those are the probabilities of class 0. Look at the minus sign in your sigmoid.": (
            lambda X, layers: 1 - forward(X, layers)
        ),
        "The intercepts b were not added.": (
            lambda X, layers: forward(X, [(W, 0) for W, _ in layers])
        ),
    }
    compare(attempt, inputs, forward, mistakes)


@exercise
def stop_early(attempt: Attempt, rng: np.random.Generator) -> None:
    def kept(errors: list[float], patience: int, ties_win: bool = False) -> int:
        """The first step that is the lowest so far, and that the next few steps do not beat."""
        beats = np.less_equal if ties_win else np.less
        lows = [k for k, j in enumerate(errors) if beats(j, errors[:k]).all()]
        return next((k for k, later in pairwise(lows) if later - k > patience), lows[-1])

    def never_reset(errors: list[float], patience: int) -> int:
        failures = np.cumsum(np.diff(np.minimum.accumulate(errors)) == 0)
        return int(np.argmin(errors[: 1 + np.sum(failures < patience)]))

    inputs = [([5, 3, 4, 4, 1], 2), ([5, 3, 4, 4, 1], 3), ([3, 2, 2, 4], 2), ([1, 2, 3], 1)]
    inputs += [([4, 3, 2, 1], 1), ([7], 1), ([5, 3, 3, 3, 1], 2), ([2, 3, 4], 5), ([2, 3, 1], 1)]
    inputs += [([9, 10, 8, 9, 7, 9, 8, 1], 2), ([6, 9, 8, 7, 1], 3)]
    inputs += [(rng.integers(1, 20, 10).tolist(), patience) for patience in (2, 3, 4)]
    mistakes = {
        "A step that only equals the lowest error does not beat it. Use < and not <=.": (
            partial(kept, ties_win=True)
        ),
        "That is the lowest error of all. Stop as soon as the patience has run out.": (
            lambda errors, patience: np.argmin(errors)
        ),
        "That stops one step too late. Stop once exactly `patience` steps in a row have failed.": (
            lambda errors, patience: kept(errors, patience + 1)
        ),
        "That stops at the first failure. Wait until `patience` steps in a row have failed.": (
            lambda errors, patience: kept(errors, 1)
        ),
        "That counts all the failures so far. Start again from 0 after each new lowest error.": (
            never_reset
        ),
        "That is one too high. Count positions from 0.": lambda *given: kept(*given) + 1,
        "That is the error itself. Return its position.": (
            lambda errors, patience: errors[kept(errors, patience)]
        ),
    }
    compare(attempt, inputs, kept, mistakes)
