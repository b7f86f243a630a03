"""A redraw changes the nodes that are there, and must leave nothing of the scene before."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import svmlib
from svmlib.explorers import data, drawing, registry
from svmlib.explorers.scene import UNITS, Panel

# A plot's margin for ticks only grows, which moves its shapes, so places are left out.
STYLES = """() => [...document.querySelectorAll(".svm-plot g > :not(.svm-cursor)")].map((node) => {
  const isPlace = (name) => /^(d|c?x|c?y|transform)$/.test(name);
  const pairs = [...node.attributes].map(({ name, value }) => [name, isPlace(name) || value]);
  return [node.localName, node.textContent, Object.fromEntries(pairs)];
})"""
POINTS = """() => [...document.querySelectorAll(".svm-points path")].flatMap((path) =>
  path.getAttribute("d").match(/M[^al]+/g).map((start) => {
    const [x, y] = start.slice(1).split(" ").map(Number);
    return [x, y, path.getAttribute("fill").includes("positive") ? 1 : -1];
  }))"""


@pytest.mark.parametrize("kind", registry.kinds())
def test_reset_brings_back_the_opening_shapes(figure, kind):
    view = figure(kind)
    opening = view.page.evaluate(STYLES)
    for key in ("Home", "End"):
        for slider in view.page.get_by_role("slider").all():
            slider.press(key)
            view.settle()
    for box in view.page.get_by_role("checkbox").all():
        box.click()
        view.settle()
    if view.plot.count():
        for key in ("p", "l", "Delete"):
            view.plot.press(key)
            view.settle()
    view.press("Reset")
    assert opening and view.page.evaluate(STYLES) == opening


def test_every_point_is_drawn_once_in_its_place_through_any_edit(figure):
    view = figure("soft_margin")

    def check():
        view.settle()
        inside = view.plot.locator("svg svg")
        width, height = (float(inside.get_attribute(side)) for side in ("width", "height"))
        left, right, bottom, top = view.state["view"]
        drawn = np.array(view.page.evaluate(POINTS))
        assert len(drawn) == len(view.state["points"])
        for x, y, label in view.state["points"]:
            # An outline starts at a circle's left, or at a triangle's tip.
            across = width * (x - left) / (right - left) - 5 * (label < 0)
            down = height * (top - y) / (top - bottom) - 7 * (label > 0)
            assert abs(drawn - [across, down, label]).max(axis=1).min() < 0.2

    check()
    view.drag((5.1, 2.7), (7, 0.6))
    check()
    view.drag((1.0, 1.2), (2.6, 4.5))
    check()
    for action in ("Relabel", "Undo", "Undo", "Undo", "Delete", "Reset"):
        view.press(action)
        check()


def test_a_mark_keeps_the_values_that_it_was_given():
    panel, place = Panel((0, 1), (1, 100), ylog=True), np.array([[[0.0, 1.0], [0.5, 10.0]]])
    panel.lines(place)
    panel.area([place[0]])
    panel.dots(*place[0].T)
    place += 1
    assert [mark["xy"] for mark in panel.to_json()["marks"]] == [[0, 0, UNITS / 2, UNITS / 2]] * 3


def test_slow_curves_wait_for_a_pause_while_the_band_follows_a_drag(figure):
    X, y = svmlib.datasets.blobs(80)
    view = figure("validation_curve", X, y)
    view.page.clock.install()
    view.page.clock.pause_at(2**32)
    view.page.mouse.move(*view.pixel(*X[0]))
    view.page.mouse.down()
    for step in range(1, 4):
        view.page.mouse.move(*view.pixel(*X[0] * (1 - step / 4)))
        view.page.wait_for_function(f"drawn.length === {1 + step}", polling="raf")
    fit = svmlib.soft_margin(*data.arrays(view.state), view.state["C"])
    expect(view.sentence).to_have_text(drawing.describe(fit))
    expect(view.page.get_by_text("drawn when you pause")).to_have_count(2)
    expect(view.page.locator(".svm-explorer")).to_have_attribute("aria-busy", "true")

    view.page.clock.resume()
    view.settle()
    whole = registry.scene("validation_curve", view.state)
    assert "cross-validation" in whole["sentence"] and not whole["draft"]
    expect(view.sentence).to_have_text(whole["sentence"])

    # The slider needs no new curves, so it never sees a draft.
    before = view.page.evaluate("drawn.length")
    view.page.get_by_role("slider").press("Home")
    view.settle()
    assert view.page.evaluate("drawn.length") == before + 1


def test_a_draft_left_by_another_view_is_completed(figure):
    view = figure("validation_curve", *svmlib.datasets.blobs(81))
    state = view.state | {"points": view.state["points"][1:]}
    draft = registry.scene("validation_curve", state, hurried=True)
    assert draft["draft"]
    view.page.evaluate("([state, scene]) => explorer.show(state, scene)", [state, draft])
    expect(view.sentence).to_contain_text("cross-validation misclassifies")
    view.settle()


def test_two_figures_both_keep_their_curves():
    data_sets = [svmlib.datasets.blobs(60, seed=seed) for seed in range(2)]
    for explorer in [svmlib.explorers.validation_curve(X, y) for X, y in data_sets]:
        assert not registry.scene("validation_curve", explorer.state | {"C": 2}, True)["draft"]


def test_series_are_read_by_position_and_a_rule_takes_an_array_of_one():
    panel = Panel((0, UNITS), (0, UNITS))
    panel.bars([5, 9], pd.Series([1, 2]), width=2, base=pd.Series([30, 10], index=[1, 0]))
    panel.vline(np.array([2.0]))
    bars, rule = (mark["xy"] for mark in panel.to_json()["marks"])
    assert bars == [4, 30, 4, 31, 6, 31, 6, 30, 8, 10, 8, 12, 10, 12, 10, 10]
    assert rule == [2, 0, 2, UNITS]


def test_whole_number_points_are_drawn_as_their_floats_are():
    X, y = np.array([[0, 0], [1, 2], [2, 1], [3, 3]]), np.array([-1, 1, -1, 1])
    fit, panels = svmlib.soft_margin(X, y, C=0.1), [Panel((-1, 4), (-1, 4)) for _ in range(2)]
    for panel, points in zip(panels, (X, X.astype(float)), strict=True):
        drawing.linear_fit(panel, fit, points, y)
    assert fit.slack.any() and panels[0].to_json() == panels[1].to_json()
