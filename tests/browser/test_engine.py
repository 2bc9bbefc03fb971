"""What must hold of a live chart, in real JupyterLab."""

from playwright.sync_api import expect

from tests.browser.sample import SETUP, sentence, wait_for
from tools import browser
from tools.browser import python

WATCH = """lab => {
    const chart = lab.querySelector('.course-chart');
    window.seen = [];
    new MutationObserver(() => seen.push({
        text: chart.getAttribute('aria-label'),
        height: lab.offsetHeight,
        paths: chart.querySelectorAll('path').length,
    })).observe(chart, {childList: true, subtree: true});
}"""


def test_a_fast_drag_settles_on_the_last_value_with_no_replay_or_flicker(notebook):
    page = notebook(SETUP, "make(pause=0.05)")
    [lab] = browser.labs(page)
    lab.evaluate(WATCH)
    track, handle = lab.locator(".noUi-base").bounding_box(), browser.controls(lab)[0]
    handle.hover()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=25)
    page.mouse.up()
    expect(sentence(page)).to_have_text("<b>29</b> in red")
    page.wait_for_timeout(800)
    seen = page.evaluate("seen")
    degrees = [int(each["text"][3:].split("<")[0]) for each in seen]
    assert degrees == sorted(set(degrees))
    assert degrees[-1] == 29
    assert len({each["height"] for each in seen}) == 1
    assert all(each["paths"] for each in seen)


def test_reruns_leave_one_chart_and_no_garbage(notebook):
    page = notebook(SETUP + "import ipywidgets, matplotlib", "make(count=3)")
    figures = (
        "gc.collect() * 0 + sum(type(o) is matplotlib.figure.Figure for o in gc.get_objects())"
    )
    widgets = "len(ipywidgets.widgets.widget._instances)"
    before = python(page, widgets)
    for _ in range(30):
        browser.run_cell(page, 1)
    assert python(page, widgets) == before
    assert python(page, figures) <= 5  # IPython itself keeps its last three results
    [lab] = browser.labs(page)
    expect(page.locator(".course-chart")).to_have_count(1)
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)
    lab.evaluate(WATCH)
    browser.controls(lab)[0].press("ArrowRight")
    expect(sentence(page)).to_have_text("<b>1</b> in red")
    page.wait_for_timeout(500)
    assert len(page.evaluate("seen")) == 1


def test_a_failed_redraw_says_so_and_recovers(notebook):
    page = notebook(SETUP, "make()")
    [lab] = browser.labs(page)
    lab.locator("select").select_option("broken")
    expect(lab.locator(".course-status")).to_contain_text("RuntimeError: <i>no such colour</i>")
    expect(lab.locator(".course-status")).to_have_css("opacity", "1")
    lab.locator("select").select_option("blue")
    expect(lab.locator(".course-chart")).to_have_attribute("aria-label", "<b>0</b> in blue")
    expect(lab.locator(".course-status")).to_be_empty()


def test_the_slider_works_while_another_cell_runs(notebook):
    page = notebook(SETUP, "make()", "while len(drawn) > 1 and os.path.exists('wait'): pass")
    wait_for(page, "len(drawn) == 32")
    python(page, "open('wait', 'w').close()")
    browser.run_cell(page, 2, wait=False)
    page.wait_for_function(f"{browser.NOTEBOOK}.sessionContext.session.kernel.status === 'busy'")
    [lab] = browser.labs(page)
    browser.controls(lab)[0].press("End")
    expect(sentence(page)).to_have_text("<b>29</b> in red")
    lab.locator("select").select_option("blue")  # two controls away from all that it holds
    expect(lab.locator(".course-status")).to_have_text("Waiting for Python…")
    browser.command(page, "notebook:interrupt-kernel")
    expect(sentence(page)).to_have_text("<b>29</b> in blue")
    python(page, "os.remove('wait')")


def test_a_frame_that_is_held_needs_no_message_to_python(notebook):
    page = notebook(SETUP, "Lab(canvas()[0], lambda m: f'm is {m}', [], m=Slider([1, 2]))")
    [lab] = browser.labs(page)
    [slider] = browser.controls(lab)
    slider.press("End")
    expect(sentence(page)).to_have_text("m is 2")
    page.evaluate(
        f"""window.sent = [];
        {browser.NOTEBOOK}.sessionContext.session.kernel.anyMessage.connect(
            (_, {{msg, direction}}) => direction === 'send' && sent.push(msg.header.msg_type))"""
    )
    for key, m in ("Home", 1), ("End", 2):
        slider.press(key)
        expect(sentence(page)).to_have_text(f"m is {m}")
    assert python(page, "1") == 1
    assert page.evaluate("sent") == ["execute_request"]


def test_idle_editors_start_no_animation_that_would_delay_a_move(notebook):
    page = notebook(SETUP, "make()", *["0"] * 40)
    [lab] = browser.labs(page)
    started = page.evaluate(
        f"""() => {{
        for (const cell of {browser.NOTEBOOK}.content.widgets) cell.editor?.setSelections([]);
        return document.getAnimations().map(each => each.animationName).filter(Boolean);
    }}"""
    )
    assert lab.is_visible() and started == []


def test_moving_during_run_all_breaks_nothing(notebook):
    page = notebook(SETUP, "make()", *["time.sleep(0.4)"] * 6)
    old = page.locator(".course-lab").element_handle()
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_function("old => !old.isConnected", arg=old)
    page.locator(".course-chart").wait_for(state="attached")
    [lab] = browser.labs(page)
    for _ in range(12):
        browser.controls(lab)[0].press("ArrowRight")
    expect(sentence(page)).to_have_text("<b>12</b> in red")
    expect(page.locator("[data-mime-type$=stderr], [data-mime-type$=error]")).to_have_count(0)


def test_a_slow_lab_says_so_and_draws_only_what_is_asked(notebook):
    page = notebook(SETUP, "make(slow='Training…', pause=1)")
    [lab] = browser.labs(page)
    browser.controls(lab)[0].press("End")
    expect(lab.locator(".course-status")).to_have_text("Training…")
    expect(sentence(page)).to_have_text("<b>29</b> in red")
    assert python(page, "drawn") == [(0, "red"), (29, "red")]


def test_charts_share_no_ids_or_styles(notebook):
    page = notebook(SETUP, "make()", "make()")
    assert len(list(browser.labs(page))) == 2
    ids = page.locator(".course-chart [id]").evaluate_all("all => all.map(each => each.id)")
    assert len(set(ids)) == len(ids) > 0
    expect(page.locator(".course-chart style, .course-lab b")).to_have_count(0)
