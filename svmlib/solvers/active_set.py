"""The exact finish: from any multipliers to ones that meet the KKT conditions.

It keeps β = αy feasible, and a basis: affinely independent rows that are held on the margin
while all other multipliers stay put. Each round lets in the row that breaks KKT worst, and the
dual objective never falls. Independence keeps every system regular, whatever ties there are.
"""

from typing import NamedTuple

import numpy as np

from svmlib.solution import ConvergenceError, NotSeparableError
from svmlib.spaces import ROUNDING, Space


class Vertex(NamedTuple):
    w: np.ndarray
    beta: np.ndarray
    basis: np.ndarray


def finish(
    space: Space, y: np.ndarray, upper: np.ndarray, alpha: np.ndarray, most_steps: int | None = None
) -> Vertex:
    """The optimum, in few steps if `alpha` has nearly the right rows at 0 and at C."""
    beta, floor, ceiling = feasible(space, y, upper, alpha)
    inside = np.flatnonzero((floor < beta) & (beta < ceiling))
    if len(inside):
        basis = space.independent(inside[:: 1 + len(inside) // (1000 + 4 * space.dimension)])
        basis = basis[space.lengths(basis).argsort()]  # the rest are measured from the first
    else:
        kinks = y - space.scores(space.combine(beta))
        basis = np.array([np.where(beta < ceiling, kinks, -np.inf).argmax()])
    # A row that keeps coming back is chasing rounding, so each entry raises its threshold.
    threshold, dual_before = np.ones(len(y)), 0.0

    most_steps = most_steps or 1000 + 20 * min(len(y), 1000 + space.dimension)
    for _ in range(most_steps):
        # Move the basis towards its best multipliers. One that meets a bound leaves.
        face, others = space.face(basis), beta.copy()
        others[basis] = 0
        w, best = face(others, y[basis])
        low, high = floor[basis], ceiling[basis]
        best = _snapped(space, basis, best, low, high, ROUNDING * abs(beta).sum())
        if len(basis) > 1 and ((best < low) | (best > high)).any():
            leaving = _slide(beta, basis, best - beta[basis], 1.0, floor, ceiling)
            basis = basis[basis != leaving]
            continue
        beta[basis] = best.clip(low, high)

        # The dual's slope in each βᵢ, when the first row of the basis takes up the change.
        scores, pivot = space.scores(w), basis[0]
        slope = (y - y[pivot]) - (scores - scores[pivot])
        slope[basis] = 0
        rows = np.flatnonzero(np.where(slope > 0, beta < ceiling, beta > floor) & (slope != 0))
        noise = space.score_noise(w, rows) + space.score_noise(w, basis).max()
        breaking = abs(slope[rows]) > threshold[rows] * noise
        if not breaking.any():
            # On a long climb rows come back for good reason, so while it gains they start afresh.
            breaking = abs(slope[rows]) > noise
            dual = y @ beta - space.norm_squared(w) / 2 if breaking.any() else 0.0
            if not dual > (1 + 1e-10) * dual_before:
                return Vertex(w, beta, basis)
            threshold[:], dual_before = 1, dual
        rows = rows[breaking]
        row = rows[abs(slope[rows]).argmax()]
        threshold[row] *= 2

        # Change that row's multiplier, and let the basis follow so that it stays on the margin.
        unit = np.zeros(len(y))
        unit[row] = np.sign(slope[row])
        dw, follow = face(unit, np.zeros(len(basis)))
        follow[abs(follow) <= 1e-12 * abs(follow).sum()] = 0  # noise must not pick who leaves
        curvature = space.norm_squared(dw)
        top = abs(slope[row]) / curvature if curvature else np.inf
        basis = np.append(basis, row)
        leaving = _slide(beta, basis, np.append(follow, unit[row]), top, floor, ceiling)
        basis = basis[basis != leaving]
    raise ConvergenceError(f"The KKT conditions did not hold after {most_steps:,} steps.")


def feasible(
    space: Space, y: np.ndarray, upper: np.ndarray, alpha: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A β close to αy that meets the dual's constraints, and its lower and upper bounds."""
    floor, ceiling = np.minimum(0, y * upper), np.maximum(0, y * upper)
    return _balanced(space, y, (y * alpha).clip(floor, ceiling), floor, ceiling), floor, ceiling


def _slide(
    beta: np.ndarray,
    rows: np.ndarray,
    direction: np.ndarray,
    length: float,
    floor: np.ndarray,
    ceiling: np.ndarray,
) -> int:
    """Move β[rows] by `length` times the direction. Return a row whose bound stops it, or −1."""
    walls = np.where(direction > 0, ceiling[rows], floor[rows])
    room = np.where(direction != 0, (walls - beta[rows]) / direction, np.inf)
    first = room.argmin()
    if room[first] == length == np.inf:
        # The dual rises for ever, so Σ direction·x = 0: the two classes share a weighted mean.
        weights = np.zeros(len(beta))
        weights[rows] = 2 * abs(direction) / abs(direction).sum()
        raise NotSeparableError(weights)
    beta[rows] = (beta[rows] + min(length, room[first]) * direction).clip(
        floor[rows], ceiling[rows]
    )
    if room[first] > length:
        return -1
    beta[rows[first]] = walls[first]
    return int(rows[first])


def _snapped(
    space: Space,
    rows: np.ndarray,
    beta: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    noise: float,
) -> np.ndarray:
    """β, set to its bound where only rounding keeps it off."""
    nearer = np.where(beta - low < high - beta, low, high)
    change = abs(beta - nearer)
    if change.min() > noise:
        return beta
    lengths = space.lengths(rows)  # on a far outlier, even a tiny multiplier moves w
    harmless = change * lengths <= noise * np.median(lengths)
    return np.where((change <= noise) & harmless, nearer, beta)


def _balanced(
    space: Space, y: np.ndarray, beta: np.ndarray, floor: np.ndarray, ceiling: np.ndarray
) -> np.ndarray:
    """Make Σβ = 0, using free multipliers first and then those whose change the dual favours."""
    excess = beta.sum()
    if abs(excess) <= ROUNDING * abs(beta).sum():
        return beta
    walls = floor if excess > 0 else ceiling
    room = np.minimum(abs(walls - beta), abs(excess))
    inside = (floor < beta) & (beta < ceiling)
    if room @ inside > abs(excess):
        return beta - excess * room * inside / (room @ inside)
    cost = np.sign(excess) * (y - space.scores(space.combine(beta)))
    order = np.where(inside, -np.inf, cost).argsort()
    taken = np.empty(len(y))
    taken[order] = (abs(excess) - room[order].cumsum() + room[order]).clip(0, room[order])
    return np.where(taken == abs(walls - beta), walls, beta - np.sign(excess) * taken)
