"""The lessons as a learner meets them."""

import re
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ml_course.classroom.copying import lessons, notebooks
from tests.browser.sample import FITS
from tools import browser

OURS = ".course-lab, .course-quiz, .course-report, .course-clinic"


def test_the_printed_address_opens_the_first_lesson_behind_a_token(chromium, address):
    page = chromium.new_page()
    page.goto(address)
    browser.wait_until_idle(page)
    assert page.evaluate(f"{browser.NOTEBOOK}.context.path") == "00_start_here.ipynb"
    page.wait_for_timeout(1500)
    expect(page.locator(".Toastify__toast, .jp-Dialog")).to_have_count(0)
    page.close()
    with pytest.raises(HTTPError, match="403"):
        urlopen(address.split("/lab")[0] + "/api/contents")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.stem)
def test_every_control_works_by_keyboard_on_a_laptop_screen(open_notebook, lesson):
    page = open_notebook(lesson.name)
    browser.command(page, "notebook:run-all-cells")
    count = 0
    for lab in browser.labs(page):
        count += 1
        height = lab.bounding_box()["height"]
        assert height < 560  # what JupyterLab leaves of 720 pixels
        assert all(track.bounding_box()["width"] > 70 for track in lab.locator(".noUi-base").all())
        sentence = lab.locator(".course-sentence")
        for control in browser.controls(lab):
            pictures = set()
            for key in "End", "Home":
                control.press(key)
                said = browser.settle(lab)
                pictures.add(said + lab.locator(".course-chart svg").inner_html())
                expect(lab.locator(".course-chart")).to_have_attribute("aria-label", said)
                assert sentence.evaluate(FITS), said
                assert lab.bounding_box()["height"] == height
            assert len(pictures) == 2
    assert count
    outputs = page.evaluate(
        f"{browser.NOTEBOOK}.model.toJSON().cells.flatMap(c => c.outputs ?? [])"
    )
    assert [out for out in outputs if out["output_type"] == "error"] == []


def test_every_formula_is_typeset_and_fits_its_cell(open_notebook):
    cells = [cell for path in notebooks() for cell in nbformat.read(path, 4).cells]
    texts = [cell.source for cell in cells if cell.cell_type == "markdown" and "$" in cell.source]
    script = f"""async texts => {{
        const faults = [], {{ rendermime, node }} = {browser.NOTEBOOK}.content;
        for (const text of texts) {{
            const view = rendermime.createRenderer('text/markdown');
            view.node.style.width = '760px';
            node.prepend(view.node);
            await view.renderModel(rendermime.createModel({{data: {{'text/markdown': text}}}}));
            await rendermime.latexTypesetter.typeset(view.node);
            const formulas = [...view.node.querySelectorAll('mjx-math')];
            const wide = formulas.some(each => each.getBoundingClientRect().width > 740);
            const raw = view.node.textContent.includes('$');
            const wrong = !formulas.length || view.node.querySelector('mjx-merror');
            if (wide || raw || wrong) faults.push(text);
            view.node.remove();
        }}
        return faults;
    }}"""
    broken = ["$\\frac{1$", "$$" + "x" * 200 + "$$"]
    page = open_notebook("glossary.ipynb")
    assert page.evaluate(script, texts + broken) == broken


def test_a_link_opens_the_glossary_at_its_term(open_notebook):
    page = open_notebook("03_bias_and_variance.ipynb")
    place = next(
        k
        for k, cell in enumerate(nbformat.read(lessons()[3], 4).cells)
        if "## Summary" in cell.source
    )
    page.evaluate(f"{browser.NOTEBOOK}.content.scrollToItem({place})")
    page.get_by_role("link", name="irreducible error").click()
    expect(page.get_by_role("heading", name="Irreducible error")).to_be_in_viewport(timeout=30_000)


@pytest.mark.parametrize("theme", ["JupyterLab Light", "JupyterLab Dark"])
def test_axe_finds_nothing_in_our_markup(notebook, theme):
    page = notebook(
        "from helpers import *\n"
        "figure, axes = canvas()\n"
        "Lab(figure, lambda **_: 'A line.', axes.plot([1, 2]), m=Slider([1, 2]), kind=Menu('ab'))",
        "quiz('model_selection')",
        "diagnose(load_houses()[['area', 'central_air']][:300], 'central_air')",
    )
    page.set_viewport_size({"width": 1280, "height": 2400})
    browser.command(page, "apputils:change-theme", theme=theme)
    for part in ".course-chart", ".course-quiz", ".course-report":
        expect(page.locator(part)).to_be_visible(timeout=60_000)
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    page.locator(".course-quiz summary").first.press("Enter")
    expect(page.locator(".course-quiz details p").first).to_be_visible()
    results = Axe().run(page, context=OURS)
    browser.command(page, "apputils:change-theme", theme="JupyterLab Light")
    assert results.violations_count == 0, results.generate_report()


def test_labs_work_in_jupyter_notebook_too(chromium, address):
    page = chromium.new_page()
    page.set_default_timeout(120_000)
    page.goto(re.sub(r"/lab[^?]*", "/notebooks/02_model_selection.ipynb", address))
    browser.wait_until_idle(page)
    assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
    browser.command(page, "notebook:run-all-cells")
    lab = next(browser.labs(page))
    browser.controls(lab)[0].press("End")
    assert browser.settle(lab).startswith("Degree 10:")
    expect(
        lab.locator("xpath=ancestor::*[contains(@class, 'jp-OutputArea')]//img").locator(
            "visible=true"
        )
    ).to_have_count(1)
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.close()
