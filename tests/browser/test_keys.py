"""Keys and clicks in a lab belong to the lab, in JupyterLab and in Jupyter Notebook."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.sample import SETUP, cells, sentence
from tools import browser


@pytest.fixture(params=["lab", "notebooks"])
def page(request, notebook):
    page = notebook(SETUP, "make()", "'read on'")
    if request.param == "notebooks":
        page.goto(re.sub("/lab/.*/", "/notebooks/", page.url))
        browser.wait_until_idle(page)
        browser.command(page, "notebook:run-all-cells")
    return page


def test_keys_and_clicks_move_the_controls_and_nothing_else(page):
    [lab] = browser.labs(page)
    before, _ = cells(page)
    lab.locator("select").focus()
    for key, colour in ("ArrowDown", "blue"), ("ArrowUp", "red"), ("b", "blue"):
        page.keyboard.press(key)
        expect(sentence(page)).to_have_text(f"<b>0</b> in {colour}")

    track, readout = lab.locator(".noUi-base"), lab.locator(".widget-readout")
    track.click(position={"x": track.bounding_box()["width"] * 20 / 29, "y": 1})
    expect(browser.controls(lab)[0]).to_be_focused()
    for key, degree in ("ArrowRight", 21), ("ArrowLeft", 20), ("ArrowLeft", 19):
        page.keyboard.press(key)
        expect(sentence(page)).to_have_text(f"<b>{degree}</b> in blue")

    for part in readout, lab.locator(".course-chart"):
        part.click()
        page.keyboard.type("8mxdd", delay=30)
    expect(readout).to_have_text("19")
    assert cells(page) == [before, 1]


def test_shift_enter_reads_on_and_keeps_the_result(page):
    [lab] = browser.labs(page)
    before, _ = cells(page)
    browser.controls(lab)[0].press("End")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{browser.NOTEBOOK}.content.activeCellIndex === 2")
    expect(sentence(page)).to_have_text("<b>29</b> in red")
    assert cells(page) == [before, 2]
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{browser.NOTEBOOK}.content.activeCellIndex === 3")


def test_the_notebook_still_gets_the_keys_that_are_meant_for_it(notebook, folder):
    page = notebook(SETUP, "make()", "'read on'")
    [lab] = browser.labs(page)
    slider = browser.controls(lab)[0]
    slider.press("End")
    page.keyboard.press("Control+Enter")
    expect(sentence(page)).to_have_text("<b>0</b> in red")

    page.evaluate(f"{browser.NOTEBOOK}.model.cells.get(1).sharedModel.setSource('make(count=3)')")
    slider.press("Shift+Enter")  # the lab is older than its code
    expect(slider).to_have_attribute("aria-valuemax", "2.0")

    slider.press("Control+s")
    page.wait_for_function(f"!{browser.NOTEBOOK}.model.dirty")
    name = page.evaluate(f"{browser.NOTEBOOK}.context.path")
    assert nbformat.read(folder / name, 4).cells[1].source == "make(count=3)"

    slider.press("Escape")
    page.keyboard.press("ArrowUp")
    page.wait_for_function(f"{browser.NOTEBOOK}.content.activeCellIndex === 0")


def test_shift_enter_in_the_last_lab_adds_a_cell(notebook):
    page = notebook(SETUP + "make()")
    [lab] = browser.labs(page)
    before, _ = cells(page)
    browser.controls(lab)[0].press("Shift+Enter")
    page.wait_for_function(f"{browser.NOTEBOOK}.content.activeCellIndex === 1")
    assert cells(page) == [[*before, ["code", "", None]], 1]


def test_stepping_through_a_lesson_leaves_each_new_lab_in_view(open_notebook):
    page = open_notebook("05_learning_curves.ipynb")
    page.locator(".jp-Cell").first.click()
    for place, (_, source, _) in enumerate(cells(page)[0]):
        browser.command(page, "notebook:run-cell-and-select-next")
        if "_lab(" in source:
            lab = page.locator(f'[data-windowed-list-index="{place}"] .course-lab')
            browser.settle(lab)
            page.wait_for_timeout(500)
            expect(lab).to_be_in_viewport(ratio=0.95, timeout=1000)
