import numpy as np
import pytest

from helpers.models import many_classes, softmax


@pytest.mark.parametrize("lam", [0.01, 30])
def test_many_classes_reach_newtons_minimum(lam):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(600, 25))
    y = (x @ rng.normal(0, 0.4, (25, 12)) + rng.gumbel(size=(600, 12))).argmax(1)
    X, start = np.column_stack([np.ones(600), x]), np.zeros((26, 11))
    assert start.size > many_classes.MAX_NEWTON
    quick, exact = (each.fit(X, y, lam, start) for each in (many_classes, softmax))
    assert quick == pytest.approx(exact, abs=3e-3)
