"""The lectures' slides, as a lecturer shows and prints them."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.page.book import wait_until_solved
from tools.slide_plot import POINTS
from web.bundle.node import ROOT
from web.html.pictures import PIXELS_PER_POINT

DECKS = sorted(path.stem for path in ROOT.glob("slides/*.yml"))
CUT_OFF = """() => [...document.querySelectorAll("section.slide")].flatMap((slide, index) => {
  const parts = slide.querySelectorAll("article, .explorer-host, .katex-display, pre, table");
  const isCut = (part) =>
    part.scrollWidth > part.clientWidth + 1 ||
    (part.matches("article, .explorer-host") && part.scrollHeight > part.clientHeight + 1);
  return [slide, ...parts].some(isCut) ? [`${index + 1}: ${slide.textContent.slice(0, 80)}`] : [];
})"""
# Formulas are left out for their subscripts. A plot's type is in points of its own picture.
SMALL_TYPE = """(plotType) => [...document.querySelector(".slides").children].flatMap((slide) => {
  const sizeOf = (part) => {
    const scaled = part.closest(".svm-explorer") ?? slide;
    const scale = scaled.getBoundingClientRect().width / scaled.offsetWidth;
    if (!part.matches("img")) return scale * parseFloat(getComputedStyle(part).fontSize);
    const [across, down] = ["width", "height"].map((side) => part[side] / part.getAttribute(side));
    return plotType * Math.min(across, down);
  };
  const parts = [...slide.querySelectorAll(":not(.katex *, picture.dark *, script)")];
  const hasWords = (p) => p.checkVisibility() && [...p.childNodes].some((n) => n.data?.trim());
  const smallest = Math.min(...parts.filter((p) => hasWords(p) || p.matches("img")).map(sizeOf));
  return smallest >= 20 ? [] : [`${slide.textContent.slice(0, 80)}: type of ${smallest} px`];
})"""
ANSWER_EVERY_CHECK = """async () => {
  for (const box of document.querySelectorAll(".quick-check")) {
    const across = box.querySelector("[data-kind=place] input");
    if (across) across.dispatchEvent(new Event("input"));
    else box.querySelector(".options input").click();
    box.querySelector(".quick-tools button[type=button]").click();
  }
  await document.fonts.ready;
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""


@pytest.fixture
def lecturer(new_reader):
    return new_reader(viewport={"width": 1280, "height": 720})


def show(lecturer, deck):
    lecturer.page.goto(f"{lecturer.host.url}slides/{deck}.html")
    lecturer.page.wait_for_selector(".reveal.ready")
    return lecturer.page


def faults_of(page):
    return page.evaluate(CUT_OFF) + page.evaluate(SMALL_TYPE, POINTS * PIXELS_PER_POINT)


def turn_to(page, selector):
    number = page.locator(f".slide:has({selector}) footer span").first.text_content()
    page.evaluate("number => { location.hash = `#/${number}`; }", number)
    expect(page.locator(".present footer span")).to_have_text(number)
    return page.locator("section.present"), number


def test_the_course_plans_link_to_every_deck(reader):
    links = reader.open("instructors").locator("table a[href*='slides/']")
    found = links.evaluate_all("links => links.map(link => link.getAttribute('href'))")
    assert sorted(found) == [f"../slides/{deck}.html" for deck in DECKS] and len(DECKS) == 10


def test_no_slide_is_cut_off_or_in_small_type_before_or_after_its_answer_is_shown(lecturer):
    faults = {}
    for deck in DECKS:
        page = show(lecturer, deck)
        assert page.locator(".slide.explorer .svm-wide").count() > 0
        faults[deck] = faults_of(page)
        page.evaluate(ANSWER_EVERY_CHECK)
        assert page.locator("[data-verdict=shown]").count() >= 5
        faults[deck] += faults_of(page)
    assert faults == {deck: [] for deck in DECKS}


def test_a_lecture_with_a_figure_a_check_and_a_printed_copy(lecturer):
    page = show(lecturer, "lecture-2")
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.keyboard.press("ArrowRight")
    explorer = page.locator(".present .svm-explorer")
    sentence = explorer.locator(".svm-sentence")
    before = sentence.inner_text()
    explorer.get_by_role("slider").press("ArrowRight")
    expect(sentence).not_to_have_text(before)
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        explorer.locator(".svm-editable").press(key)
    wait_until_solved(explorer)
    expect(explorer.locator(".svm-editable")).to_have_attribute("data-points", "220")
    expect(page.locator(".present footer span")).to_have_text("2")
    explorer.get_by_role("slider").press("PageDown")
    expect(page.locator(".present footer span")).to_have_text("3")

    slide, number = turn_to(page, "#qc-soft-violations")
    for letter in "CDE":
        label = slide.locator(".svm-label", has_text=re.compile(f"^{letter}$")).bounding_box()
        page.mouse.click(label["x"], label["y"] + label["height"])
    assert slide.locator("label:has(:checked) > b").all_inner_texts() == list("CDE")
    slide.get_by_role("button", name="Check").click()
    expect(slide.locator(".verdict")).to_contain_text("Right.")
    expect(page.locator(".present footer span")).to_have_text(number)
    assert page.evaluate("Object.keys(localStorage)") == []

    pages = re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))
    assert len(pages) == page.locator("section.slide").count() > 25
