"""The pages of the site can be read, searched and printed."""

import re
from functools import cache
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tools.build import SOURCES, notebook_of

PAGES = ["index", "notebooks", *(source.stem for source in SOURCES)]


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


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 390)])
@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_nothing_and_the_page_fits(visit, name, theme, width):
    page = visit(f"{name}.html", color_scheme=theme, viewport={"width": width, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for lab in page.locator(".course-lab").all():
        lab.scroll_into_view_if_needed()
        lab.locator("[data-state=ready]").wait_for()
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_search(visit):
    page = visit("")
    page.get_by_role("textbox", name="Search").fill("stopping")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="06 · Neural networks").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Neural networks")


def test_a_page_prints_with_pictures_that_were_never_on_the_screen(visit):
    page = visit("03_bias_and_variance.html")
    pictures = page.locator(".course-picture > img, .course-plot").count()
    live = page.locator(".course-lab [data-state=ready]").count()
    assert page.pdf().count(b"/Subtype /Image") >= pictures - live > 3
