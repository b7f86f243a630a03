"""The points of an explorer: how they enter the state, and the fit to them."""

import math
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import svmlib
from svmlib.explorers.scene import State
from svmlib.problem import make_problem

MOST_POINTS = 2000
WIDE_ASPECT = 0.44
LONGEST_NAME = 100  # A share link holds no longer one.

Array = NDArray[np.float64]
Scaling = Callable[[Array], Array]  # from places in a plot to the coordinates of a fit

# fmt: off
_NEGATIVES = [[1.0, 1.2], [1.6, 2.6], [2.2, 0.8], [0.6, 3.4], [2.8, 1.9], [3.5, 0.6], [1.9, 3.7],
              [3.7, 1.6], [0.4, 2.1]]
_POSITIVES = [[4.6, 3.4], [5.4, 4.2], [6.6, 2.0], [6.0, 3.0], [7.2, 2.4], [4.4, 4.5], [7.0, 3.9],
              [7.7, 1.2], [7.9, 3.3]]
# fmt: on


def separated() -> tuple[Array, Array]:
    """Eighteen points with a clear gap between the classes."""
    return np.array(_NEGATIVES + _POSITIVES), np.repeat([-1.0, 1.0], len(_NEGATIVES))


def overlapping() -> tuple[Array, Array]:
    """The same, and six more that close the gap."""
    X, y = separated()
    negatives = [[3.1, 3.0], [4.7, 1.0], [5.1, 2.7]]
    positives = [[3.4, 4.0], [5.3, 1.8], [3.6, 2.4]]
    return np.vstack([negatives, X, positives]), np.concatenate([[-1] * 3, y, [1] * 3])


def opening(
    X: ArrayLike | None,
    y: ArrayLike | None,
    names: Sequence[str] | None = None,
    axis_names: Sequence[str] | None = None,
    default: Callable[[], tuple[ArrayLike, ArrayLike]] = overlapping,
    aspect: float = 0.6,
) -> State:
    """The keys of the state that hold the points, and a view of them with at most this aspect."""
    if X is None and y is None:
        X, y = default()
    if X is None or y is None:
        raise ValueError("Give both X and y, or neither to open on a toy set.")
    problem = make_problem(X, y, 1.0)
    if problem.X.shape[1] != 2:
        raise ValueError(f"An explorer draws 2 columns, but X has {problem.X.shape[1]}. Pick two.")
    rows = np.column_stack([problem.X, problem.y])
    check_points(rows)
    if names is None:
        signs = np.array_equal(problem.classes, [-1, 1])
        names = ["−1", "+1"] if signs else list(problem.classes)
    if axis_names is None:
        axis_names = getattr(X, "columns", ["feature 1", "feature 2"])
    if len(names) != 2 or len(axis_names) != 2:
        raise ValueError("names and axis_names each take two labels.")
    return {
        "points": [[first, second, int(label)] for first, second, label in rows.tolist()],
        "view": view_of(problem.X, aspect),
        "names": _shortened(names),
        "axis_names": _shortened(axis_names),
    }


def unlabelled(places: Array, view: Sequence[float], axis_names: Sequence[str]) -> State:
    """The same keys for points that have no class. Their single name tells the renderer so."""
    if len(axis_names) != 2:
        raise ValueError("axis_names takes two labels.")
    points = [[first, second, -1] for first, second in places.tolist()]
    check_points(points)
    return {
        "points": points,
        "view": list(view),
        "names": ["point"],
        "axis_names": _shortened(axis_names),
    }


def _shortened(names: Sequence[str]) -> list[str]:
    texts = map(str, names)
    return [text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 1]}…" for text in texts]


def check_points(points: ArrayLike) -> None:
    rows = np.asarray(points, dtype=float)
    if rows.size and (rows.ndim != 2 or rows.shape[1] != 3 or np.any(np.abs(rows[:, 2]) != 1)):
        raise ValueError("Each point is a row [x1, x2, label], with a label of -1 or +1.")
    if len(rows) > MOST_POINTS:
        raise ValueError(
            f"An explorer holds at most {MOST_POINTS:,} points, but got {len(rows):,}. "
            "Pass a sample of the rows."
        )


def view_of(X: Array, aspect: float) -> list[float]:
    """Left, right, bottom and top of a window that holds the points with room to spare."""
    low, high = X.min(axis=0), X.max(axis=0)
    across, up = (high - low).tolist()
    if up < 0.75 * WIDE_ASPECT * across:  # A taller window would be mostly empty.
        aspect = min(aspect, WIDE_ASPECT)
    half = max(0.57 * across, 0.61 * up / aspect) or 1.0
    x, y = ((low + high) / 2).tolist()
    decimals = 3 - math.floor(math.log10(half))
    ends = x - half, x + half, y - half * aspect, y + half * aspect
    return [round(end, decimals) for end in ends]


def arrays(state: State) -> tuple[Array, Array]:
    rows = np.fromiter(chain.from_iterable(state["points"]), float).reshape(-1, 3)
    return rows[:, :2], rows[:, 2]


def too_few(state: State) -> str:
    """What to tell a reader who has emptied a class, or "" if both have points."""
    labels = {label for _, _, label in state["points"]}
    if not labels:
        return "With no points there is nothing to separate. Add a point of each class."
    if len(labels) == 1:
        present, missing = state["names"][:: -1 if 1 in labels else 1]
        return (
            f"Every point is in class {present}, so there is nothing to separate them from. "
            f"Add a point of class {missing}."
        )
    return ""


_last_fit: dict[tuple[int, bool], Any] = {}


def fit(
    state: State, C: float, kernel: Any = None, sample_weight: ArrayLike | None = None
) -> "svmlib.solution.Fit":
    """The soft-margin fit. One gesture changes little, so the last fit is a good start."""
    X, y = arrays(state)
    shape = len(y), kernel is None
    start = _last_fit.pop(shape, None)
    _last_fit.clear()
    _last_fit[shape] = svmlib.soft_margin(
        X, y, C, sample_weight=sample_weight, kernel=kernel, start=start
    )
    return _last_fit[shape]
