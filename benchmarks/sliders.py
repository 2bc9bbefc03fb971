"""Key press to painted chart, in JupyterLab and Chromium"""

import random
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import jupytext
from playwright.sync_api import Locator, Page

from benchmarks.timing import row
from helpers.classroom.copying import lessons
from tools import browser

HERE = Path(__file__).parent
PEERS = ["bqplot", "ipympl", "interact"]
PAUSE = 0.3  # seconds between moves: a hand is no quicker


def watch(chart: Locator) -> None:
    chart.evaluate((HERE / "stopwatch.js").read_text(encoding="utf-8"))


def lag(page: Page, quiet: float = PAUSE) -> float | None:
    """Seconds from the last input to the last paint. None if the move changed nothing."""
    milliseconds = page.evaluate(
        "quiet => stopwatch.read(quiet)", 1000 * quiet + random.uniform(0, 17)
    )
    return None if milliseconds is None else milliseconds / 1000


def press(page: Page, handle: Locator, keys: list[str], quiet: float = PAUSE) -> list[float]:
    handle.focus()
    lags = []
    for key in keys:
        page.keyboard.press(key)
        lags.append(lag(page, quiet))
    return [each for each in lags if each is not None]


def drag(page: Page, handle: Locator) -> list[float]:
    """Sweep from the low end to the high end in ten moves."""
    track = handle.evaluate("h => h.closest('.noUi-base').getBoundingClientRect().toJSON()")
    handle.hover()
    page.mouse.down()
    page.mouse.move(track["right"], track["top"], steps=10)
    late = lag(page)
    page.mouse.up()
    return [] if late is None else [late]


def against_peers(page: Page) -> float:
    """Time the first chart of lesson 02 in each library, in turns. Return bqplot's median."""
    times: dict[str, list[float]] = {name: [] for name in ["ours", *PEERS]}
    for _ in range(2):
        for place, name in enumerate(times, start=1):
            browser.run_cell(page, place)
            output = page.locator(
                f'.jp-Cell[data-windowed-list-index="{place}"] .jp-Cell-outputArea'
            )
            output.scroll_into_view_if_needed()
            page.wait_for_timeout(2500)
            watch(output)
            keys = ["ArrowRight"] * 9 + ["ArrowLeft"] * 9
            times[name] += press(page, output.locator("[role=slider]"), keys, quiet=0.5)
            browser.command(page, "notebook:clear-cell-output")
    for name in PEERS:
        row("lesson 02, first lab, a step", median(times["ours"]), median(times[name]), name)
    return median(times["bqplot"])


def every_slider(page: Page) -> list[dict[str, list[float]]]:
    browser.command(page, "notebook:run-all-cells")
    results = []
    for lab in browser.labs(page):
        moves: dict[str, list[float]] = {"step": [], "jump": [], "drag": [], "first move": []}
        watch(lab)
        page.wait_for_timeout(1000)
        trains = page.evaluate("lab => !!lab.querySelector('[data-slow]')", lab.element_handle())
        handles = lab.locator("[role=slider]").all()
        for handle in handles:
            start = float(handle.get_attribute("aria-valuenow") or 0)
            if trains:  # a network is timed once it is trained
                press(page, handle, ["Home", *["ArrowRight"] * 12], quiet=0.05)
            elif handle is not handles[0]:
                moves["first move"] += press(page, handle, ["ArrowLeft" if start else "ArrowRight"])
            moves["jump"] += press(page, handle, ["Home", "End", "Home"])
            moves["step"] += press(
                page, handle, ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"]
            )
            moves["drag"] += drag(page, handle)
        results.append(moves)
    return results


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        browser.course(Path(folder)) as address,
        browser.chromium() as chromium,
    ):
        cells = [cell.source for cell in jupytext.read(HERE / "peer_charts.py").cells]
        browser.write_notebook(Path(folder, "peers.ipynb"), *cells)
        with browser.visit(chromium, address, "peers.ipynb") as page:
            browser.run_cell(page, 0)
            bqplot = against_peers(page)
        labs: dict[str, dict[str, list[float]]] = {}
        for lesson in lessons():
            with browser.visit(chromium, address, lesson.name) as page:
                labs |= {
                    f"{lesson.name[:2]}.{k}": each for k, each in enumerate(every_slider(page), 1)
                }
    for move in "step", "jump", "drag", "first move":
        lags = {name: median(moves[move]) for name, moves in labs.items() if moves[move]}
        worst = max(lags, key=lags.__getitem__)
        note = f"bqplot; slowest is lab {worst}, {1000 * lags[worst]:.0f} ms"
        row(f"median of {len(lags)} labs, {move}", median(lags.values()), bqplot, note)
