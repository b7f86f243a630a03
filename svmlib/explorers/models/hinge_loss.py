"""Each point's place on the hinge, linked to its place in the plane."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from svmlib import losses
from svmlib.explorers import data, drawing
from svmlib.explorers.controls import c_slider
from svmlib.explorers.display import Explorer, show
from svmlib.explorers.scene import Key, Panel, Readout, Scene, State
from svmlib.explorers.ticks import number

CAPTION = (
    "The same points twice: in the plane, and on the graph of the hinge loss, at their "
    "functional margin y g(x). A point's hinge loss equals its slack."
)
LOWEST, HIGHEST = -2.5, 3.5


def hinge_loss(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    C: float = 1.0,
    *,
    names: Sequence[str] | None = None,
    axis_names: Sequence[str] | None = None,
) -> Explorer:
    """Vary C, and watch the points slide along the hinge."""
    return show("hinge_loss", **data.opening(X, y, names, axis_names, aspect=0.8), C=C)


def scene(state: State) -> Scene:
    plane, curve, controls = drawing.plane(state), _loss_curves(), [c_slider()]
    drawing.pair(plane, curve, strip_aspect=0.28)
    if lesson := data.too_few(state):
        return Scene([plane, curve], lesson, controls)
    X, y = data.arrays(state)
    fit = data.fit(state, state["C"])
    drawing.linear_fit(plane, fit, X, y)

    shown = np.clip(fit.margins, LOWEST, HIGHEST)
    places = np.column_stack([shown, losses.hinge(shown)])
    curve.point_size = plane.point_size
    drawing.points(curve, places, y, linked=True)

    violations, wrong = int(np.sum(fit.slack > 1e-9)), drawing.mistakes(fit)
    mean_loss = round(float(fit.slack.mean()), 9)
    sentence = (
        f"The hinge loss is positive for {violations or 'none'} of the {len(y)} points, and the "
        f"0–1 loss for {wrong or 'none'}. The mean hinge loss, {number(mean_loss)}, is an upper "
        f"bound on the training error, {number(wrong / len(y))}."
    )
    if np.any(shown != fit.margins):
        sentence += " Points beyond the axis are drawn at its ends."
    readouts = [
        Readout("mean hinge loss", mean_loss, "slack"),
        Readout("training error", wrong / len(y)),
        Readout("λ = 1/(CN)", 1 / (fit.C * len(y))),
    ]
    legend = [*drawing.BAND_KEYS, drawing.SUPPORT_KEY, Key("slack = hinge loss", "slack")]
    sentence = drawing.explained(sentence, fit, y)
    return Scene([plane, curve], sentence, controls, readouts, legend)


def _loss_curves() -> Panel:
    xlim, ylim = (LOWEST - 0.2, HIGHEST + 0.2), (-0.2, 1.2 - LOWEST)
    ticks = {at: number(at) for at in range(-2, 4)}
    panel = Panel(xlim, ylim, "functional margin y g(x)", "loss", xticks=ticks)
    panel.vline(1, "ink", width=1, dash=True, opacity=0.5)
    panel.line([xlim[0], 0, 0, xlim[1]], [1, 1, 0, 0], "muted")
    corners = np.array([xlim[0], 1, xlim[1]])
    panel.line(corners, losses.hinge(corners), "slack", width=2)
    panel.text(-1.35, 2.8, "hinge", "slack", "start")
    panel.text(LOWEST - 0.1, 0.62, "0–1 loss", "muted", "start")
    return panel
