"""How the tests are shared out among processes."""

import os
from pathlib import Path

import pytest

os.environ.setdefault("OMP_NUM_THREADS", "1")  # each process has a core to itself
SITE = Path(__file__).parent / "tests/browser/site"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A file stays in one process, as a notebook's cells must. So does the site, built once."""
    for item in items:
        group = SITE if item.path.is_relative_to(SITE) else item.path
        item.add_marker(pytest.mark.xdist_group(group.stem))
    items.sort(key=lambda item: not item.path.is_relative_to(SITE))  # the longest starts first
