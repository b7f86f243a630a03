"""Lay a matplotlib figure out again for a phone: panels stacked, and legends under them."""

import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.transforms import ScaledTranslation

# Lengths are in inches. On a screen of 360 px, this width makes 10-point labels 12 px high.
WIDTH = 3.8
PLOT_WIDTH, PLOT_HEIGHT = 3.1, 2.2  # Of a panel, inside its axes.
LABELS_HEIGHT, TITLE_HEIGHT = 0.62, 0.3
LEGEND_POINTS, LEGEND_DROP = 8.33, 0.42
PICTURES_IN_A_ROW = 3


def panels_of(figure: Figure) -> list[list[Axes]]:
    """The axes of each panel, in reading order. Twin axes share one, and a colour bar has none."""
    panels: dict[object, list[Axes]] = {}
    for ax in figure.axes:
        if place := ax.get_subplotspec():
            panels.setdefault(place, []).append(ax)
    return list(panels.values())


def plot_height(ax: Axes) -> float:
    if ax.get_aspect() == "auto":
        return PLOT_HEIGHT
    return PLOT_WIDTH * min(ax.get_data_ratio() * float(ax.get_aspect()), 1.2)


def move_below(legend: Legend, width: float, points: float, drop: float) -> float:
    """Put a legend `drop` inches under its panel. Returns the height that it now needs."""
    owner, figure = legend.parent, legend.get_figure(root=True)
    assert figure is not None
    handles: list[Any] = legend.legend_handles
    labels = [text.get_text() for text in legend.get_texts()]
    options: dict[str, Any] = {
        "title": legend.get_title().get_text(),
        "fontsize": points,
        "frameon": False,
    }
    if isinstance(owner, Axes):
        under_labels = ScaledTranslation(0, -drop, figure.dpi_scale_trans)
        place = {"bbox_to_anchor": (0.5, 0), "bbox_transform": owner.transAxes + under_labels}
        options |= place | {"loc": "upper center"}
    else:
        options["loc"] = "outside lower center"
    for columns in (3, 2, 1):
        if legend in figure.legends:  # An axes' legend is replaced by its next one.
            figure.legends.remove(legend)
        legend = owner.legend(handles, labels, ncols=columns, columnspacing=1, **options)
        box = legend.get_window_extent()
        if box.width / figure.dpi <= width:
            break
    return box.height / figure.dpi + 0.1


def make_narrow(figure: Figure) -> None:
    panels = panels_of(figure)
    are_pictures = not any(ax.axison for ax, *_ in panels)
    columns = min(len(panels), PICTURES_IN_A_ROW) if are_pictures else 1
    rows = math.ceil(len(panels) / columns)
    heights = [plot_height(panels[row * columns][0]) / columns for row in range(rows)]
    height = sum(heights) + rows * (0.1 if are_pictures else LABELS_HEIGHT)
    height += TITLE_HEIGHT * sum(bool(ax.get_title()) for ax, *_ in panels[::columns])

    grid = figure.add_gridspec(rows, columns, height_ratios=heights)
    for position, panel in enumerate(panels):
        for ax in panel:
            ax.set_subplotspec(grid[position])
            for text in (ax.title, ax.xaxis.label):
                text.set_wrap(True)
            ax.title.set_fontsize("medium")
    legends = [*figure.legends, *(ax.get_legend() for ax in figure.axes)]
    for legend in filter(None, legends):
        height += move_below(legend, PLOT_WIDTH, LEGEND_POINTS, LEGEND_DROP)
    figure.set_size_inches(WIDTH, height)
    figure.set_layout_engine("constrained", h_pad=0.08)
