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
ACCURACY = 3e-10  # of a residual, and of the relative gap: a little finer than the certificate's
MOST_STALLS = 10  # sparse fits that end well stall a few times at most


def multipliers(dual: Dual, beta: np.ndarray, damping: float) -> tuple[np.ndarray, int]:
    """β, and how many rows changed sides in its last step: 0 if they have settled."""
    points, is_sparse = dual.points, isinstance(dual.points.K, SparseProduct)
    r, free = dual.residuals(beta), dual.is_free(beta) | is_sparse
    changes, error, is_final = len(beta), np.inf, False
    stalls = 0  # how often conjugate gradients ran out of steps; a dense K is factorised after one
    for _ in range(1000 if is_sparse else 100):
        # 1. Solve for a step. Once no row changes sides, an undamped one should be the last.
        dual.progress.step("block pivoting")
        free[::10] |= not free.any()  # a step needs some row to move
        rows, step = np.flatnonzero(free), None
        if is_final:  # large early steps leave their rounding in Σβ and in r
            beta = dual.feasible(beta)
            r = dual.residuals(beta)
        K, squares = points.K.block(rows, rows), points.lengths[rows] ** 2
        ridge = (not is_final) * damping / dual.C[rows] + 100 * ROUNDING * (squares.max() or 1.0)
        objective = abs((dual.target + r) @ beta / 2)
        needed = ACCURACY * min(1, objective / dual.C[rows].sum())  # each r adds C·r to the gap
        rounding = ROUNDING if is_sparse else points.score_error(beta, rows).min()
        accuracy = max(ROUNDING, needed if is_sparse else min(needed, rounding))
        if is_sparse or not stalls:
            share, most = 0.3 * (not is_final), 3000 if is_sparse else len(rows) // 12
            solver = ConjugateGradients(K, ridge, r[rows], squares, share, accuracy, most)
            step = _feasible_step(dual, beta, rows, solver)
            stalls += solver.steps_left == 0
        if stalls and not is_sparse:
            with dual.attempt("Cholesky"):
                factor = Cholesky(K, ridge + points.inaccuracy, r[rows])
                step = _feasible_step(dual, beta, rows, factor)
        if step is None:  # if it was undamped, the damping is not to blame
            damping, is_final = damping * (SHRINK if is_final else GROW), False
            continue

        # 2. Take it, and see how far KKT is from holding.
        moved, b, held = step
        beta, r, free[rows[held]] = moved, r - points.scores(moved - beta), False
        violations = dual.violations(beta, r - b)
        entering = ~free & (violations > accuracy)
        changes = int(entering.sum() + held.sum())
        gap = dual.C @ (violations * (violations > rounding))
        before, error = error, max(violations.max(), gap / objective)
        # Rows can go on changing after the gap has closed; and rounding can keep it from closing.
        if error <= ACCURACY or (is_final and changes == 0 and error > before / 10):
            return beta, 0
        is_huge = is_sparse and abs(beta).max() >= huge_cost(dual)
        if is_huge or stalls > MOST_STALLS or damping < EPSILON:
            break

        # 3. Free the worst violators. Freeing all at once overshoots.
        most = min(len(beta), 8 + len(rows) // 4)
        free |= entering & (violations >= np.partition(violations * entering, -most)[-most])
        damping *= SHRINK ** (0.4 if entering.sum() > most else 1)
        is_final = changes == 0 and violations.max() < 0.01
    return beta, changes


def huge_cost(dual: Dual) -> float:
    """A C that stands for ∞. Multipliers of this size cancel in Kβ, and leave it few digits."""
    return 1e10 / (dual.points.lengths.max() ** 2 or 1.0)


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
