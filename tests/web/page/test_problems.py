"""The Practise page and the mock exam, by keyboard and on a phone."""

import json
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.page import gzipped_kb
from svmlib.exercises.problems import KINDS, generate
from svmlib.exercises.problems.parts import Choice
from svmlib.exercises.problems.writing import typed
from tests.web.page.book import OVERFLOW, pages_with, run, type_code
from tools.static_host import BUILT_BOOK

PHONE = {"width": 360, "height": 740}
SEED = 11
HOST = ".problems-host"
# axe-core is slow, so it sees each combination of elements once.
MARKUP = """host => [...new Set([...host.querySelectorAll(":not(.katex *, svg *)")].map(
  (node) => `${node.tagName}.${node.getAttribute("class")}`))].sort().join()"""


def wrong_answer(part):
    """A wrong answer, a named slip where there is one, and what the page should say of it."""
    if isinstance(part, Choice):
        return next(pair for pair in part.options.items() if pair[0] != part.key)
    slips = [(typed(value), message) for message, value in part.named_slips.items()]
    return slips[0] if slips else ("12345", "This is not the right value.")


def type_answers(page, problem, answers):
    """Tab from the question's heading through its fields."""
    for part, answer in zip(problem.parts, answers, strict=True):
        page.keyboard.press("Tab")
        while not page.evaluate("document.activeElement.matches('.part input')"):
            # Only a formula or a table that scrolls may come between.
            assert page.evaluate("document.activeElement.matches('.scrolls')")
            page.keyboard.press("Tab")
        if isinstance(part, Choice):
            page.keyboard.press("Space")
            for _ in part.options:
                if page.evaluate("document.activeElement.value") != answer:
                    page.keyboard.press("ArrowDown")
        else:
            page.keyboard.insert_text(answer)  # Tab has selected what was there.


def problem_in(card):
    return generate(card.get_attribute("data-kind"), int(card.get_attribute("data-seed")))


def press(page, name):
    page.locator(HOST).get_by_role("button", name=name, exact=True).press("Enter")


def wait_for(page, selector):
    # This looks every frame, where `expect` would look at ever longer intervals.
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)


def attempts(page, kind):
    stored = page.evaluate("Object.entries(localStorage)")
    found = [json.loads(value) for key, value in stored if key.endswith(f"#problem:{kind}")]
    return [attempt["right"] for entry in found for attempt in entry["attempts"]]


def test_every_kind_is_answered_wrongly_and_rightly(new_reader):
    reader = new_reader(viewport=PHONE)
    page = reader.open("practise")
    wait_for(page, ".problem")
    offered = page.locator("option[value^='kind=']").evaluate_all("all => all.map(o => o.value)")
    assert offered == [f"kind={kind}" for kind in KINDS]
    audited = set()
    for kind in KINDS:
        problem = generate(kind, SEED)
        page.evaluate(f"location.hash = 'kind={kind}&seed={SEED}'")
        wait_for(page, f".problem[data-kind={kind}][data-seed='{SEED}'] h2:focus")
        answers, messages = zip(*map(wrong_answer, problem.parts), strict=True)
        type_answers(page, problem, answers)
        page.keyboard.press("Enter")
        wait_for(page, ".part[data-status=wrong]")
        assert page.locator(".part-mark").all_text_contents() == [f"✗ {m}" for m in messages]

        page.locator(".problem h2").focus()
        type_answers(page, problem, problem.key)
        page.keyboard.press("Enter")
        wait_for(page, ".part[data-status=right]")
        assert page.locator(".problem-status").text_content() == "Every part is correct."
        assert attempts(page, kind) == [False]

        press(page, "Show the solution")
        wait_for(page, ".worked-solution h3:focus")
        assert "$" not in page.locator(HOST).inner_text()
        figures = [figure for figure in (problem.figure, problem.solution_figure) if figure]
        assert page.locator(".problem-figure").count() == len(figures)
        assert page.evaluate(OVERFLOW) == 0
        if (markup := page.locator(HOST).evaluate(MARKUP)) not in audited:
            audited.add(markup)
            assert reader.serious_faults(within=HOST) == []
    page.get_by_role("button", name="Dark theme").click()
    assert reader.serious_faults("color-contrast", within=HOST) == []


def test_a_session_of_practice(new_reader, host):
    reader = new_reader(permissions=["clipboard-read", "clipboard-write"])
    page = reader.open("practise")
    card = page.locator(".problem")
    opening = problem_in(card)
    reader.unfold()
    page.wait_for_load_state("networkidle")
    assert gzipped_kb(host.requests) < 600

    # Answers typed before Python has arrived are marked when it does.
    host.runtime_flows.clear()
    card.locator("h2").focus()
    type_answers(page, opening, opening.key)
    page.keyboard.press("Enter")
    expect(page.locator(".problem-status")).to_contain_text("Loading Python")
    host.runtime_flows.set()
    expect(page.locator(".problem-status")).to_have_text("Every part is correct.")
    assert attempts(page, card.get_attribute("data-kind")) == [True]

    page.get_by_role("link", name="Practise this chapter: Duality").click()
    wait_for(page, ".problem h2:focus")
    expect(card).to_be_in_viewport()
    seen = []
    for _ in range(4):
        kind = card.get_attribute("data-kind")
        assert KINDS[kind].chapter == "duality" and not KINDS[kind].starred
        seen.append(problem_in(card).question)
        press(page, "Another one")
        wait_for(page, f".problem:not([data-kind={kind}])")
    page.go_back()
    wait_for(page, f".problem[data-kind={kind}]")
    assert problem_in(card).question == seen[-1]

    page.get_by_label("Topic").select_option("kind=capacity")
    wait_for(page, ".problem[data-kind=capacity]")
    card.get_by_role("textbox").first.fill("<b>1/0")
    page.keyboard.press("Enter")
    expect(card.locator(".part-mark").first).to_contain_text("“<” cannot be read")
    assert attempts(page, "capacity") == []
    press(page, "Show the solution")
    wait_for(page, ".worked-solution h3")
    assert attempts(page, "capacity") == [False]

    page.get_by_role("link", name="Link to this problem").click()
    expect(page.locator(".problem-status")).to_have_text("The link is copied.")
    setting, link = (
        card.locator(".setting").inner_text(),
        page.evaluate("navigator.clipboard.readText()"),
    )
    page.goto("about:blank")
    page.goto(link)
    expect(card.locator(".setting")).to_have_text(setting, use_inner_text=True)

    for fragment, cause in [("kind=gone&seed=1", "no such kind"), ("kind=kkt&seed=1e9", "damaged")]:
        page.evaluate(f"location.hash = '{fragment}'")
        expect(page.locator(".problem-status")).to_contain_text(cause)
        press(page, "Set another problem")
        expect(card).to_be_visible()


def test_the_mock_exam_survives_a_reload_and_is_marked_at_the_end(new_reader, host):
    reader = new_reader(viewport=PHONE)
    page = reader.open("mock_exam")
    press(page, "Start the exam")
    wait_for(page, "[data-stage=answering]")
    cards = page.locator(".problem[data-kind]").all()
    problems, kinds = map(problem_in, cards), [card.get_attribute("data-kind") for card in cards]
    problems = list(problems)
    assert len({KINDS[kind].chapter for kind in kinds}) == len(cards) == 8
    sheet = [problem.key for problem in problems]
    sheet[0] = [wrong_answer(part)[0] for part in problems[0].parts]
    for card, problem, answers in zip(cards, problems, sheet, strict=True):
        card.locator("h2").focus()
        type_answers(page, problem, answers)
    assert page.locator(".part-mark:not(:empty), .worked-solution").count() == 0
    assert reader.serious_faults(within=HOST) == []

    second = reader.context.new_page()
    second.goto(page.url)
    field = cards[1].get_by_role("textbox").last
    right = field.input_value()
    field.fill("3//8")
    expect(second.locator(".problem[data-kind]").nth(1).get_by_role("textbox").last).to_have_value(
        "3//8"
    )
    second.close()

    host.requests.clear()
    page.reload()
    expect(field).to_have_value("3//8")
    assert [path for path in host.requests if "python/" in path] == []
    press(page, "Mark my exam")
    expect(page.locator(HOST)).to_contain_text("Could not be read: 2(")
    assert page.locator(".part[data-status=right], .part[data-status=wrong]").count() == 0
    field.fill(right)
    press(page, "Mark my exam")
    total = sum(map(len, sheet))
    score = page.get_by_role("heading", name=f"You scored {total - len(sheet[0])} out of {total}")
    expect(score).to_be_focused()
    assert [attempts(page, kind) for kind in kinds] == [[False]] + [[True]] * 7

    page.reload()
    expect(score).to_be_visible()
    expect(field).not_to_be_editable()
    reader.unfold()
    assert page.locator(".worked-solution:visible").count() == 8
    assert page.evaluate(OVERFLOW) == 0
    assert reader.serious_faults(within=HOST) == []
    assert attempts(page, kinds[0]) == [False]
    press(page, "New exam")
    assert page.locator(".worked-solution:visible").count() == 8
    press(page, "Discard the exam")
    expect(page.get_by_role("button", name="Start the exam")).to_be_visible()


def test_clearing_the_readers_answers_clears_the_mock_exam(reader):
    page = reader.open("progress")
    page.evaluate("localStorage.setItem('svm-book:exam:1:/svm-book/', '{}')")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear answers").click()
    assert page.evaluate("localStorage.getItem('svm-book:exam:1:/svm-book/')") is None


def test_an_exam_stored_in_version_1_opens_and_a_changed_question_is_left_out(reader, host):
    page = reader.open("mock_exam")
    stored = (Path(__file__).parent / "version_1" / "exam.json").read_text(encoding="utf-8")
    exam = json.loads(stored)
    exam["questions"][1]["fingerprint"] += 1
    page.evaluate(
        "exam => localStorage.setItem('svm-book:exam:1:/svm-book/', exam)", json.dumps(exam)
    )
    page.reload()
    expect(page.get_by_role("textbox").first).to_have_value("-3")
    press(page, "Mark my exam")
    press(page, "Mark it anyway")
    expect(page.get_by_role("heading", name="You scored 2 out of 3")).to_be_visible()
    expect(page.locator(HOST)).to_contain_text("not marked, as the book has changed this question")


def test_without_javascript_there_is_an_example_of_each_kind_and_a_paper(new_reader):
    reader = new_reader(java_script_enabled=False)
    page = reader.open("practise")
    expect(page.locator(HOST)).to_contain_text("need JavaScript")
    links = page.locator(".kinds a:visible")
    assert links.count() == len(KINDS)
    links.first.press("Enter")
    expect(page.get_by_text("Find the functional margin of the point.")).to_be_in_viewport()
    expect(page.locator("summary", has_text="Solution")).to_have_count(len(KINDS))
    page = reader.open("mock_exam")
    assert page.locator("summary").all_text_contents()[-2:] == ["Question 8", "Answers"]


def test_each_chapter_links_to_its_kinds(reader):
    reader.page.goto(f"{reader.host.url}chapters/practise.html#practise-kernels")
    wait_for(reader.page, ".problem")
    expect(reader.page.locator("#practise-kernels h2")).to_be_in_viewport()
    for chapter in {kind.chapter for kind in KINDS.values()}:
        page = (BUILT_BOOK / "chapters" / f"{chapter}.html").read_text(encoding="utf-8")
        assert f'href="practise.html#practise-{chapter.replace("_", "-")}"' in page


def test_pyodide_gives_each_seed_the_same_problem(reader):
    code = (
        "import zlib\nfrom svmlib.exercises.problems import KINDS, generate\n"
        "found = (generate(k, s) for k in KINDS for s in [*range(20), 10**15 - 1])\n"
        "print(zlib.crc32(''.join(p.question + p.solution for p in found).encode()))"
    )
    printed = []
    exec(code, {"print": printed.append})
    page = reader.open(pages_with('"digest":')[0])
    reader.unfold()
    cell = page.locator(".cell.live").first
    type_code(cell, code)
    run(cell)
    expect(cell.locator(".cell_output > pre")).to_have_text(str(printed[0]))
