"""Key press to painted chart, in JupyterLab and Chromium"""

import random
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import jupytext
from nbformat.v4 import new_code_cell
from playwright.sync_api import Locator, Page

from benchmarks.timing import row
from ml_course.classroom.copying import lessons
from tools import browser

HERE = Path(__file__).parent
PEERS = ["bqplot", "ipympl", "interact"]
PAUSE = 0.3  # seconds between moves: a hand is no quicker
UNTIL_CALM = """async () => {
  const request = requestAnimationFrame;
  let asked = true;
  window.requestAnimationFrame = (draw) => ((asked = true), request(draw));
  for (let turn = 0; asked && turn < 60; turn++) {
    asked = false;
    await new Promise((done) => setTimeout(done, 500));
  }
  window.requestAnimationFrame = request;
}"""


def let_settle(page: Page) -> None:
    """JupyterLab polls for 1,000 frames after it opens a notebook, which delays any paint."""
    page.wait_for_timeout(1000)
    page.evaluate(UNTIL_CALM)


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


def against_peers(page: Page, first: int, where: str) -> dict[str, float]:
    """Time the first chart of lesson 02 in each library, in turns. Return bqplot's medians."""
    times: dict[str, list[float]] = {name: [] for name in ["ours", *PEERS]}
    bqplot = {}
    for _ in range(2):
        for place, name in enumerate(times, start=first):
            browser.run_cell(page, place)
            output = page.locator(f'[data-windowed-list-index="{place}"] .jp-Cell-outputArea')
            output.scroll_into_view_if_needed()
            let_settle(page)
            watch(output)
            handle = output.locator("[role=slider]")
            times[name] += press(page, handle, ["ArrowRight"] * 6 + ["ArrowLeft"] * 6, quiet=0.5)
            if name == "bqplot":
                bqplot["jump"] = median(press(page, handle, ["End", "Home"] * 3))
                drags = [(drag(page, handle), press(page, handle, ["Home"]))[0] for _ in range(5)]
                bqplot["drag"] = median(lag for each in drags for lag in each)
            browser.command(page, "notebook:clear-cell-output")
    for name in PEERS:
        row(f"lab 02.1 {where}, a step", median(times["ours"]), median(times[name]), name)
    return bqplot | dict.fromkeys(["step", "first move"], median(times["bqplot"]))


def every_slider(page: Page) -> list[dict[str, list[float]]]:
    browser.command(page, "notebook:run-all-cells")
    results = []
    for lab in browser.labs(page):
        moves: dict[str, list[float]] = {"step": [], "jump": [], "drag": [], "first move": []}
        watch(lab)
        let_settle(page)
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
        lesson_02 = jupytext.read(lessons()[2]).cells
        for where, above in ("alone", []), ("under its lesson", lesson_02):  # a long page costs too
            notebook = jupytext.read(lessons()[2])
            notebook.cells = [*above, *map(new_code_cell, cells)]
            jupytext.write(notebook, Path(folder, "peers.ipynb"))
            with browser.visit(chromium, address, "peers.ipynb") as page:
                browser.run_cell(page, len(above))
                browser.command(page, "notebook:run-all-above")
                bqplot = against_peers(page, len(above) + 1, where)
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
        row(f"median of {len(lags)} labs, {move}", median(lags.values()), bqplot[move], note)
