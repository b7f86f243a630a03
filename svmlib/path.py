"""The solution for every C at once.

While the same rows stay on the margin, the KKT equations are linear with a right-hand side that
is linear in C, and so are w and α. The path follows one such piece until a multiplier meets a
bound or a row meets the margin, changes the basis by that one row, and goes on.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.core.coordinates import Coordinates
from svmlib.core.dual import Dual
from svmlib.core.linear_algebra import centred, in_own_span
from svmlib.core.rounding import ROUNDING
from svmlib.fit import classify
from svmlib.inputs import as_cost
from svmlib.losses import best_intercepts
from svmlib.problem import Problem, make_problem
from svmlib.progress import Progress
from svmlib.solution import ConvergenceError, Fit
from svmlib.solvers.active_set import active_set
from svmlib.solvers.guess import guess, smallest_cost

MOST_PATH_WORK = 2 * 10**10  # about N pieces, each a few passes over X and a factorisation
TIE = 1e-9  # events whose values of C differ by a smaller share than this count as one


class Path:
    """The soft-margin solution as a function of C. Make one with `c_path`.

    Attributes:
        breakpoints: The ascending values of C at which w bends. After the last, w is constant.
    """

    def __init__(self, problem: Problem, progress: Progress) -> None:
        n, d = problem.X.shape
        if n**2 * (min(n, d) + 20) + n * min(n, d) ** 3 // 10 > MOST_PATH_WORK:
            raise ValueError(
                f"X is too large for the whole path: it is {n:,} × {d:,}, and the limit is "
                f"N²(k + 20) + Nk³/10 ≤ {MOST_PATH_WORK:.0e}, where k = min(N, d). "
                "Call soft_margin for a grid of values of C."
            )
        self._problem = replace(problem, X=problem.X.copy(), weight=problem.weight.copy())
        self._rows = np.flatnonzero(problem.weight)
        y, weight = problem.y[self._rows], problem.weight[self._rows]
        points = self._points = Coordinates(*centred(problem.X[self._rows]))
        self._axes = None
        if points.dimension > len(y):
            X, self._axes = in_own_span(points.X)
            points = Coordinates(X)
        with np.errstate(all="ignore"):
            pieces = list(trace(Dual(points, y, weight, y, progress=progress)))
        self._starts, self._w = map(np.array, zip(*pieces, strict=True))
        # Among ties the basis can change with no effect on w.
        slopes = self._w[:, 1] * np.ptp(points.X, axis=0)
        size = np.maximum(abs(slopes[1:]), abs(slopes[:-1])).max(axis=1)
        self.breakpoints = self._starts[1:][abs(np.diff(slopes, axis=0)).max(axis=1) > 1e-9 * size]
        self.breakpoints.setflags(write=False)

    def at(self, C: float) -> Fit:
        """The fit at this C, certified like any other."""
        return classify(replace(self._problem, C=as_cost(C)))

    def coefficients(self, Cs: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """w, as one row for each finite C, and b. They are read off the path, not certified."""
        Cs = np.array([as_cost(C) for C in np.ravel(Cs)])
        if np.isinf(Cs).any():
            raise ValueError("coefficients needs finite values of C. Use at(C) for C = inf.")
        lines = self._w[self._starts.searchsorted(Cs, side="right") - 1]
        W = lines[:, 0] + Cs[:, None] * lines[:, 1]
        W = W if self._axes is None else W @ self._axes.T
        y, weight = self._problem.y[self._rows], self._problem.weight[self._rows]
        b = [sum(best_intercepts(self._points.scores(w), y, weight)) / 2 for w in W]
        return W, b - W @ self._points.origin

    def __repr__(self) -> str:
        count = len(self.breakpoints)
        if count == 0:
            return "Path with no breakpoint: w = 0 for every C"
        first, last = self.breakpoints[[0, -1]]
        return (
            f"Path with {count} breakpoint{'s' * (count > 1)}, from C = {first:.4g} to {last:.4g}"
        )


def c_path(X: Any, y: Any, sample_weight: Any = None) -> Path:
    """The exact solution of the soft-margin problem for all C > 0.

    >>> path = c_path([[-1], [1]], [-1, 1])
    >>> path.breakpoints, path.at(0.25).w, path.at(100).w
    (array([0.5]), array([0.5]), array([1.]))
    """
    return Path(make_problem(X, y, 1.0, sample_weight), Progress())


def trace(dual: Dual) -> Iterator[tuple[float, np.ndarray]]:
    """Given the dual at C = 1, each piece's first C, and w₀ and w₁ such that w = w₀ + C w₁ on it.

    Rows outside the basis keep their β/C. The basis is never empty: where no row is free it keeps
    one at a bound, which holds b at one end of its interval. Where events tie, their order is lost
    in rounding, so the active-set method finds the basis just beyond them.
    """
    points, y, weight, lower, upper = dual.points, dual.y, dual.C, dual.lower, dual.upper
    nothing, sizes = np.zeros(len(y)), abs(points.X)

    def anchor(C: float, beta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        _, beta, basis = active_set(replace(dual, C=C * weight), beta)
        shares = np.where(abs(beta) == C * weight, y * weight, beta / C)
        shares[basis] = 0
        return shares, basis

    start, jump, C = 0.0, TIE, smallest_cost(dual)
    shares, basis = anchor(C, guess(replace(dual, C=C * weight), nothing))
    for _ in range(1000 + 50 * len(y)):
        dual.progress.step("regularisation path", detail=f", at C = {C:.3g}")
        solve, pivot = points.margin_equations(basis), basis[0]
        (w0, beta0), (w1, beta1) = solve(nothing, y[basis]), solve(shares, nothing[basis])

        # Another row joins when its yᵢ − g(xᵢ) = offset − C·rate crosses 0 the wrong way.
        offset, rate, noise = points.scores(w0), points.scores(w1), sizes @ abs(w1)
        offset, rate = (y - y[pivot]) - (offset - offset[pivot]), rate - rate[pivot]
        moving = abs(rate) > 64 * ROUNDING * (noise + noise[basis].max())
        joins = moving & np.where(rate < 0, shares < upper, shares > lower)
        times = np.where(joins, offset / rate, np.inf)
        if jump > TIE:  # the solver has passed these rows, so they wait until they beat rounding
            early, noise = times <= C * (1 + TIE), sizes @ (abs(w0) + C * abs(w1))
            times[early] += (64 * ROUNDING * (noise + noise[basis].max()) / abs(rate))[early]

        # A row of the basis leaves when its β/C = β₀/C + β₁ reaches a bound on its way to β₁.
        bounds = np.minimum(np.maximum(beta1, lower[basis]), upper[basis])
        leaves = abs(beta1 - bounds) > 64 * ROUNDING * (abs(shares).sum() + abs(beta1).sum())
        times[basis] = np.where(leaves & (len(basis) > 1), beta0 / (bounds - beta1), np.inf)

        row = times.argmin()
        stays = basis != row
        if times[row] > C * (1 + TIE):
            yield start, np.array([w0, w1])
            start, jump, C = times[row], TIE, times[row]
            if np.inf == C:
                return
        elif len(basis) != 2 or stays.all():  # a row at a bound may hand b over to another
            shares[basis] = beta0 / C + beta1
            jump *= 4
            C *= 1 + jump
            if jump > 1e-4:
                break
            shares, basis = anchor(C, C * shares)
            continue
        if stays.all():
            basis, shares[row] = np.concatenate([basis, [row]]), 0
        else:
            basis, shares[row] = basis[stays], bounds[stays.argmin()]
    raise ConvergenceError(
        f"Rounding hides the path's next piece at C = {C:.3g}. Standardise the columns of X."
    )
