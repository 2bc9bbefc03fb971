"""A lab stays truthful when its kernel is slow, cut off or gone, and after a reload."""

from io import BytesIO

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image
from playwright.sync_api import expect

from tests.browser.sample import KERNEL, SETUP, sentence, wait_for
from tools import browser

SLOW = "make(slow='Training…', pause=1)"
DEAF = f"{KERNEL}._ws.onmessage = () => {{}}; null"  # what the server sends from now on is lost


def banner(lab):
    return lab.evaluate("lab => getComputedStyle(lab, '::before').content")


def test_controls_stay_where_they_were_after_a_reconnection(notebook):
    page = notebook(SETUP, "make()")
    [lab] = browser.labs(page)
    browser.controls(lab)[0].press("End")
    lab.locator("select").select_option("blue")
    expect(sentence(page)).to_have_text("<b>29</b> in blue")
    page.evaluate(f"{KERNEL}.reconnect()")
    page.wait_for_timeout(1500)  # ipywidgets now fetches every widget's state
    expect(lab.locator(".widget-readout")).to_have_text("29", timeout=1)
    expect(lab.locator("select")).to_have_value("blue")
    browser.controls(lab)[0].press("ArrowLeft")
    expect(sentence(page)).to_have_text("<b>28</b> in blue")


def test_a_reply_lost_with_the_socket_is_asked_for_again(notebook):
    page = notebook(SETUP, SLOW)
    [lab] = browser.labs(page)
    browser.controls(lab)[0].press("End")
    expect(lab.locator(".course-status")).to_have_text("Training…")
    page.evaluate(DEAF)
    page.wait_for_timeout(2000)
    page.evaluate(f"{KERNEL}._ws.close()")
    expect(sentence(page)).to_have_text("<b>29</b> in red")


def test_a_request_lost_on_a_live_socket_is_sent_again(notebook):
    page = notebook(SETUP, SLOW)
    [lab] = browser.labs(page)
    page.evaluate(f"{KERNEL}._ws.send = function () {{ delete this.send }}; null")
    browser.controls(lab)[0].press("End")
    expect(sentence(page)).to_have_text("<b>29</b> in red")


def test_a_long_fit_is_asked_for_once_and_fades_the_old_chart_at_once(notebook):
    page = notebook(SETUP, "make(slow='Training…', pause=3)")
    [lab] = browser.labs(page)
    browser.controls(lab)[0].press("End")
    assert lab.locator(".course-stage > div").evaluate("e => getComputedStyle(e).opacity") == "0.3"
    expect(sentence(page)).to_have_text("<b>29</b> in red")
    assert browser.python(page, "drawn") == [(0, "red"), (29, "red")]


def test_behind_a_running_cell_a_slow_lab_does_not_claim_to_train(notebook):
    page = notebook(SETUP, SLOW)
    [lab] = browser.labs(page)
    page.evaluate(f"void {KERNEL}.requestExecute({{code: 'time.sleep(60)'}})")
    page.wait_for_function(f"{KERNEL}.status === 'busy'")
    browser.controls(lab)[0].press("End")
    page.wait_for_timeout(500)
    assert lab.locator(".course-status").inner_text() == "Waiting for Python…"
    browser.command(page, "notebook:interrupt-kernel")
    expect(sentence(page)).to_have_text("<b>29</b> in red")


def test_without_a_connection_a_lab_says_so_and_then_goes_on(notebook):
    page = notebook(SETUP, SLOW)
    [lab] = browser.labs(page)
    page.evaluate(f"{KERNEL}._reconnectLimit = 0; {KERNEL}._ws.close()")
    browser.controls(lab)[0].press("End")
    expect(lab.locator(".course-status")).to_contain_text("no connection to Python")
    assert "Reconnect to Kernel" in banner(lab)
    page.evaluate(f"{KERNEL}._reconnectLimit = 7; {KERNEL}.reconnect()")
    expect(sentence(page)).to_have_text("<b>29</b> in red")
    assert banner(lab) == "none"


@pytest.mark.parametrize(
    "ending",
    [
        f"{browser.NOTEBOOK}.sessionContext.shutdown()",
        f"{browser.NOTEBOOK}.sessionContext.restartKernel()",
        f"void {KERNEL}.requestExecute({{code: 'os._exit(1)'}})",
    ],
    ids=["shut down", "restarted", "crashed"],
)
def test_with_the_kernel_gone_a_lab_says_so(notebook, ending):
    page = notebook(SETUP, SLOW)
    [lab] = browser.labs(page)
    page.evaluate(ending)
    browser.controls(lab)[0].press("End")
    expect(lab.locator(".course-status")).to_have_text("Not drawn. Python has stopped.")
    assert "Run the cells again" in banner(lab)


def test_running_the_cells_after_a_restart_mends_a_lab(notebook):
    page = notebook(SETUP, "make()")
    wait_for(page, "len(drawn) > 1")
    page.evaluate(f"{browser.NOTEBOOK}.sessionContext.restartKernel()")
    browser.wait_until_idle(page)
    browser.command(page, "notebook:run-all-cells")
    [lab] = browser.labs(page)
    browser.controls(lab)[0].press("End")
    expect(sentence(page)).to_have_text("<b>29</b> in red")
    assert banner(lab) == "none"


def test_a_saved_notebook_reopens_with_its_picture_and_how_to_wake_it(
    notebook, chromium, address, folder
):
    page = notebook(SETUP, "make()")
    assert len(list(browser.labs(page))) == 1
    expect(page.get_by_text("stored picture")).to_be_hidden()
    browser.command(page, "docmanager:save")
    name = page.evaluate(f"{browser.NOTEBOOK}.context.path")
    page.evaluate(f"{browser.NOTEBOOK}.sessionContext.shutdown()")
    saved = nbformat.read(folder / name, 4)
    assert "widget-view" not in str(saved)
    with browser.visit(chromium, address, name) as later:
        expect(later.locator(".jp-OutputArea img")).to_be_visible()
        expect(later.locator(".course-still")).to_have_text("<b>0</b> in red")
        expect(later.get_by_text("stored picture")).to_be_visible()
        later.set_content(saved.cells[1].outputs[-1].data["text/html"])  # as any other page has it
        expect(later.get_by_text("stored picture")).to_be_hidden()


def test_a_new_lesson_has_dark_pictures_in_the_dark_theme(open_notebook):
    page = open_notebook("00_start_here.ipynb")
    browser.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    picture = page.locator(".jp-OutputArea img").first
    picture.scroll_into_view_if_needed()
    brightness = np.median(Image.open(BytesIO(picture.screenshot())).convert("L"))
    expect(page.get_by_text("This is a stored picture").first).to_be_visible()
    browser.command(page, "apputils:change-theme", theme="JupyterLab Light")
    assert brightness < 40


def test_saved_without_the_server_extension_the_widget_has_a_text():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SETUP + "make()")])
    widget, picture, words = NotebookClient(notebook).execute().cells[0].outputs
    assert widget.data["text/plain"] == "<b>0</b> in red"
    assert picture.data["image/png"]
    assert "&lt;b&gt;0&lt;/b&gt; in red" in words.data["text/html"]


def test_the_stored_picture_hides_under_any_class_names(notebook):
    page = notebook(SETUP, "make()")
    [lab] = browser.labs(page)
    lab.evaluate(
        """lab => lab.closest('.jp-OutputArea').querySelectorAll('[class*=jp-]')
            .forEach(box => lab.contains(box) || box.removeAttribute('class'))"""
    )
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)
    expect(page.locator(".course-still")).to_be_hidden()
