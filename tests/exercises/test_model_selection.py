import numpy as np
import pytest

from helpers import Linear, check, cost


def choosing(on, report):
    def choose(*parts):
        models = {degree: Linear(degree).fit(*parts[0]) for degree in range(1, 11)}
        best = min(models, key=lambda degree: cost(models[degree], *parts[on]))
        return best, cost(models[best], *parts[report])

    return choose


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        ("choose_and_report", choosing(on=2, report=2), "picked on the test set"),
        ("choose_and_report", choosing(on=0, report=2), "picked on the training set"),
        ("choose_and_report", choosing(on=1, report=1), "flatters"),
        ("standardize", lambda t, v: (v - v.mean()) / v.std(), "saw validation rows"),
        (
            "standardize",
            lambda t, v: (v - np.r_[t, v].mean()) / np.r_[t, v].std(),
            "saw validation",
        ),
        ("standardize", lambda t, v: 1 / 0, "ZeroDivisionError"),
        ("standardize", 0.5, "without calling it"),
    ],
)
def test_the_mistake_is_named(name, attempt, words):
    outcome = check(name, attempt)
    assert outcome.status == "not yet"
    assert words in outcome.message
