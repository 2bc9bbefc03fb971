"""The web site in Chromium, from a server that compresses nothing"""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.sliders import let_settle, press, watch
from benchmarks.timing import row
from tools import browser
from tools.build import LESSONS

LINES = {"local": None, "10 Mbit/s": {"latency": 20, "downloadThroughput": 10e6 / 8}}
TURNS = 5
MOVE_AT_ONCE = """
window.live = new Promise((done, fail) => {
  setTimeout(fail, 20_000);
  let first;
  new MutationObserver(() => {
    const lab = document.querySelector(".course-lab:has([data-state=ready])");
    const sentence = lab?.querySelector(".course-sentence").textContent;
    if (!lab || sentence === first) return;
    if (first) return requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    first = sentence;
    const slider = lab.querySelector("input, select");
    slider.value = slider.value === "0" ? 1 : 0;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }).observe(document, { subtree: true, childList: true, attributes: true });
});"""
START_PYTHON = """async ([runtime, numpy]) => {
  const start = performance.now();
  const wheel = fetch(numpy).then((reply) => reply.arrayBuffer());
  const [{ loadPyodide }, module] = await Promise.all(
    [import(`${runtime}/pyodide.js`), import(`${runtime}/pyodide.asm.js`)]);
  const pyodide = await loadPyodide({ indexURL: runtime, createPyodideModule: module.default });
  pyodide.unpackArchive(await wheel, "wheel");
  pyodide.runPython("import numpy");
  return performance.now() - start;
}"""
CHECK = """root => new Promise((done) => {
  const outcome = root.querySelector(".course-outcome");
  const watcher = new MutationObserver(() => outcome.querySelector("b") && done());
  watcher.observe(outcome, { childList: true });
  root.querySelector("button").click();
})"""
KILOBYTES = "performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0) / 1000"
STEPS = ["ArrowRight"] * 6 + ["ArrowLeft"] * 6


@contextmanager
def cold(chromium: Browser, line: dict | None = None) -> Iterator[Page]:
    """A new tab with an empty cache."""
    with chromium.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        if line:
            conditions = line | {"offline": False, "uploadThroughput": -1}
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", conditions)
        page.wait_for_timeout(1000)  # Chromium is still busy with opening the tab
        yield page


def opening(chromium: Browser, site: str, folder: Path) -> None:
    """Open each page at its first lab. Python starts once in each turn, on an empty page."""
    python = [next(folder.glob(f"python/{each}*")).name for each in ("pyodide", "numpy")]
    names = ["index", *(lesson.stem for lesson in LESSONS)]
    for label, line in LINES.items():
        times, notes = defaultdict(list), dict[str, str]()
        for _ in range(TURNS):
            with cold(chromium, line) as page:
                page.goto(f"{site}python/")
                given = [f"{site}python/{name}" for name in python]
                times["peer"].append(page.evaluate(START_PYTHON, given) / 1000)
            for name in names:
                with cold(chromium, line) as page:
                    page.add_init_script(MOVE_AT_ONCE)
                    page.goto(f"{site}{name}.html#lab-1", wait_until="commit")
                    times[name].append(page.evaluate("live") / 1000)
                    notes[name] = "" if line else notes.get(name) or weigh(page)
        for name in names:
            ours, peer = median(times[name]), median(times["peer"])
            row(f"{name.partition('_')[0]} live, {label}", ours, peer, notes[name])


def weigh(page: Page) -> str:
    page.wait_for_load_state("networkidle")
    opened = page.evaluate(KILOBYTES)
    for figure in page.locator(".course-lab, .course-picture:visible, .course-plot").all():
        figure.scroll_into_view_if_needed()
        page.wait_for_timeout(500)
    return f"{opened:,.0f} KB opened; {page.evaluate(KILOBYTES):,.0f} KB in all"


def moving(chromium: Browser, site: str) -> None:
    with TemporaryDirectory() as folder, browser.course(Path(folder)) as address:
        for lesson in LESSONS[2::2]:
            with browser.visit(chromium, address, f"{lesson.stem}.ipynb") as page:
                browser.command(page, "notebook:run-all-cells")
                lab = next(browser.labs(page))
                let_settle(page)
                watch(lab)
                peer = press(page, lab.locator("[role=slider]").first, STEPS)
            with cold(chromium) as page:
                page.goto(f"{site}{lesson.stem}.html#lab-1", wait_until="networkidle")
                watch(page.locator("#lab-1"))
                ours = press(page, page.locator("#lab-1 input").first, STEPS)
            row(f"lab {lesson.stem[:2]}.1, a step", median(ours), median(peer), "the notebook")


def checking(chromium: Browser, site: str) -> None:
    """Check the solution that stands under each exercise."""
    firsts, seconds = [], []
    for lesson in LESSONS:
        with cold(chromium) as page:
            page.goto(f"{site}{lesson.stem}.html")
            times: list[float] = []
            for root in page.locator(".course-exercise").all():
                solution = root.locator("~ details pre").first.text_content() or ""
                root.locator("textarea").fill(solution)
                for _ in range(1 + (not times)):
                    start = time.perf_counter()
                    root.evaluate(CHECK)
                    times.append(time.perf_counter() - start)
        firsts.append(times[0])
        seconds += times[1:]
    note = (
        f"the first check, with Python's start; the slowest later one {1000 * max(seconds):.0f} ms"
    )
    row("a later check", median(seconds), median(firsts), note)


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = browser.built_site(Path(scratch, "course"))
        with browser.serve(folder) as site, browser.chromium() as chromium:
            opening(chromium, site, folder)
            moving(chromium, site)
            checking(chromium, site)
