import numpy as np
import pytest

from helpers import check


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        ("share_seen", lambda t, v: 1 - np.isin(v, t).mean(), "group is new"),
        ("share_seen", lambda t, v: len(set(t) & set(v)) / len(set(v)), "share of the groups"),
        ("share_seen", lambda t, v: np.isin(t, v).mean(), "share of the training rows"),
        ("share_seen", lambda t, v: np.isin(v, t).sum(), "number of rows"),
        ("share_seen", lambda t, v: 100 * np.isin(v, t).mean(), "percentage"),
        ("split_forward", lambda d, p, f: (p[d <= f], p[d > f]), "went to training"),
        ("split_forward", lambda d, p, f: (p[d >= f], p[d < f]), "trains on the future"),
        ("split_forward", lambda d, p, f: (p[:f], p[f:]), "as a position"),
        ("split_forward", lambda d, p, f: np.split(p, [sum(d < f)]), "in no order"),
        ("split_forward", lambda d, p, f: (p[d < f], p[d > f]), "neither part"),
        ("split_forward", lambda d, p, f: (d[d < f], d[d >= f]), "those are the days"),
        ("split_forward", lambda d, p, f: p[d < f], "two arrays"),
    ],
)
def test_the_mistake_is_named(name, attempt, words):
    outcome = check(name, attempt)
    assert outcome.status == "not yet"
    assert words in outcome.message
