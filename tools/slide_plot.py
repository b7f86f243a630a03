"""Letter a matplotlib figure again for a slide, in type that reads from the back of a room."""

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from tools.narrow_plot import move_below, panels_of

POINTS = 12.5  # A slide of 1280 × 720 gives a plot at least 1.6 pixels to the point.
LEGEND_DROP = 0.5  # Inches, to clear the ticks and the axis's name.


def covers_data(legend: Legend, ax: Axes) -> bool:
    box = Bbox.intersection(legend.get_window_extent().padded(5), ax.bbox)
    if box is None:
        return False
    curves = (line.get_transform().transform_path(line.get_path()) for line in ax.lines)
    dots = (part.get_offsets() for part in ax.collections if isinstance(part, PathCollection))
    return any(curve.intersects_bbox(box, filled=False) for curve in curves) or any(
        box.count_contains(ax.transData.transform(places)) for places in dots
    )


def enlarge_type(figure: Figure) -> None:
    for text in figure.findobj(Text):
        text.set_fontsize(max(POINTS, float(text.get_fontsize())))
    for ax in figure.axes:
        ax.tick_params(which="both", labelsize=POINTS)
    width = figure.get_figwidth() / len(panels_of(figure))
    # A legend that moves makes every panel lower, so those that stayed are looked at again.
    for _ in range(2):
        figure.draw_without_rendering()
        for ax in figure.axes:
            if (legend := ax.get_legend()) and covers_data(legend, ax):
                move_below(legend, width, POINTS, LEGEND_DROP)
