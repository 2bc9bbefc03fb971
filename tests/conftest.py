import pytest
from hypothesis import settings

from helpers import load_houses

settings.register_profile("course", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("course")


@pytest.fixture(scope="session")
def houses():
    return load_houses()
