"""Drive the course in real JupyterLab and Chromium, for tests, benchmarks and screenshots."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from ast import literal_eval
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from urllib.parse import quote
from uuid import uuid4

import nbformat
from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

HOW_TO_GET_ONE = (
    "No Chromium found. Install it (apt install chromium), or set CHROMIUM to its path."
)
LAPTOP: ViewportSize = {"width": 1280, "height": 720}
NOTEBOOK = "window.jupyterapp.shell.currentWidget"


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=quiet)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def course(folder: Path, command: list[str] | None = None) -> Iterator[str]:
    """Run `ml-course FOLDER` with fresh settings, and yield the address that it prints."""
    with TemporaryDirectory() as scratch:
        home, log = Path(scratch), Path(scratch, "log")
        (home / "labconfig").mkdir()
        (home / "labconfig/page_config.json").write_text('{"exposeAppInBrowser": true}')
        places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
        command = command or [sys.executable, "-m", "ml_course.cli", f"--port={free_port()}"]
        with log.open("w") as output:
            server = subprocess.Popen(
                [*command, str(folder), "--no-browser"],
                stdout=output,
                stderr=output,
                env=os.environ | dict.fromkeys(places, scratch),
            )
        try:
            deadline = time.monotonic() + 120
            while not (found := re.search(r"http://127\S+token=\w+", log.read_text("utf-8"))):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(log.read_text("utf-8"))
                time.sleep(0.1)
            yield found[0]
        finally:
            server.terminate()
            server.wait()


def built_site(folder: Path) -> Path:
    """Build the site in this folder, unless BUILT_SITE names a finished build."""
    if finished := os.environ.get("BUILT_SITE"):
        return Path(finished)
    command = [sys.executable, "-m", "tools.site", str(folder)]
    subprocess.run(command, cwd=Path(__file__).parents[1], check=True, stdout=subprocess.DEVNULL)
    return folder


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        """Say nothing."""

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed
            super().handle()


@contextmanager
def serve(folder: Path) -> Iterator[str]:
    """Serve a folder under a sub-path, with no compression, and yield its address."""
    handler = partial(_Files, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}/"
        finally:
            server.shutdown()


def write_notebook(path: Path, *cells: str) -> None:
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def new_tab(browser: Browser, address: str, name: str) -> Page:
    page = browser.new_page(viewport=LAPTOP)
    page.set_default_timeout(120_000)
    page.goto(re.sub(r"/lab[^?]*", f"/lab/workspaces/{uuid4().hex}/tree/{name}", address))
    return page


@contextmanager
def visit(browser: Browser, address: str, name: str) -> Iterator[Page]:
    """Open a notebook on a laptop's screen, and stop its kernel afterwards."""
    page = new_tab(browser, address, name)
    try:
        wait_until_idle(page)
        yield page
    finally:
        page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")
        page.close()


def wait_until_idle(page: Page) -> None:
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(
        f"{kernel}?.status === 'idle' && {kernel}.connectionStatus === 'connected'"
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def command(page: Page, name: str, **arguments: Any) -> None:
    """Carry out one of JupyterLab's commands, and wait for it."""
    script = (
        "async ([name, options]) => { await window.jupyterapp.commands.execute(name, options) }"
    )
    page.evaluate(script, [name, arguments])


def run_cell(page: Page, place: int, wait: bool = True) -> None:
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {place}")
    if wait:
        command(page, "notebook:run-cell")
    else:
        page.evaluate("void window.jupyterapp.commands.execute('notebook:run-cell')")


def place_of(lab: Locator) -> int:
    """Which cell of the notebook shows this lab?"""
    return lab.evaluate("lab => Number(lab.closest('.jp-Cell').dataset.windowedListIndex)")


def python(page: Page, expression: str = "None", first: str = "") -> Any:
    """In the notebook's kernel, run the code `first`, and return a plain expression's value."""
    script = f"""async ([code, asked]) => {{
        const kernel = {NOTEBOOK}.sessionContext.session.kernel;
        const request = {{code, store_history: false, user_expressions: {{asked}}}};
        const {{ content }} = await kernel.requestExecute(request).done;
        if (content.status !== 'ok') throw Error(content.evalue);
        return content.user_expressions.asked.data['text/plain'];
    }}"""
    return literal_eval(page.evaluate(script, [first, expression]))


def labs(page: Page) -> Iterator[Locator]:
    """Scroll to each live lab in turn. JupyterLab may not lay out what is off the screen."""
    places = page.evaluate(
        f"""{NOTEBOOK}.content.widgets.flatMap((cell, place) =>
        cell.model.outputs?.toJSON().some(out => out.metadata?.course) ? [place] : [])"""
    )
    for place in places:
        page.evaluate(f"{NOTEBOOK}.content.scrollToItem({place})")
        cell = page.locator(f'.jp-Cell[data-windowed-list-index="{place}"]')
        lab = cell.locator(".course-lab, .course-clinic").first
        if lab.evaluate("root => root.matches('.course-clinic')"):
            continue  # a game, with buttons in place of sliders
        settle(lab)
        lab.evaluate("lab => lab.scrollIntoView({block: 'center'})")
        yield lab


def controls(lab: Locator) -> list[Locator]:
    return lab.locator("[role=slider], select").all()


def settle(lab: Locator) -> str:
    """Wait until the chart matches the controls, and return its sentence."""
    lab.locator("[data-state=ready]").wait_for()
    return lab.locator(".course-sentence").inner_text()
