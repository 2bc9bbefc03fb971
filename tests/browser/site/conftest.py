import os
import shutil

import pytest

from tools import browser


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return browser.built_site(tmp_path_factory.mktemp("www") / "a course")


@pytest.fixture(scope="session")
def site(built):
    with browser.serve(built) as address:
        yield address


@pytest.fixture
def needs_npm():
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Python in the page needs npm.")


@pytest.fixture
def visit(chromium, site):
    """Return a function that opens a page. No page may raise an error, or ask another host."""
    contexts, faults = [], []

    def open_page(name, before=None, **options):
        context = chromium.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        ours = (site, "blob:", "data:")
        context.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        page = context.new_page()
        if before:
            before(page)
        page.goto(site + name)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
