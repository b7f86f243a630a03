"""What a lecturer does with a figure: fill the screen, save a picture, and share a state."""

from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from svmlib.explorers import registry

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
SMALLEST_TYPE = """(root) => {
  const scale = root.getBoundingClientRect().width / root.offsetWidth;
  const words = root.querySelectorAll("*");
  return scale * Math.min(...[...words].map((w) => parseFloat(getComputedStyle(w).fontSize)));
}"""


def saved(view, name):
    with view.page.expect_download() as download:
        view.choose(name)
    return download.value.path()


@pytest.mark.parametrize("kind", registry.kinds())
def test_every_explorer_fills_the_screen_saves_and_shares(figure, kind):
    view = figure(kind, context=PROJECTOR)
    root = view.page.locator(".svm-explorer")
    for control in root.locator("input[type=range], input[type=checkbox]").all()[:1]:
        control.press("End" if control.get_attribute("type") == "range" else "Space")
    view.settle()
    state, usual = view.state, root.bounding_box()

    view.choose("Full screen")
    view.page.wait_for_function("document.fullscreenElement")
    box = root.bounding_box()
    assert box["width"] > 1200 and box["y"] + box["height"] <= 720
    assert root.evaluate(SMALLEST_TYPE) >= 20
    picture = ElementTree.parse(saved(view, "Save as SVG")).getroot()
    view.press("Exit full screen")
    view.page.wait_for_function("!document.fullscreenElement")
    assert root.bounding_box()["width"] == usual["width"]

    scene, text = registry.scene(kind, state), ElementTree.tostring(picture, encoding="unicode")
    words = [element.text for element in picture.findall(".//{*}text")]
    assert {key["label"] for key in scene["legend"]} <= set(words)
    assert picture.find("{*}desc").text == scene["sentence"]
    assert "var(" not in text and "color" not in text

    (view.press if kind == "playground" else view.choose)("Share")
    link = view.page.get_by_label("Link to this figure")
    expect(link).to_be_visible()
    address = link.input_value()
    view.press("Reset")
    view.page.evaluate("(address) => { location = address }", address)
    view.page.wait_for_function(
        "(s) => JSON.stringify(explorer.state) === JSON.stringify(s)", arg=state
    )
    expect(view.sentence).to_have_text(scene["sentence"])


def test_a_drag_in_full_screen_lands_under_the_pointer(figure):
    view = figure("soft_margin", context=PROJECTOR)
    view.choose("Full screen")
    view.drag((5.1, 2.7), (7, 0.6))
    assert view.state["points"][2] == pytest.approx([7, 0.6, -1], abs=0.06)
    view.page.keyboard.press("Escape")
    expect(view.page.locator(".svm-wide")).to_have_count(0)


def test_a_sentence_that_grows_stays_on_the_screen(figure):
    view = figure("confusion", context=PROJECTOR)
    view.choose("Full screen")
    view.page.evaluate("explorer.setStatus('A long remark. '.repeat(20))")
    root = view.page.locator(".svm-explorer").element_handle()
    view.page.wait_for_function("(root) => root.getBoundingClientRect().bottom <= 720", arg=root)


@pytest.mark.parametrize(
    ("theme", "paper", "positive"),
    [("light", (255, 255, 255), (213, 94, 0)), ("dark", (20, 24, 29), (255, 154, 82))],
)
def test_a_png_has_the_themes_colours(figure, theme, paper, positive):
    view = figure("kkt")
    view.page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", theme)
    with saved(view, "Save as PNG").open("rb") as file:
        pixels = (255 * imread(file)[..., :3]).round()
    assert pixels.shape[1] > 2000 and tuple(pixels[0, 0]) == paper
    assert np.sum(np.abs(pixels - positive).max(axis=2) < 25) > 2000
