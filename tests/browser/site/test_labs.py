"""Every lab of the site follows its controls, with no Python."""

import pytest
from playwright.sync_api import expect

from tests.lessons.running import run_lesson
from tools import browser
from tools.build import LESSONS

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
DEGREE = "02_model_selection.html"


def move(control, place):
    if control.get_attribute("type") == "range":
        control.fill(str(place))
    else:
        control.select_option(index=place)


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
def test_every_control_shows_pythons_frame(visit, source):
    page = visit(f"{source.stem}.html")
    expect(page.locator(".course-opening")).to_have_count(0)
    asked = []
    page.on("request", lambda sent: asked.append(sent.url))
    for root, lab in zip(page.locator(".course-lab").all(), run_lesson(source).labs, strict=True):
        root.scroll_into_view_if_needed()
        setting = list(lab.start)
        controls = zip(root.locator("input, select").all(), lab.controls.values(), strict=True)
        for k, (control, own) in enumerate(controls):
            for setting[k] in 0, len(own.values) - 1, len(own.values) // 2:
                move(control, setting[k])
                frame = lab.frame(setting)
                assert browser.settle(root).split() == frame["sentence"].split()
                assert root.locator(".course-chart path").count() == frame["svg"].count("<path")
                assert own.texts[setting[k]] in control.locator("..").inner_text()
    assert not [address for address in asked if "/python/" in address]


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_the_front_page_has_a_live_lab_in_its_first_screen(visit, screen):
    page = visit("", **screen)
    page.get_by_label("degree", exact=True).press("End")
    assert browser.settle(page.locator(".course-lab")).startswith("Degree 10")
    expect(
        page.locator(".course-stage :is(.course-chart, .course-panes)").nth(1 if screen else 0)
    ).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("scrollY") == 0


def test_a_phone_shows_the_panels_one_under_another(visit):
    page = visit(DEGREE, **PHONE)
    lab = page.locator("#lab-1")
    panes = lab.locator(".course-stage .course-panes > div")
    lab.locator("input").tap(position={"x": 120, "y": 10})
    assert not browser.settle(lab).startswith("Degree 1:")
    _, fit, errors = (pane.bounding_box() for pane in panes.all())
    assert errors["y"] >= fit["y"] + fit["height"] - 1 and fit["width"] > 280
    assert panes.last.locator("div").inner_html() == lab.locator(".course-chart div").inner_html()


def test_turning_a_phone_keeps_the_place(visit):
    page = visit("08_your_own_data.html#lab-3", **PHONE)
    expect(page.locator("#lab-3 input")).to_be_in_viewport()
    expect(page.locator(".course-opening")).to_have_count(0)
    page.set_viewport_size({"width": 800, "height": 390})
    expect(page.locator("#lab-3 .course-chart")).to_be_in_viewport(ratio=0.5)


def test_the_address_keeps_the_setting(visit):
    page = visit("04_regularization.html")
    lab = page.locator("#lab-1")
    for control in lab.locator("input").all():
        control.press("End")
        control.press("ArrowLeft")
    sentence, last = browser.settle(lab), control.get_attribute("aria-valuetext")
    page.wait_for_function(
        "([name, text]) => new URLSearchParams(location.search).get(name) === text",
        arg=[control.get_attribute("name"), last],
    )
    again = visit(page.url.rpartition("/")[2]).locator("#lab-1")
    assert browser.settle(again) == sentence
    expect(again).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    ("text", "degree"), [("9", 9), ("99", 10), ("3.2", 3), ("<b>", 1), ("", 1)]
)
def test_an_address_can_be_typed(visit, text, degree):
    lab = visit(f"{DEGREE}?1.degree={text}#lab-1").locator("#lab-1")
    assert browser.settle(lab).startswith(f"Degree {degree}:")


def test_frames_load_when_a_lab_comes_near_and_a_failure_is_tried_again(visit):
    asked = []

    def cut_the_line(page):
        page.route("**/*.bin", lambda route: (asked.append(route.request.url), route.abort()))

    page = visit(DEGREE, before=cut_the_line)
    last = page.locator(".course-lab").last
    own = last.evaluate("lab => JSON.parse(lab.dataset.setup).pieces")
    page.locator("#lab-1").scroll_into_view_if_needed()
    expect(page.locator("#lab-1 .course-status")).to_contain_text("could not be loaded")
    assert asked and not [address for address in asked if own in address]
    page.unroute("**/*.bin")
    assert browser.settle(page.locator("#lab-1")).startswith("Degree 1:")


def test_without_javascript_a_lab_is_its_picture(visit):
    lab = visit(DEGREE, java_script_enabled=False).locator("#lab-1")
    expect(lab.get_by_role("img", name="Degree 1:")).to_be_visible()
    expect(lab.locator("input")).to_be_hidden()


def test_full_screen(visit):
    page = visit(f"{DEGREE}#lab-1")
    page.locator("#lab-1").get_by_role("button", name="Full screen").click()
    expect(page.get_by_role("button", name="Back")).to_be_visible()
    page.keyboard.press("End")
    assert browser.settle(page.locator(":fullscreen")).startswith("Degree 10")
    assert page.locator("#lab-1 .course-chart").bounding_box()["height"] > 450
    expect(page.locator("#lab-1 .course-sentence")).to_be_in_viewport(ratio=1)
