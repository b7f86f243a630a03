"""Answer every quick check on a phone, wrongly and rightly, with one visit to each chapter."""

import pytest
from playwright.sync_api import expect

from benchmarks.page import gzipped_kb
from tests.chapters.quick_checks.keys import by_chapter
from tests.web.page.book import OVERFLOW, pages_with
from web.quiz.figure import figure_of

PHONE = {"width": 360, "height": 740}
# The chapter's formulas would make every step, and axe-core above all, several times slower.
KEEP_ONLY_CHECKS = """document.querySelector("article").replaceChildren(
  ...document.querySelectorAll(".quick-check"))"""
STATE = """box => ({
  verdict: box.dataset.verdict,
  explained: [...box.querySelectorAll(".explanation")].map((part) => part.checkVisibility()),
  picture: box.querySelector(".svm-plot")?.innerHTML,
})"""


def choose(box, wanted, several):
    """Set the options by keyboard, which leaves the focus on the first or the chosen one."""
    keyboard, inputs = box.page.keyboard, box.locator(".options input")
    ticked = inputs.evaluate_all("inputs => inputs.map((input) => input.checked)")
    if several:
        inputs.first.focus()
        for index, is_ticked in enumerate(ticked):
            if is_ticked != (index in wanted):
                keyboard.press("Space")
            keyboard.press("Tab")
    else:
        inputs.first.press("Space")
        for _ in range(*wanted):
            keyboard.press("ArrowDown")
        keyboard.press("Tab")


def put_point(box, details, wanted):
    steps = divmod(details["options"].index(*wanted), len(details["up"]))
    box.get_by_role("slider").first.focus()
    for count in steps:
        for key in ["End", "Home", *["ArrowRight"] * count, "Tab"]:
            box.page.keyboard.press(key)


def answer(box, check, figure, wanted):
    if figure and figure.kind == "place":
        put_point(box, figure.details, wanted)
    else:
        choose(box, wanted, len(check.key) > 1 or (figure and figure.kind == "pick"))
    box.page.keyboard.press("Enter")  # Tab has led to the Check button.
    return box.evaluate(STATE)


@pytest.mark.parametrize("name", pages_with('class="quick-check'))
def test_every_check_answers_back_without_python(new_reader, host, name):
    reader = new_reader(viewport=PHONE, color_scheme="light")
    page = reader.open(name)
    assert gzipped_kb(host.requests) < 600
    page.evaluate(KEEP_ONLY_CHECKS)
    checks = by_chapter()[name]
    assert page.locator(".quick-check form").count() == len(checks)
    for check in checks:
        box, figure = page.locator(f"#{check.id}"), check.figure and figure_of(check)
        places = range(len(check.options))
        right = [index for index in places if check.options[index].right]
        wrong = next(index for index in places if index not in right)
        opening = box.evaluate(STATE)
        assert not any(opening["explained"]), check.id
        assert box.locator("[type=range]:disabled").count() == (
            bool(figure) and figure.kind == "predict"
        )

        state = answer(box, check, figure, [wrong])
        assert state["verdict"] == "wrong", check.id
        assert state["explained"] == [index == wrong for index in places], check.id

        chosen = right[:1] if figure and figure.kind == "place" else right
        state = answer(box, check, figure, chosen)
        assert state["verdict"] == "right", check.id
        assert state["explained"] == [index in chosen for index in places], check.id
        for key in ("Tab", "Enter"):  # Explain the others
            page.keyboard.press(key)
        assert all(box.evaluate(STATE)["explained"]), check.id
        if figure:
            if figure.kind == "predict":
                box.get_by_role("slider").press("End" if figure.details["start"] == 0 else "Home")
            assert box.evaluate(STATE)["picture"] != opening["picture"], check.id

    answer(box, check, figure, [wrong])  # So that a wrong option's colours are checked too.
    assert page.evaluate(OVERFLOW) == 0
    assert reader.serious_faults(within=".quick-check") == []
    page.get_by_role("button", name="Dark theme").click()
    assert reader.serious_faults("color-contrast", within=".quick-check") == []
    assert [path for path in host.requests if "python/" in path] == []
    stored = page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('#qc-'))")
    assert len(stored) == len(checks)
    assert all(entry.count("time") == 1 and '"right":false' in entry for _, entry in stored)


def first_of_kind(kind):
    checks = ((name, each) for name, checks in by_chapter().items() for each in checks)
    return next(
        (name, each) for name, each in checks if each.figure and figure_of(each).kind == kind
    )


def tap_spot(box, spot):
    box.locator(".svm-plot").scroll_into_view_if_needed()
    left, top, width, height = box.locator(".svm-plot svg svg").evaluate(
        """(area) => {
          const { left, top } = area.ownerSVGElement.getBoundingClientRect();
          const [x, y, ...size] = ["x", "y", "width", "height"].map((n) => area[n].baseVal.value);
          return [left + x, top + y, ...size];
        }"""
    )
    box.page.touchscreen.tap(left + width * spot[0] / 1000, top + height * (1 - spot[1] / 1000))


def submit(box, verdict):
    box.get_by_role("button", name="Check").tap()
    expect(box).to_have_attribute("data-verdict", verdict)


def test_a_finger_picks_points_and_places_one(new_reader):
    reader = new_reader(viewport=PHONE, has_touch=True)
    name, check = first_of_kind("pick")
    box, figure = reader.open(name).locator(f"#{check.id}"), figure_of(check)
    submit(box, "empty")
    first, *others = sorted(figure.key)
    tap_spot(box, figure.details["spots"][first])
    submit(box, "partial")
    for index in others:
        tap_spot(box, figure.details["spots"][index])
    submit(box, "right")

    name, check = first_of_kind("place")
    box, figure = reader.open(name).locator(f"#{check.id}"), figure_of(check)
    submit(box, "empty")
    spot = next(
        at for at, option in enumerate(figure.details["options"]) if option not in figure.key
    )
    tap_spot(box, figure.details["spots"][spot])
    submit(box, "wrong")
    expect(box.locator(".svm-sentence")).to_have_text(figure.outcomes[spot].sentence)
    box.get_by_role("button", name="Show the answer").tap()
    expect(box.locator(".explanation.right").first).to_be_visible()


def test_without_javascript_the_answer_is_folded_under_a_still(new_reader):
    name, check = first_of_kind("pick")
    box = new_reader(java_script_enabled=False).open(name).locator(f"#{check.id}")
    box.scroll_into_view_if_needed()
    expect(box.locator("img:visible")).not_to_have_js_property("naturalWidth", 0)
    expect(box.locator(".options")).to_have_css("list-style-type", "upper-alpha")
    assert box.locator(".options > li:visible").count() == len(check.options)
    assert box.locator(".explanation:visible").count() == 0
    box.locator("summary").press("Enter")
    assert box.locator(".explanation:visible").count() == len(check.options)
