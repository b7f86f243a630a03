"""Drive every explorer and run every runnable cell of every chapter."""

import json

import pytest
from playwright.sync_api import expect

from svmlib.explorers.display import MIME_TYPE
from tests.web.page.book import cell_of, drawing, pages_with, run, stored_cells, wait_until_solved

NOTEBOOKS, WITH_EXPLORERS = pages_with('"digest":'), pages_with("explorer-host")


def stored_specs(cell):
    bundles = [output.get("data", {}) for output in cell.get("outputs", [])]
    return [json.loads(bundle[MIME_TYPE]) for bundle in bundles if MIME_TYPE in bundle]


def stored_text(cell):
    parts = []
    for output in cell.outputs:
        if output.output_type == "stream":
            parts.append(output.text)
        elif MIME_TYPE not in output.data:
            parts.append(output.data["text/plain"] + "\n")
    return "".join(parts)


def move_sliders(explorer):
    for slider in explorer.get_by_role("slider").all():
        ends = []
        for key in ("Home", "End"):
            slider.press(key)
            wait_until_solved(explorer)
            ends.append(drawing(explorer))
        assert ends[0] != ends[1], f"The slider {slider.get_attribute('aria-label')} is dead."


def edit_points(explorer, plot):
    count = int(plot.get_attribute("data-points"))
    # Enter adds a point, P selects it, the arrow moves it, and L relabels it.
    for keys, points in [
        (["Enter"], count + 1),
        (["p", "Shift+ArrowUp"], count + 1),
        (["l"], count + 1),
        (["Delete"], count),
    ]:
        if keys == ["l"] and "L relabels" not in plot.get_attribute("aria-label"):
            continue  # These points have no classes.
        before = drawing(explorer)
        for key in keys:
            plot.press(key)
        expect(plot).to_have_attribute("data-points", str(points))
        wait_until_solved(explorer)
        assert drawing(explorer) != before


def use_other_controls(explorer):
    for handles in explorer.locator("[role=application]:has(.svm-handle)").all():
        before = drawing(explorer)
        handles.press("n")
        handles.press("Shift+ArrowLeft")
        wait_until_solved(explorer)
        assert drawing(explorer) != before
    # A choice may add or remove controls, so each is looked for afresh.
    controls = explorer.locator(".svm-controls").locator("select, [type=checkbox], button")
    position = 0
    while position < controls.count():
        control = controls.nth(position)
        options = control.locator("option").count()
        for index in reversed(range(options)):
            control.select_option(index=index)
            wait_until_solved(explorer)
        if not options and control.inner_text() != "Play":
            control.dispatch_event("click")
            wait_until_solved(explorer)
        position += 1


def reset(explorer):
    explorer.get_by_role("button", name="Reset", exact=True).dispatch_event("click")
    wait_until_solved(explorer)


def check_explorers_before_and_after_python_loads(page, host, name):
    # ":light" saves Playwright a search of the whole page for shadow trees at each step.
    explorers = page.locator(":light(.svm-explorer:not(.quick-figure *))").all()
    assert len(explorers) == sum(len(stored_specs(cell)) for cell in stored_cells(name))
    openings = [explorer.locator(".svm-sentence").inner_text() for explorer in explorers]
    assert all(openings)
    for explorer in explorers:
        move_sliders(explorer)
        reset(explorer)

    host.runtime_flows.set()
    page.locator(".svm-explorer button:visible").first.focus()
    expect(page.locator(".python-status")).to_have_attribute("data-state", "ready")
    for explorer, opening in zip(explorers, openings, strict=True):
        for plot in explorer.locator(".svm-editable").all():
            edit_points(explorer, plot)
        move_sliders(explorer)
        use_other_controls(explorer)
        reset(explorer)
        # The browser's svmlib agrees with the one that built the page.
        expect(explorer.locator(".svm-sentence")).to_have_text(opening, timeout=2000)


def check_cells_against_their_stored_outputs(page, name):
    assert page.locator(".cell:not(.live):has(.cell_input):not(:has(.kernel-note))").count() == 0
    stored, differences = {f"cell-{cell.id}": cell for cell in stored_cells(name)}, []
    for cell_id in page.locator(".cell.live").evaluate_all("cells => cells.map(cell => cell.id)"):
        cell, original = cell_of(page, stored[cell_id].id), stored[cell_id]
        sentences = cell.locator(".svm-sentence")
        expected = (stored_text(original), sentences.all_text_contents())
        run(cell)
        text = "".join(cell.locator(".cell_output > pre").all_text_contents())
        if (shown := (text, sentences.all_text_contents())) != expected:
            differences.append(f"{original.source}\nstored: {expected}\nshown:  {shown}")
    assert not differences, "\n\n".join(differences)


@pytest.mark.parametrize("name", sorted({*NOTEBOOKS, *WITH_EXPLORERS}))
def test_explorers_work_and_cells_give_their_stored_outputs(reader, host, name):
    """One test for both, since opening a page and starting its Python takes most of the time."""
    host.runtime_flows.clear()
    page = reader.open(name)
    reader.unfold()
    reader.hollow_formulas()
    if name in WITH_EXPLORERS:
        check_explorers_before_and_after_python_loads(page, host, name)
    host.runtime_flows.set()
    if name in NOTEBOOKS:
        check_cells_against_their_stored_outputs(page, name)
