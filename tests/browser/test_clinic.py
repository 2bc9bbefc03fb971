"""The clinic in real JupyterLab."""

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from helpers import Visit
from helpers.lessons.what_to_try_next.clinic_rules import CASES
from tools import browser

expect.set_options(timeout=60_000)

SEED = next(seed for seed in range(len(CASES)) if Visit(seed).case is CASES["curved"])
GAME = f"from helpers import Clinic\nClinic({SEED})"


@pytest.mark.parametrize("theme", ["JupyterLab Light", "JupyterLab Dark"])
def test_one_case_is_played_by_keyboard(notebook, theme):
    page = notebook(GAME)
    browser.command(page, "apputils:change-theme", theme=theme)
    game = page.locator(".course-clinic")
    sentence = game.locator(".course-sentence")
    expect(sentence).to_contain_text("Measure")
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)
    height = game.bounding_box()["height"]
    assert height < 560  # what JupyterLab leaves of 720 pixels
    game.get_by_role("button").first.focus()
    for tabs, key, words in [
        (0, "Space", "Training J is"),
        (3, "Enter", "You say bias"),
        (7, "Space", "degree from 1 to 2"),
        (3, "Space", "The best path was polynomial features"),
    ]:
        for _ in range(tabs):
            page.keyboard.press("Tab")
        page.keyboard.press(key)
        expect(sentence).to_contain_text(words)
        assert sentence.evaluate("p => p.scrollHeight <= p.clientHeight + 1")
        assert game.bounding_box()["height"] == height
    expect(game).to_contain_text("Coins left: 6")
    results = Axe().run(page, context=".course-clinic")
    browser.command(page, "apputils:change-theme", theme="JupyterLab Light")
    assert results.violations_count == 0, results.generate_report()


def test_reruns_leave_one_game_and_saving_leaves_its_picture(notebook, folder):
    count = "import ipywidgets\nprint(len(ipywidgets.widgets.widget._instances), 'widgets')"
    page = notebook(GAME, count, count)
    browser.run_cell(page, 0)
    browser.run_cell(page, 2)
    expect(page.locator(".course-clinic")).to_have_count(1)
    assert list(browser.labs(page)) == []
    browser.command(page, "docmanager:save")
    name = page.evaluate(f"{browser.NOTEBOOK}.context.path")
    game, before, after = (cell.outputs for cell in nbformat.read(folder / name, 4).cells[:3])
    assert before == after
    assert [sorted(out.data) for out in game] == [["image/png"], ["text/html", "text/plain"]]
