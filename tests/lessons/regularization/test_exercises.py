import numpy as np
import pytest

from helpers import Linear, check, validation_curve


def costs(combine, first=1):
    def two_costs(predicted, y, theta, lam):
        penalty = lam / (2 * len(y)) * np.sum(theta[first:] ** 2)
        return combine(np.mean((predicted - y) ** 2) / 2, penalty, len(y))

    return two_costs


def searching(doublings, pick):
    def search(train, validation, lams):
        lams = lams + [lams[-1] * 2**k for k in range(1, doublings + 1)]
        return pick(validation_curve(Linear(2), train, validation, lam=lams))

    return search


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        ("two_costs", costs(lambda j, p, m: (j + p, j + p)), "the penalty was counted"),
        ("two_costs", costs(lambda j, p, m: (j + p, j + p), first=0), "the penalty was counted"),
        ("two_costs", costs(lambda j, p, m: (j + p, j), first=0), "intercept was penalized"),
        ("two_costs", costs(lambda j, p, m: (j, j)), "penalty is missing"),
        ("two_costs", costs(lambda j, p, m: (p, j)), "penalty alone"),
        ("two_costs", costs(lambda j, p, m: (j + p * m**2, j)), "multiplies by m"),
        ("two_costs", costs(lambda j, p, m: (j, j + p)), "swapped"),
        ("two_costs", costs(lambda j, p, m: (j + p * m, j)), "not divided by m"),
        ("two_costs", costs(lambda j, p, m: (j + 2 * p, j)), "missing from the penalty"),
        ("two_costs", costs(lambda j, p, m: (2 * j + p, 2 * j)), "missing from J"),
        ("two_costs", costs(lambda j, p, m: (2 * j + 2 * p, 2 * j)), "missing from both"),
        ("search_lambda", searching(0, lambda curve: curve.best), "end of the list"),
        ("search_lambda", searching(1, lambda curve: curve.best), "only once"),
        ("search_lambda", searching(11, lambda c: c.values[c.train.argmin()]), "by training J"),
        ("search_lambda", searching(11, lambda curve: 2 * curve.best), "last λ tried"),
        ("search_lambda", searching(11, lambda curve: curve.validation.min()), "Return its λ"),
    ],
)
def test_the_mistake_is_named(name, attempt, words):
    outcome = check(name, attempt)
    assert outcome.status == "not yet"
    assert words in outcome.message
