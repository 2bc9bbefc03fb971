import numpy as np
import pytest

from helpers import Logistic, cost, validation_curve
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


def test_a_curve_over_many_classes_has_the_errors_of_single_fits():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(1200, 25))
    y = (x @ rng.normal(0, 0.4, (25, 12)) + rng.gumbel(size=(1200, 12))).argmax(1)
    train, validation, lams = (x[:600], y[:600]), (x[600:], y[600:]), [0.001, 0.1, 1, 100]
    single = [cost(Logistic(1, lam).fit(*train), *validation) for lam in lams]
    curve = validation_curve(Logistic(), train, validation, lam=lams)
    assert curve.validation == pytest.approx(single, rel=1e-3)
