"""Block pivoting: the active-set method, but moving many rows at each step.

A step puts the free rows on the margin, except those that this would take out of their box, which
it holds at a bound. The worst violators of KKT are then set free. A ridge on K damps the steps,
as in the method of Levenberg and Marquardt: it shrinks while they raise the dual objective, and
grows when one would not. So β stays feasible.
"""

import numpy as np

from svmlib.core.dual import Dual
from svmlib.core.kernel_cache import SparseProduct
from svmlib.core.rounding import EPSILON, ROUNDING
from svmlib.solvers.guess.newton_steps import Cholesky, ConjugateGradients

SHRINK, GROW = 0.3, 4.0  # the factors on the damping
MOST_STALLS = 10  # sparse fits that end well stall a few times at most


def multipliers(dual: Dual, beta: np.ndarray, damping: float) -> tuple[np.ndarray, int]:
    """β, and how many rows changed sides in its last step: 0 if it is optimal."""
    points, is_sparse = dual.points, isinstance(dual.points.K, SparseProduct)
    r, free = dual.residuals(beta), dual.is_free(beta) | is_sparse
    changes, stalls = len(beta), 0  # how often conjugate gradients have run out of steps
    for _ in range(1000 if is_sparse else 100):
        dual.progress.step("block pivoting")
        free[::10] |= not free.any()  # a step needs some row to move
        # Once no row changes sides, an undamped step at full accuracy should be the last.
        rows, is_final, step = np.flatnonzero(free), changes == 0, None
        if is_final:  # large early steps leave their rounding in r
            r = dual.residuals(beta)
        K, squares = points.K.block(rows, rows), points.lengths[rows] ** 2
        ridge = (not is_final) * damping / dual.C[rows] + 100 * ROUNDING * (squares.max() or 1.0)
        # A residual r adds C·r to the gap, and the objective is about Σα.
        needed = 3e-10 * min(1, abs(beta).sum() / dual.C[rows].sum())
        rounding = np.inf if is_sparse else points.score_error(beta, rows).min()
        accuracy = max(4 * EPSILON, min(needed, rounding))
        if is_sparse or not stalls:  # while K is well conditioned, this beats a factorisation
            share, most = 0.3 * (not is_final), 3000 if is_sparse else len(rows) // 12
            solver = ConjugateGradients(K, ridge, r[rows], squares, share, accuracy, most)
            step = _feasible_step(dual, beta, rows, solver)
            stalls += solver.steps_left == 0
        if stalls > MOST_STALLS:
            break
        if stalls and not is_sparse:
            with dual.attempt("Cholesky"):
                factor = Cholesky(K, ridge + points.inaccuracy, r[rows])
                step = _feasible_step(dual, beta, rows, factor)
        if step is None:
            damping, changes = damping * (SHRINK if is_final else GROW), max(1, changes)
            continue

        moved, b, held = step
        beta, r, free[rows[held]] = moved, r - points.scores(moved - beta), False
        violations = dual.violations(beta, r - b)
        entering = ~free & (violations > accuracy)
        changes = int(entering.sum() + held.sum())
        # Where many β are nearly optimal, rows go on changing sides after the gap has closed.
        error = max(violations.max(), dual.C @ violations / abs((dual.target + r) @ beta))
        if (changes and error <= 1e-10) or (is_final and not changes and violations.max() <= 1e-9):
            return beta, 0
        # Multipliers this large cancel in Kβ, which leaves conjugate gradients too few digits.
        if damping < EPSILON or (is_sparse and abs(beta).max() * squares.max() > 1e9):
            break
        most = min(len(beta), 8 + len(rows) // 4)  # freeing all violators at once overshoots
        free |= entering & (violations >= np.partition(violations * entering, -most)[-most])
        damping *= SHRINK ** (0.4 if entering.sum() > most else 1)
    return beta, changes


def _feasible_step(
    dual: Dual, beta: np.ndarray, rows: np.ndarray, solver: Cholesky | ConjugateGradients
) -> tuple[np.ndarray, float, np.ndarray] | None:
    """The new β and b, and which of the rows are held; or None, if the objective would fall."""
    held, moved = np.zeros(len(rows), bool), beta.copy()
    while not held.all():
        change, b, gain = solver.solve(held, (moved - beta)[rows])
        if not np.isfinite(gain + change.sum()) or (gain < 0 and held.any()):
            break
        wanted = np.where(held, moved[rows], beta[rows] + change)
        moved[rows] = wanted.clip(dual.lower[rows], dual.upper[rows])
        overshoot = abs(wanted - moved[rows])
        if not overshoot.any():
            return moved, b, held
        held |= overshoot > solver.patience * overshoot.max()
    return None
