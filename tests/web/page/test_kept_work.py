"""A reader's answers and points outlast a reload, Back and a move to another browser."""

import copy
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.page.book import wait_until_idle
from tests.web.page.test_progress import EXPORT, bring_in, export

EXAM = json.loads((Path(__file__).parent / "version_1" / "exam.json").read_bytes())
EMPTY = EXPORT | {"progress": [], "code": []}


def answered(part, answer):
    """The sample exam, with another answer to a part of its first question."""
    exam = copy.deepcopy(EXAM)
    exam["answers"][0][part] = answer
    return exam


def test_an_imported_exam_replaces_none_of_this_browsers_answers_unasked(reader):
    page = reader.open("progress")
    further, rival = answered(2, "1/2"), answered(0, "7")
    for exam, kept in [(EXAM, EXAM), (further, further), (EXAM, further), (None, further)]:
        assert "different" not in bring_in(page, EMPTY | {"exam": exam})
        assert export(page) == EMPTY | {"exam": kept}
    assert "damaged" in bring_in(page, EMPTY | {"exam": EXAM | {"answers": [[]]}})

    rival["questions"][0]["setting"] = words = "<b>a</b> [b](c.html) ![d](e.png) <code><i x</code>"
    assert "The file's is different" in bring_in(page, EMPTY | {"exam": rival})
    assert export(page)["exam"] == further
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Use the file's exam").click()
    expect(page.locator("#problems-tried")).to_contain_text("4 of 6 parts answered")
    page.get_by_role("link", name="Your mock exam").click()
    expect(page.get_by_role("textbox").first).to_have_value("7")
    expect(page.locator(".setting").first).to_have_text(words)


def test_a_practice_problem_and_its_answers_outlast_a_reload_and_back(reader):
    page = reader.open("practise")
    card, field = page.locator(".problem"), page.get_by_role("textbox").first
    field.fill("3/8")
    kind = card.get_attribute("data-kind")
    page.reload()
    expect(field).to_have_value("3/8")
    expect(card).to_have_attribute("data-kind", kind)

    other = "margins" if kind != "margins" else "class_weights"
    page.evaluate(f"location.hash = 'kind={other}&seed=2'")  # The build supplies this seed.
    expect(card).to_have_attribute("data-kind", other)
    expect(field).to_have_value("")
    page.go_back()
    expect(card).to_have_attribute("data-kind", kind)
    expect(field).to_have_value("3/8")


def test_an_answer_is_recorded_on_a_host_that_drops_the_html_from_addresses(reader):
    page = reader.open("optimisation")
    page.evaluate("history.replaceState(null, '', 'optimisation?from=mail')")
    box = page.locator(".quick-check:not(:has(.quick-figure))").first
    box.locator("input").first.check()
    box.get_by_role("button", name="Check").click()
    (entry,) = page.evaluate("Object.values(localStorage).map(text => JSON.parse(text))")
    assert entry["attempts"][0]["link"] == f"chapters/optimisation.html#{box.get_attribute('id')}"


def test_a_reload_keeps_the_readers_place_under_the_problem(reader):
    page = reader.page
    page.goto(f"{reader.host.url}chapters/practise.html#practise-duality")
    expect(page.locator(".problem")).to_be_attached()
    heading = page.locator("#practise-kernels h2")
    page.keyboard.press("Shift")  # The reader has taken over the scrolling.
    heading.evaluate("heading => heading.scrollIntoView()")
    page.reload()
    expect(page.locator(".problem")).to_be_attached()
    expect(heading).to_be_in_viewport()


@pytest.mark.small_book
def test_a_chapters_figure_is_as_it_was_left_after_a_reload_but_not_on_a_new_visit(reader):
    page = reader.open("sample")
    plot = page.locator(".svm-editable")
    plot.press("Enter")
    page.reload()
    expect(plot).to_have_attribute("data-points", "5")
    wait_until_idle(page.locator(".svm-explorer"))
    expect(page.locator(".svm-sentence")).to_contain_text("support vectors")
    reader.open("other")
    reader.open("sample")
    expect(plot).to_have_attribute("data-points", "4")
