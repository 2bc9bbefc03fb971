import numpy as np
import pytest

from helpers import Linear, check, cost


def choosing(on, report, stop=11, scored=lambda models, best, parts: models[best]):
    def choose(*parts):
        models = {degree: Linear(degree).fit(*parts[0]) for degree in range(1, stop)}
        best = min(models, key=lambda degree: cost(models[degree], *parts[on]))
        return best, cost(scored(models, best, parts), *parts[report])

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
        ("choose_and_report", choosing(1, 2, stop=10), "stops at 9"),
        ("choose_and_report", choosing(1, 2, scored=lambda m, b, p: m[10]), "last model"),
        ("choose_and_report", choosing(1, 2, scored=lambda m, b, p: m[b].fit(*p[2])), "refitted"),
        ("choose_and_report", lambda *parts: choosing(1, 2)(*parts)[0], "only the degree"),
        ("standardize", lambda t, v: v - t.mean() / t.std(), "brackets"),
        ("standardize", lambda t, v: (v - t.mean()) / t.var(), "by the variance"),
        ("standardize", lambda t, v: 1 / 0, "ZeroDivisionError"),
        ("standardize", 0.5, "without calling it"),
    ],
)
def test_the_mistake_is_named(name, attempt, words):
    outcome = check(name, attempt)
    assert outcome.status == "not yet"
    assert words in outcome.message
