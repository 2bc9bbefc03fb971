import numpy as np
import pytest

from helpers import check


def advising(rank, hold):
    def advise(gains, cautious, worth):
        both = {"gains": gains, "cautious": cautious}
        best = max(gains, key=both[rank].get)
        return best if hold is None or both[hold][best] > worth else "nothing"

    return advise


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        ("worst_rows", lambda p, y, k: np.argsort(p - y)[:k], "priced too low"),
        ("worst_rows", lambda p, y, k: np.argsort(y - p)[:k], "priced too high"),
        ("worst_rows", lambda p, y, k: np.argsort(abs(y - p))[:k], "best rows"),
        ("worst_rows", lambda p, y, k: np.argsort(abs(y - p))[-k:], "worst first"),
        ("worst_rows", lambda p, y, k: np.sort(abs(y - p))[::-1][:k], "their positions"),
        ("give_advice", lambda gains, cautious, worth: max(cautious), "compares its names"),
        ("give_advice", lambda g, c, w: max(c, key=c.get) if max(c.values()) > w else None, "some"),
        ("give_advice", advising("gains", "gains"), "Rank by the cautious"),
        ("give_advice", advising("cautious", None), "not above `worth`"),
        ("give_advice", advising("cautious", "gains"), "not the plain gain"),
        ("give_advice", lambda gains, cautious, worth: min(cautious, key=cautious.get), "lowest"),
    ],
)
def test_the_mistake_is_named(name, attempt, words):
    outcome = check(name, attempt)
    assert outcome.status == "not yet"
    assert words in outcome.message
