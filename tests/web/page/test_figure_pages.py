"""Explorers that stand alone, at an address that can be shared or embedded."""

import pytest
from playwright.sync_api import expect

from svmlib.explorers import registry
from tests.web.page.book import cell_of, run, type_code, wait_until_solved
from tools.static_host import BUILT_BOOK, serve


def test_every_explorer_of_the_book_and_every_kind_has_a_page():
    pages = {path.stem for path in BUILT_BOOK.glob("figures/*.html")}
    shown = sum(
        path.read_text(encoding="utf-8").count('class="explorer-host"')
        for path in BUILT_BOOK.glob("chapters/*.html")
    )
    assert pages >= set(registry.kinds()) and len(pages) >= shown + len(registry.kinds()) > 30


@pytest.mark.parametrize("item", ["Share", "Embed in a page"])
def test_a_changed_figure_opens_alone_and_in_another_sites_page(reader, tmp_path, item):
    explorer = reader.open("soft_margin").locator(".svm-explorer").first
    explorer.get_by_role("slider").press("End")
    explorer.locator(".svm-editable").press("Enter")
    wait_until_solved(explorer)
    sentence = explorer.locator(".svm-sentence").inner_text()
    explorer.get_by_text("More").click()
    explorer.get_by_role("button", name=item).click()
    expect(explorer.locator(".svm-link")).to_be_visible()
    copied = explorer.locator(".svm-link").input_value()
    assert "figures/soft_margin-soft_margin-1.html#svm-1-" in copied

    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{copied}')
    with serve(tmp_path) as course:
        reader.context.route(f"{course.url}*", lambda route: route.continue_())
        reader.page.goto(copied if item == "Share" else f"{course.url}index.html")
        alone = reader.page if item == "Share" else reader.page.frame_locator("iframe")
        expect(alone.locator(".svm-editable")).to_have_attribute("data-points", "220")
        expect(alone.locator(".svm-sentence")).to_have_text(sentence)
        if item == "Share":
            assert reader.serious_faults() == []


@pytest.mark.small_book
def test_a_playground_that_a_cell_made_is_shared_on_a_page_that_has_one(reader):
    cell = cell_of(reader.open("other"), "one")
    names = "names=['<b>' + 'long ' * 30, 'short']"
    type_code(
        cell, f"import svmlib\nsvmlib.explorers.playground([[0, 0], [1, 1]], [0, 1], {names})"
    )
    run(cell)
    cell.get_by_role("button", name="Share").click()
    expect(cell.locator(".svm-link")).to_be_visible()
    link = cell.locator(".svm-link").input_value()
    reader.page.goto("about:blank")
    reader.page.goto(link)
    expect(reader.page.locator(".svm-editable")).to_have_attribute("data-points", "2")
    expect(reader.page.locator(".svm-classes")).to_contain_text("<b>long long")


def test_without_the_fullscreen_api_no_text_lies_over_the_figure(new_reader):
    reader = new_reader(viewport={"width": 360, "height": 740})
    reader.context.add_init_script("delete Element.prototype.requestFullscreen")  # as on an iPhone
    explorer = reader.open("tour").locator(".svm-explorer").first
    explorer.get_by_text("More").dispatch_event("click")  # A real press would load Python.
    explorer.get_by_role("button", name="Full screen", exact=True).dispatch_event("click")
    is_on_top = "y => Boolean(document.elementFromPoint(100, y).closest('.svm-full-screen'))"
    assert all(reader.page.evaluate(is_on_top, y) for y in range(10, 740, 60))
