"""The guess for points with coordinates: the interior-point method, on few rows if there are many.

A rough fit shows where the margin lies, and the rows near it are kept. The others form four
pools, by sign and side, and each pool enters as one point: its weighted mean, with its total C.
That is a small problem of the usual kind. If its answer meets KKT on every pooled row, it answers
the whole problem; if not, more rows are kept.
"""

from dataclasses import replace

import numpy as np

from svmlib.core.coordinates import Coordinates
from svmlib.core.dual import Dual
from svmlib.inputs import dense
from svmlib.solvers.active_set import active_set
from svmlib.solvers.interior_point import central_path

Rough = tuple[np.ndarray, float, float, np.ndarray]  # w, b, h, and y·r for each row

GROWTH = 6  # each sample has this many times the rows of the one before
MOST_STEPS = 25  # of Newton's method, on one sample


def multipliers(dual: Dual) -> np.ndarray:
    """β that is optimal but for a few rows."""
    n, d = len(dual.y), dual.points.dimension
    if n * (d + 25) ** 2 > 2e6 and n > 3 * _band_size(dual) and dual.total == 0:
        with dual.attempt("screening"):
            return _screened(dual)
    return _interior_point(dual)


def _interior_point(dual: Dual) -> np.ndarray:
    """β, from as many steps as it takes to tell which rows end at a bound."""
    share = max(dual.C.min() / dual.C.mean(), 1e-5)  # a heavy row must not hide a light one
    path = central_path(dual, tolerance=1e-15 * share)
    positive, ratios = next(path).positive, np.ones((4, len(dual.y)))
    with dual.attempt("interior point"):
        for point in path:
            dual.progress.step("interior point")
            size = share * _scale(dual, point.positive[2] - point.positive[3])
            gap = point.complementarity() / point.positive[0].sum() / size
            if not np.isfinite(gap):
                break
            positive, ratios = point.positive, point.positive / positive
            # In each pair, α and s or μ and ξ, one tends to 0 while the other settles.
            if gap < 1e-9 or (gap < 1e-4 and abs(ratios[:2] - ratios[2:]).min() > 0.5):
                break
    # Where rows tie, both of a pair tend to 0. So does any multiplier that is still falling fast.
    at_zero, at_C = ratios[:2] < np.maximum(ratios[2:], 0.6)
    return dual.y * np.where(at_zero, 0, np.where(at_C, dual.C, positive[0]))


def _screened(dual: Dual) -> np.ndarray:
    rough = _rough_fit(dual)[3]
    kept, size = np.zeros(len(rough), bool), 7 * _band_size(dual) // 4
    while True:
        kept[_smallest(abs(rough), size)] = True
        beta, r = _solve_pooled(dual, kept, rough > 0)
        violations = dual.violations(beta, r)
        wrong = np.flatnonzero(~kept & (violations > 1e-8 * _scale(dual, r)))
        if len(wrong) == 0:
            return beta
        kept[wrong[_smallest(-violations[wrong], size)]] = True
        size = 3 * size // 2


def _solve_pooled(dual: Dual, kept: np.ndarray, side: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """β and the residuals, where a pool's rows all take the same share of their C."""
    X, rows, pool = dual.points.X, np.flatnonzero(kept), np.int8(2) * (dual.y > 0) + side
    pool[rows] = 4
    used = np.array([k for k in range(4) if (pool == k).any()], dtype=np.int8)
    means = (pool == used[:, None]) * dual.C
    totals = means.sum(axis=1)
    means /= totals[:, None]
    y, C = np.append(dual.y[rows], 2 * (used > 1) - 1), np.append(dual.C[rows], totals)
    target = y if dual.is_classifier else np.append(dual.target[rows], means @ dual.target)
    points = Coordinates(np.vstack([dense(X[rows]), means @ X]))
    small = replace(dual, points=points, y=y, C=C, target=target)
    w, beta, basis = active_set(small, _interior_point(small))
    shares = np.bincount(used, beta[len(rows) :] / totals, minlength=5)
    whole = shares[pool] * dual.C
    whole[rows] = beta[: len(rows)]
    return whole, dual.residuals(w, small.residuals(w)[basis[0]])


def _scale(dual: Dual, r: np.ndarray) -> float:
    """The size of a residual. A close regression leaves them far smaller than the targets."""
    return 1.0 if dual.is_classifier else float(np.clip(np.median(abs(r)), 1e-7, 1))


def _band_size(dual: Dual) -> int:
    """Enough rows to hold the margin in place."""
    return int(10 + 1.5 * (dual.points.dimension + len(dual.y) ** 0.5))


def _smallest(values: np.ndarray, count: int) -> np.ndarray:
    return values.argpartition(count)[:count] if count < len(values) else np.arange(len(values))


def _rough_fit(dual: Dual) -> Rough:
    """A fit with a smoothed hinge, started from the fit to a random sample where rows are many."""
    y, d = dual.y, dual.points.dimension
    if len(y) < GROWTH * (100 + 8 * d):
        return _smoothed_newton(dual, np.zeros(d), 0.0, 1.5)
    # A rare class is sampled more densely, and weighs no more for it.
    share = np.count_nonzero(y > 0) / len(y)
    chances = np.minimum(1, (1 + 0.5 / np.array([1 - share, share])) / (2 * GROWTH))
    draws = np.random.default_rng(0).random(len(y), dtype=np.float32)
    rows = np.flatnonzero((y < 0) & (draws < chances[0]) | (y > 0) & (draws < chances[1]))
    C = dual.C[rows] / np.where(y[rows] > 0, chances[1], chances[0])
    points = Coordinates(dual.points.X[rows])
    w, b, h, _ = _rough_fit(replace(dual, points=points, y=y[rows], C=C, target=dual.target[rows]))
    return _smoothed_newton(dual, w, b, min(1.5, 1.5 * h))


def _smoothed_newton(dual: Dual, w: np.ndarray, b: float, h: float) -> Rough:
    """Newton's method on a hinge whose corner is a parabola over residuals within h of 0.

    Only that band of rows enters the Hessian. It narrows as the fit settles.
    """
    y, C, size = dual.y, dual.C, _band_size(dual)
    yr, before = y * dual.residuals(w, b), np.inf
    for _ in range(MOST_STEPS):
        dual.progress.step("smoothed Newton")
        distance = abs(yr)
        if np.count_nonzero(distance < h) < size:
            h = np.partition(distance, size)[size] * (1 + 1e-9)
        band = np.flatnonzero(distance < h)
        share = 0.5 + yr / (2 * h)  # between 0 and 1, this is α/C
        solve = dual.newton_system(w, y * C * share.clip(0, 1), 2 * h / C[band], band)
        dw, db, _ = solve(np.zeros(len(band)))
        change = y * (dual.points.scores(dw) + db)
        t = _line_search(share, change / (2 * h), C * change, w @ dw, dw @ dw)
        w, b, yr = w + t * dw, b + t * db, yr - t * change
        if abs(change[band]).mean() < (0.6 if t > 0.5 else 0.25) * h:
            if len(band) < 1.5 * size or (len(band) > 0.8 * before and h < 0.1 * _scale(dual, yr)):
                break
            h, before = 0.4 * h, len(band)
    return w, b, h, yr


def _line_search(
    share: np.ndarray, change: np.ndarray, rates: np.ndarray, along: float, square: float
) -> float:
    """A step at whose end the smoothed objective is still falling, or rising only gently."""

    def slope(t: float) -> float:
        return along + t * square - rates @ (share - t * change).clip(0, 1)

    t, first = 1.0, slope(0.0)
    for _ in range(30):
        last = slope(t)
        if not last > 0.3 * abs(first):
            break
        t *= np.clip(first / (first - last), 0.1, 0.7)
    return t
