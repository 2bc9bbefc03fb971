import numpy as np
import pytest

from helpers.models import many_classes, softmax


@pytest.mark.parametrize("lam", [1e-6, 0.01, 30, 1e6])
@pytest.mark.parametrize(("m", "n", "classes"), [(600, 25, 12), (4000, 14, 6)])
def test_many_classes_reach_newtons_minimum(lam, m, n, classes):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(m, n))
    y = (x @ rng.normal(0, 0.4, (n, classes)) + rng.gumbel(size=(m, classes))).argmax(1)
    X, start = np.column_stack([np.ones(m), x]), np.zeros((n + 1, classes - 1))
    assert m * start.size**2 > many_classes.MAX_NEWTON
    exact = softmax.fit(X, y, lam, start)
    assert many_classes.fit(X, y, lam, start) == pytest.approx(exact, abs=3e-3)
    assert many_classes.fit(X, y, lam, 2 * exact) == pytest.approx(exact, abs=3e-3)
