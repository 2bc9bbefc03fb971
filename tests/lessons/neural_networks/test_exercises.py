from itertools import pairwise

import numpy as np
import pytest

from helpers import check


def counting(layer):
    return lambda sizes: sum(layer(*pair) for pair in pairwise(sizes))


count = counting(lambda before, after: (before + 1) * after)


def stopping(answer=lambda errors, best, step: best, reset=True):
    def stop(errors, patience):
        best = failed = 0
        for step in range(1, len(errors)):
            if errors[step] < errors[best]:
                best, failed = step, 0 if reset else failed
            elif (failed := failed + 1) == patience:
                break
        return answer(errors, best, step)

    return stop


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        ("count_parameters", counting(lambda a, b: a * b), "weights alone"),
        ("count_parameters", counting(lambda a, b: a * b + 1), "one intercept for each layer"),
        ("count_parameters", counting(lambda a, b: a * (b + 1)), "by a layer's inputs"),
        ("count_parameters", lambda sizes: count(sizes) + sizes[0], "features were given"),
        ("count_parameters", lambda sizes: count(sizes[:-1]), "last layer is missing"),
        ("count_parameters", lambda sizes: 17, "however many"),
        ("stop_early", lambda errors, patience: stopping()(errors, 1), "too soon"),
        ("stop_early", lambda errors, patience: stopping()(errors, patience - 1), "too soon"),
        ("stop_early", lambda errors, patience: stopping()(errors, patience + 1), "one step later"),
        ("stop_early", stopping(reset=False), "start again"),
        ("stop_early", stopping(lambda errors, best, step: step), "where training stops"),
        ("stop_early", lambda errors, patience: np.argmin(errors), "lowest J of all"),
        ("stop_early", stopping(lambda errors, best, step: best + 1), "from 0"),
        ("stop_early", stopping(lambda errors, best, step: errors[best]), "the J itself"),
    ],
)
def test_the_mistake_is_named(name, attempt, words):
    outcome = check(name, attempt)
    assert outcome.status == "not yet"
    assert words in outcome.message
