"""The pages of the site can be read, searched and printed."""

import re
from functools import cache
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tools.build import SHEETS, SOURCES, notebook_of, sheet_of

PAGES = ["index", "notebooks", "homework", *(source.stem for source in SOURCES)]


@cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@pytest.mark.parametrize("name", PAGES)
def test_no_link_is_broken_and_no_source_shows(built, name):
    page = parsed(built / f"{name}.html")
    for tag in page.select("[href], [src]"):
        link = urlsplit(tag.get("href") or tag["src"])
        if link.netloc:
            assert tag.name == "a", tag
        else:
            target = built / (link.path or f"{name}.html")
            assert target.is_file() and not link.path.startswith("/"), tag
            assert not link.fragment or parsed(target).find(id=link.fragment), tag
    prose = " ".join(each.get_text() for each in page.select("article section > p, article math"))
    assert "$" not in prose and not re.search(r"\\[a-z]{2}|\*\*\w", prose)
    assert "assert " not in page.article.get_text()


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_each_lesson_offers_its_notebook(built, source):
    link = parsed(built / f"{source.stem}.html").select_one("a[download]")
    assert (built / link["href"]).read_bytes() == notebook_of(source).read_bytes()


def test_the_homework_page_offers_each_sheet(built):
    links = parsed(built / "homework.html").select("a[download]")
    offered = [(built / link["href"]).read_bytes() for link in links]
    assert offered == [sheet_of(source).read_bytes() for source in SHEETS]


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 390)])
@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_nothing_and_the_page_fits(visit, name, theme, width):
    page = visit(f"{name}.html", color_scheme=theme, viewport={"width": width, "height": 800})
    expect(page.locator(".course-opening")).to_have_count(0)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for lab in page.locator(".course-lab").all():
        lab.scroll_into_view_if_needed()
        lab.locator("[data-state=ready]").wait_for()
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize(
    "link",
    [
        "glossary.html#cost",
        "05_learning_curves.html#quiz",
        "00_start_here.html#lab-2",
        "02_model_selection.html#lab-1",
    ],
)
def test_a_link_far_down_a_page_lands_there(visit, link, width):
    page = visit(link, viewport={"width": width, "height": 800})
    expect(page.locator(".course-opening")).to_have_count(0)
    assert -1 <= page.locator(":target").bounding_box()["y"] < 150


def test_search(visit):
    page = visit("")
    page.get_by_role("textbox", name="Search").fill("learning curve")
    page.keyboard.press("Enter")
    results = page.locator("#search-results li > a")
    expect(results.nth(8)).to_be_visible()
    assert all("learning curve" in title.lower() for title in results.all_inner_texts()[:2])
    results.get_by_text("05 · Learning curves").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Learning curves")


def test_the_theme_can_be_chosen_and_a_quiz_answered(visit):
    page = visit("02_model_selection.html")
    page.get_by_role("button", name="Toggle Light / Dark").click()
    expect(page.locator(".course-chart").first).not_to_have_css("filter", "none")
    page.get_by_text("520, because the test set had no say").click()
    expect(page.get_by_text("✓ Right.").locator("visible=true")).to_have_count(1)


def test_a_page_prints_with_pictures_that_were_never_on_the_screen(visit):
    page = visit("03_bias_and_variance.html")
    pictures = page.locator(".course-picture > img, .course-plot").count()
    live = page.locator(".course-lab [data-state=ready]").count()
    assert page.pdf().count(b"/Subtype /Image") >= pictures - live > 3
