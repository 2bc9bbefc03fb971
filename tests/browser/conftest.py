import os
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tools import browser

expect.set_options(timeout=60_000)
CLOSE = """async () => { // Returns whether the tab is as good as new.
    await jupyterapp.serviceManager.sessions.shutdownAll();
    for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose();
    await new Promise(requestAnimationFrame);
    const left = document.querySelector(".jp-Dialog, .jp-Notebook, :fullscreen");
    return jupyterapp.name === "JupyterLab" && !left;
}"""


@pytest.fixture(scope="package")
def chromium():
    if not browser.find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(browser.HOW_TO_GET_ONE)
    with browser.chromium() as running:
        yield running


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("browser") / "mon cours à moi"


@pytest.fixture(scope="package")
def address(chromium, folder):
    with browser.course(folder) as address:
        yield address


@pytest.fixture(scope="package")
def spare_tabs():
    """To load JupyterLab takes longer than most tests do, so a tab serves one after another."""
    return []


@pytest.fixture
def open_notebook(chromium, address, spare_tabs):
    """Return a function that opens a notebook, as the only one in its tab."""
    used = []

    def open_one(name):
        if spare_tabs:
            used.append(page := spare_tabs.pop())
            browser.command(page, "docmanager:open", path=name)
            page.evaluate(f"{browser.NOTEBOOK}.context.ready")
        else:
            used.append(page := browser.new_tab(chromium, address, name))
        browser.wait_until_idle(page)
        return page

    yield open_one
    for page in used:
        if page.evaluate(CLOSE):
            page.set_viewport_size(browser.LAPTOP)
            page.mouse.move(0, 0)
            spare_tabs.append(page)
        else:
            page.close()


@pytest.fixture
def notebook(open_notebook, folder):
    """Return a function that opens a new notebook of the given cells, and runs them."""

    def run(*cells):
        name = f"{uuid4().hex}.ipynb"
        browser.write_notebook(folder / name, *cells)
        page = open_notebook(name)
        browser.command(page, "notebook:run-all-cells")
        return page

    return run
