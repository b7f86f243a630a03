"""The vector versions of plots that are less plain than the sample book's."""

import itertools
import re

import matplotlib.pyplot as plt
import pytest
from matplotlib.text import Text

from svmlib import palette, plots
from tools.narrow_plot import make_narrow
from tools.plot_formatter import versions
from tools.slide_plot import POINTS, enlarge_type
from web.html.pictures import INK, darken
from web.plot_versions import FIXED_COLOURS, WIDE


@pytest.fixture
def two_panels():
    figure, (first, second) = plots.figure(columns=2)
    for count in range(5):
        first.plot([0, 1], [0, count], label=f"a rather long label, number {count}")
    first.legend()
    first.twinx().set_ylabel("another scale")
    figure.colorbar(second.pcolormesh([[0, 1], [1, 0]], cmap="gray"))
    second.text(0.5, 0.5, "on the map", color=palette.PAPER)
    yield figure, first, second
    plt.close(figure)


def test_stacked_panels_and_their_legend_fit_without_overlapping(two_panels):
    figure, first, second = two_panels
    make_narrow(figure)
    figure.draw_without_rendering()
    boxes = [part.get_window_extent() for part in (first, first.get_legend(), second)]
    assert all(upper.y0 > lower.y1 for upper, lower in itertools.pairwise(boxes))
    assert all(box.x0 >= 0 and box.x1 <= figure.bbox.x1 for box in boxes)
    assert len(first.get_legend().get_texts()) == 5


def test_on_a_slide_all_type_is_large_and_the_legend_leaves_the_curves(two_panels):
    figure, first, _ = two_panels
    enlarge_type(figure)
    figure.draw_without_rendering()
    assert min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text()) >= POINTS
    assert first.get_legend().get_window_extent().y1 < first.get_window_extent().y0


def test_versions_repeat_exactly_and_what_lies_on_a_colour_map_keeps_its_colour(two_panels):
    figure, *_ = two_panels
    files = versions(figure)
    assert files == versions(figure) and plt.get_fignums().count(figure.number) == 1
    dark = darken(files[WIDE]).decode()
    assert f"stroke: {INK}" in dark and palette.NEGATIVE not in dark
    assert re.search(rf'id="{FIXED_COLOURS}[^>]*>\s*<g style="fill: {palette.PAPER}', dark)
