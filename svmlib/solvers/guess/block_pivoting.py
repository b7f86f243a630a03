"""Block pivoting: the active-set method, but moving many rows at each step.

A step puts all the free rows on the margin. Those that leave their box are then fixed at a bound,
and the worst violators of KKT are set free. A ridge on K damps the steps, as in the method of
Levenberg and Marquardt: it shrinks while they go well, and grows when one must be rejected.
"""

from collections import deque
from typing import Any

import numpy as np

from svmlib.core.dual import Dual
from svmlib.core.kernel_cache import SparseProduct
from svmlib.core.linear_algebra import solve_bordered
from svmlib.core.rounding import EPSILON, ROUNDING

MEMORY = 10  # a step must beat the worst of so many before it; a stricter rule stalls
SHRINK, GROW = 0.6, 4.0  # the factors on the damping


def multipliers(dual: Dual, beta: np.ndarray, damping: float) -> tuple[np.ndarray, int]:
    """β, and how many rows changed sides in its last step: 0 if it is optimal."""
    points, is_sparse = dual.points, isinstance(dual.points.K, SparseProduct)
    r, free = dual.residuals(beta), dual.is_free(beta) | is_sparse
    history, changes, iterate = deque[tuple](maxlen=MEMORY), len(beta), True
    for _ in range(1000 if is_sparse else 100):
        dual.progress.step("block pivoting")
        free[::10] |= not free.any()  # a step needs some row to move
        # Once no row changes sides, an undamped step at full accuracy should be the last.
        rows, moved, is_final = np.flatnonzero(free), beta.copy(), changes == 0
        if is_final:  # large early steps leave their rounding in r
            r = dual.residuals(beta)
        K, squares = points.K.block(rows, rows), points.lengths[rows] ** 2
        ridge = (not is_final) * damping / dual.C[rows] + 100 * ROUNDING * (squares.max() or 1.0)
        # A residual r adds C·r to the gap, and the objective is about Σα.
        needed = 1e-10 * abs(beta).sum() / dual.C[rows].sum()
        accuracy = max(4 * EPSILON, min(needed, points.score_error(beta, rows).min()))
        system = K, ridge, r[rows], dual.total - beta.sum()
        if iterate:  # while K is well conditioned, this beats a factorisation
            share, steps = (0.15, 3000) if is_sparse else (1e-3, len(rows) // 12)
            step, b, done = _conjugate_gradients(
                *system, squares, share * (not is_final), accuracy, steps
            )
            iterate = done or is_sparse
        if not iterate:
            np.einsum("ii->i", K)[:] += ridge
            step, b = solve_bordered(K, *system[2:])
        moved[rows] += step
        clipped = moved.clip(dual.lower, dual.upper)
        r_moved = r - points.scores(moved - beta)
        r_clipped = r_moved - points.scores(clipped - moved)

        # Clipping upsets Σβ, so steps are judged by the Lagrangian.
        objective, excess = (dual.target + r_clipped) @ clipped / 2, clipped.sum() - dual.total
        worst = min((D - b * e for D, e in history), default=-np.inf)
        if not objective - b * excess >= worst - 1e-12 * abs(worst):
            damping, changes = damping * (SHRINK if is_final else GROW), max(1, changes)
            continue
        history.append((objective, excess))
        violations = dual.violations(beta, r_moved - b) * ~free
        violations[violations <= accuracy] = 0
        beta, r, entering = clipped, r_clipped, np.count_nonzero(violations)
        changes = int(entering + np.count_nonzero(clipped != moved))
        if (is_final and changes == 0 and abs(r[rows] - b).max() <= 1e-9) or damping < EPSILON:
            break
        most = min(len(beta), 8 + len(rows) // 5)  # freeing all violators at once overshoots
        chosen = violations >= max(accuracy, np.partition(violations, -most)[-most])
        free = free & (clipped == moved) | chosen
        damping *= SHRINK ** (0.4 if entering > most else 1 if changes > len(rows) / 50 else 2)
    return beta, changes


def _conjugate_gradients(
    K: Any,
    ridge: np.ndarray,
    right: np.ndarray,
    total: float,
    diagonal: np.ndarray,
    share: float,
    accuracy: float,
    most_steps: int,
) -> tuple[np.ndarray, float, bool]:
    """x and b with (K + ridge) x + b ≈ right and Σx = total; and whether the steps sufficed.

    They end when the residual falls to `accuracy`, or its norm to a share of what it was.
    """
    inverse = 1 / (diagonal + ridge + 1e-3 * diagonal.mean())  # the preconditioner
    weights = inverse / inverse.sum()
    x, b, direction, before = total * weights, 0.0, 0.0, np.inf
    residual = right - K @ x - ridge * x
    enough = share * np.linalg.norm(residual - residual @ weights)
    for _ in range(most_steps):
        shift = residual @ weights
        b, residual = b + shift, residual - shift
        if not (abs(residual).max() > accuracy and np.linalg.norm(residual) > enough):
            return x, b, True
        size = residual @ (inverse * residual)
        direction, before = inverse * residual + size / before * direction, size
        product = K @ direction + ridge * direction
        t = size / (direction @ product)
        x, residual = x + t * direction, residual - t * product
    return x, b, False
