import numpy as np
import pytest


@pytest.fixture
def normal():
    """Each call draws new standard normal numbers."""
    rng = np.random.default_rng(0)
    return lambda *shape: rng.normal(size=shape or 300)
