"""A scene: what to draw, in terms that know nothing of SVMs.

Marks are given in data coordinates and sent as whole numbers from 0 to UNITS across their panel,
so a renderer needs no scales, and a scene compresses well.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmlib.explorers.controls import Control
from svmlib.explorers.ticks import linear_ticks, log_ticks, number

State = dict[str, Any]
Array = NDArray[np.float64]
Ticks = dict[Any, str]
Curves = Sequence[ArrayLike] | NDArray[Any]

UNITS = 1000
FAR = 1000 * UNITS  # Browsers draw nothing of a path that reaches much further.


@dataclass
class Panel:
    """A plot. `width` is its share of the page, and `aspect` its height over its width."""

    xlim: Sequence[float]
    ylim: Sequence[float]
    xlabel: str = ""
    ylabel: str = ""
    title: str = ""
    xlog: bool = False
    ylog: bool = False
    width: float = 1.0
    aspect: float = 0.6
    xticks: Ticks | None = None
    yticks: Ticks | None = None
    scrub: str | None = None
    equal: bool = False
    editable: bool = False
    capacity: int = 0
    point_size: float = 4.0
    marks: list[dict[str, Any]] = field(default_factory=list)
    handles: list[dict[str, Any]] = field(default_factory=list)

    def line(self, x: ArrayLike, y: ArrayLike, colour: str = "ink", **style: Any) -> None:
        self.lines([np.column_stack([x, y])], colour, **style)

    def vline(self, x: float, colour: str = "muted", **style: Any) -> None:
        self.lines([_pairs(x, self.ylim)], colour, **style)

    def hline(self, y: float, colour: str = "muted", **style: Any) -> None:
        self.lines([_pairs(self.xlim, y)], colour, **style)

    def lines(
        self,
        curves: Curves,
        colour: str = "ink",
        width: float = 1.5,
        dash: bool = False,
        opacity: float = 1.0,
    ) -> None:
        self._path("lines", curves, colour=colour, width=width, dash=dash, opacity=opacity)

    def area(self, loops: Curves, colour: str = "ink", opacity: float = 0.12) -> None:
        self._path("area", loops, colour=colour, opacity=opacity)

    def bars(
        self,
        x: ArrayLike,
        heights: ArrayLike,
        colour: str = "ink",
        width: float = 0.8,
        base: ArrayLike = 0.0,
        opacity: float = 0.85,
    ) -> None:
        x, top = np.asarray(x), np.asarray(base) + np.asarray(heights)
        corners = np.empty((4, 2, np.broadcast(x, top).size))
        corners[:2, 0], corners[2:, 0] = x - width / 2, x + width / 2
        corners[::3, 1], corners[1:3, 1] = base, top
        self.area(corners.transpose(2, 0, 1), colour, opacity)

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = "ink",
        shape: str = "circle",
        size: float = 4.0,
        opacity: float = 1.0,
        rows: ArrayLike | None = None,
    ) -> None:
        if len(xy := _pairs(x, y)):
            linked = {} if rows is None else {"rows": np.asarray(rows).tolist()}
            style = {"colour": colour, "shape": shape, "size": size, "opacity": opacity}
            self.marks.append({"type": "dots", **style, **linked, "xy": xy})

    def text(
        self, x: float, y: float, words: str, colour: str = "ink", anchor: str = "middle"
    ) -> None:
        style = {"colour": colour, "anchor": anchor}
        self.marks.append({"type": "text", **style, "words": words, "xy": _pairs(x, y)})

    def handle(self, key: str, label: str, joins: str | None = None) -> None:
        """Let the reader drag `state[key]`, an [x, y] pair, on a panel with linear axes."""
        self.handles.append({"key": key, "label": label, "joins": joins})

    def _path(self, kind: str, curves: Curves, **style: Any) -> None:
        if len(curves) == 0:
            return
        runs: int | list[int]
        if isinstance(curves, np.ndarray):
            runs, xy = curves.shape[1], curves.astype(float).reshape(-1, 2)
        else:
            pieces = [np.asarray(curve, dtype=float).reshape(-1, 2) for curve in curves]
            runs, xy = [len(piece) for piece in pieces], np.concatenate(pieces)
        if len(xy):
            self.marks.append({"type": kind, **style, "runs": runs, "xy": xy})

    def _in_units(self, pieces: list[Array]) -> list[list[int]]:
        """x₀, y₀, x₁, y₁, ... of each piece. A numpy call costs more than a small piece does."""
        xy = np.concatenate(pieces)
        for place, (low, high), log in zip(
            xy.T, (self.xlim, self.ylim), (self.xlog, self.ylog), strict=True
        ):
            if log:
                place[:], low, high = np.log(np.maximum(place, 1e-300)), np.log(low), np.log(high)
            place -= low
            place *= UNITS / np.float64(high - low)
        within = np.fmin(np.fmax(np.rint(xy), -FAR), FAR)  # fmax sends NaN out of sight.
        whole = within.astype(np.int32).ravel().tolist()
        ends = accumulate((piece.size for piece in pieces), initial=0)
        return [whole[start:end] for start, end in pairwise(ends)]

    def to_json(self) -> dict[str, Any]:
        xticks = _ticks(self.xticks, self.xlim, self.xlog, 7 * self.width**0.5)
        yticks = _ticks(self.yticks, self.ylim, self.ylog, 3.5 + 4 * self.aspect)
        on_axes = _pairs([*xticks], self.ylim[0]), _pairs(self.xlim[0], [*yticks])
        across, up, *places = self._in_units([*on_axes, *(mark["xy"] for mark in self.marks)])
        return vars(self) | {
            "type": "plot",
            "xlim": [float(end) for end in self.xlim],
            "ylim": [float(end) for end in self.ylim],
            "xticks": _in_sight(across[::2], xticks),
            "yticks": _in_sight(up[1::2], yticks),
            "marks": [mark | {"xy": xy} for mark, xy in zip(self.marks, places, strict=True)],
        }


def _pairs(x: ArrayLike, y: ArrayLike) -> Array:
    xy = np.empty((np.broadcast(x, y).size, 2))
    xy[:, 0], xy[:, 1] = x, y
    return xy


def _ticks(given: Ticks | None, limits: Sequence[float], log: bool, most: float) -> Ticks:
    if given is not None:
        return given
    return (log_ticks if log else linear_ticks)(min(limits), max(limits), most)


def _in_sight(places: list[int], ticks: Ticks) -> list[list[Any]]:
    return [[at, text] for at, text in zip(places, ticks.values(), strict=True) if 0 <= at <= UNITS]


@dataclass
class Cell:
    """A table's cell, on a background of its own colour if `shade` is above 0."""

    text: str
    colour: str = "ink"
    shade: float = 0.0


@dataclass
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    title: str = ""
    width: float = 1.0

    def to_json(self) -> dict[str, Any]:
        cells = [[c if isinstance(c, Cell) else Cell(str(c)) for c in row] for row in self.rows]
        rows = [[vars(c) | {"shade": round(float(c.shade), 2)} for c in row] for row in cells]
        return vars(self) | {"type": "table", "header": list(self.header), "rows": rows}


@dataclass
class Readout:
    label: str
    value: str | float
    colour: str = "ink"

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "value": self.value if isinstance(self.value, str) else number(self.value)
        }


@dataclass
class Key:
    """An entry of the legend: a "line", "dash", "area" or one of the shapes of a dot."""

    label: str
    colour: str
    shape: str = "line"


@dataclass
class Scene:
    """`update` holds the model's own changes to the state; `shareable` asks for a share link.

    A `draft` leaves out something slow, and is replaced when the reader pauses.
    """

    panels: Sequence[Panel | Table]
    sentence: str
    controls: Sequence[Control] = ()
    readouts: Sequence[Readout] = ()
    legend: Sequence[Key] = ()
    update: State = field(default_factory=dict)
    shareable: bool = False
    draft: bool = False

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "panels": [panel.to_json() for panel in self.panels],
            "controls": [control.to_json() for control in self.controls],
            "readouts": [readout.to_json() for readout in self.readouts],
            "legend": [vars(key) for key in self.legend],
        }
