"""The active-set method: from any multipliers to ones that meet the KKT conditions exactly.

It keeps β feasible, and a basis: affinely independent rows that are held on the margin while all
other multipliers stay fixed. Each round adds the row that violates KKT most, and the dual
objective never falls. Independence keeps every system regular, whatever ties there are.
"""

from typing import NamedTuple

import numpy as np

from svmlib.core.dual import Dual
from svmlib.core.rounding import ROUNDING
from svmlib.solution import ConvergenceError, NotSeparableError


class Optimum(NamedTuple):
    w: np.ndarray
    beta: np.ndarray
    basis: np.ndarray


def active_set(dual: Dual, guess: np.ndarray, most_steps: int | None = None) -> Optimum:
    """The optimum, in few steps if the guess at β has nearly the right rows at their bounds."""
    points, target, beta = dual.points, dual.target, dual.feasible(guess)
    free = np.flatnonzero(dual.is_free(beta))
    beta[free] = _snapped(dual, free, beta[free], ROUNDING * abs(beta).sum())
    basis = _first_basis(dual, beta)
    # A row that keeps coming back is chasing rounding, so each entry doubles its threshold.
    threshold, objective_before = np.ones(len(beta)), -np.inf

    most_steps = most_steps or 1000 + 20 * min(len(beta), 1000 + points.dimension)
    for _ in range(most_steps):
        dual.progress.step("active set")
        # 1. Move the basis towards its best multipliers. A row that meets a bound leaves.
        solve, others = points.margin_equations(basis), beta.copy()
        others[basis] = 0
        w, best = solve(others, target[basis], dual.total)
        best = _snapped(dual, basis, best, ROUNDING * abs(beta).sum())
        clipped = best.clip(dual.lower[basis], dual.upper[basis])
        if len(basis) > 1 and (best != clipped).any():
            basis = ratio_test(dual, beta, basis, best - beta[basis], 1.0)
            continue
        beta[basis] = clipped

        # 2. Find the rows that violate KKT by more than rounding. The basis fixes b.
        scores = points.scores(w)
        r = (target - target[basis[0]]) - (scores - scores[basis[0]])
        r[basis] = 0
        rows = np.flatnonzero(dual.violations(beta, r))
        error = points.score_error(w, rows) + points.score_error(w, basis).max()
        if not (abs(r[rows]) > error).any():
            return Optimum(w, beta, basis)
        if not (abs(r[rows]) > threshold[rows] * error).any():
            # Only rows that keep coming back are left. While the objective gains, they may go on.
            objective = target @ beta - points.norm_squared(w) / 2
            if not objective - 1e-10 * abs(objective) > objective_before:
                return Optimum(w, beta, basis)
            threshold[:], objective_before = 1, objective
        rows = rows[abs(r[rows]) > threshold[rows] * error]
        row = rows[abs(r[rows]).argmax()]
        threshold[row] *= 2

        # 3. Change that row's multiplier, and the basis's so that the basis stays on the margin.
        unit = np.zeros(len(beta))
        unit[row] = np.sign(r[row])
        dw, direction = solve(unit, np.zeros(len(basis)))
        direction[abs(direction) <= 1e-12 * abs(direction).sum()] = 0  # rounding must not block
        curvature = points.norm_squared(dw)  # a step t gains t·|r| − ½t²‖Δw‖² in the dual
        length = abs(r[row]) / curvature if curvature else np.inf
        basis = ratio_test(
            dual, beta, np.append(basis, row), np.append(direction, unit[row]), length
        )
    raise ConvergenceError(f"The KKT conditions did not hold after {most_steps:,} steps.")


def ratio_test(
    dual: Dual, beta: np.ndarray, rows: np.ndarray, direction: np.ndarray, length: float
) -> np.ndarray:
    """Move β[rows] by `length` times the direction, or until a bound stops a row, which leaves."""
    lower, upper = dual.lower[rows], dual.upper[rows]
    bounds = np.where(direction > 0, upper, lower)
    ratios = np.where(direction != 0, (bounds - beta[rows]) / direction, np.inf)
    first = ratios.argmin()
    if ratios[first] == length == np.inf:
        # The dual is unbounded, so Σ direction·x = 0: the two classes share a weighted mean.
        raise NotSeparableError(
            np.bincount(rows, 2 * abs(direction) / abs(direction).sum(), len(beta))
        )
    beta[rows] = (beta[rows] + min(length, ratios[first]) * direction).clip(lower, upper)
    if ratios[first] > length:
        return rows
    beta[rows[first]] = bounds[first]
    return rows[rows != rows[first]]


def _first_basis(dual: Dual, beta: np.ndarray) -> np.ndarray:
    """Independent free rows; or if no row is free, one that holds b at an end of its interval."""
    points, free = dual.points, np.flatnonzero(dual.is_free(beta))
    if len(free) == 0:
        r = dual.residuals(points.combine(beta))
        return np.array([np.where(beta < dual.upper, r, -np.inf).argmax()])
    basis = points.independent(free[:: 1 + len(free) // (100 + 4 * points.dimension)])
    return basis[points.lengths[basis].argsort()]  # the others are measured from the first


def _snapped(dual: Dual, rows: np.ndarray, beta: np.ndarray, error: float) -> np.ndarray:
    """β, set to its bound where only rounding keeps it off."""
    lower, upper = dual.lower[rows], dual.upper[rows]
    nearer = np.where(beta - lower < upper - beta, lower, upper)
    change = abs(beta - nearer)
    if change.min(initial=np.inf) > error:
        return beta
    lengths = dual.points.lengths[rows]  # on a far outlier, even a tiny multiplier moves w
    harmless = change * lengths <= error * np.median(lengths)
    return np.where((change <= error) & harmless, nearer, beta)
