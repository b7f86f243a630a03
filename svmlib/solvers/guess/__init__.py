"""Quick ways to come near the optimum. A poor guess costs time, but never accuracy."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from svmlib.core.coordinates import Coordinates
from svmlib.core.dual import Dual
from svmlib.core.gram import Gram
from svmlib.core.kernel_cache import KernelCache, SparseProduct
from svmlib.core.linear_algebra import centred, in_own_span, pivoted_cholesky
from svmlib.inputs import dense, is_sparse
from svmlib.solution import ConvergenceError, NotSeparableError
from svmlib.solvers.active_set import active_set
from svmlib.solvers.guess import block_pivoting, kernel_smo, screening

MOST_WORK = 10**12  # N·d·min(N, d), the cost of one Newton step on all rows
FEW_COLUMNS = 300  # up to here, Newton steps beat methods that use only inner products
FEW_FREE = 100  # with no more free rows than this, the active set's steps are cheap
MOST_STEPS = 100  # of the active set, within a guess
FEW_CHANGES = 8  # so many rows at the wrong bound are left to the active set
CRAWLING = 10.0  # SMO ends with a violation above this where C is large and K nearly of low rank


def quick_guesses(dual: Dual, start: np.ndarray) -> Iterator[np.ndarray]:
    """The guesses that use only inner products, which can lose digits. Each β is feasible."""
    if isinstance(dual.points, Gram):
        yield guess(dual, start)
        return
    X, (n, d) = dual.points.X, dual.points.X.shape
    if is_sparse(X) and (d > FEW_COLUMNS or n * d**2 > MOST_WORK):
        yield guess(replace(dual, points=Gram(SparseProduct(X, dual.points.lengths**2))), start)
    # With over two rows a column, a hard margin may well not exist, and Newton steps tell sooner.
    is_wide = d > min(n, max(FEW_COLUMNS, n / (2 if np.inf == dual.C[0] else 3)))
    has_room = not is_sparse(X) or n**2 * min(n, d) <= 3 * MOST_WORK
    if is_wide and has_room and not dual.points.expand:
        K = dense(X @ X.T)
        yield guess(replace(dual, points=Gram(KernelCache(K.diagonal(), K))), start)


def sure_guess(dual: Dual, last: np.ndarray) -> np.ndarray:
    """The interior-point method's guess; or the last quick one, where there are no coordinates."""
    if isinstance(dual.points, Gram):
        return last
    n, d = dual.points.X.shape
    if is_sparse(dual.points.X) and n * d * min(n, d) > MOST_WORK:
        raise ConvergenceError("Conjugate gradients failed, and X is too large to factorise.")
    if d <= n:
        return guess(dual, last)
    narrow = replace(dual, points=Coordinates(in_own_span(dual.points.X)[0]))
    return active_set(narrow, guess(narrow, last)).beta


def guess(dual: Dual, start: np.ndarray) -> np.ndarray:
    """One guess. Only the methods that use inner products gain from the start."""
    if np.inf == dual.C[0]:
        # Unless the classes overlap or nearly touch, a large finite C has the same solution.
        large = np.full(len(dual.y), block_pivoting.huge_cost(dual))
        beta = guess(replace(dual, C=large), start)
        # If they do, it is among the rows that reach that C. Keep just those, scaled down.
        overlap = abs(beta) >= large
        has_many_columns = isinstance(dual.points, Coordinates) and dual.points.dimension > 100
        if overlap.any() and has_many_columns:
            _refuse_overlap(replace(dual, C=large), beta)
        return dual.feasible(1e-10 * beta * overlap) if overlap.any() else beta
    if dual.is_classifier:
        # At a tiny C, rounding disorders the margins. A larger C has the same α/C.
        factor = max(1.0, smallest_cost(dual))
        easier = replace(dual, C=factor * dual.C)
    elif dual.total == 0 and dual.target[dual.y > 0].max() <= dual.target[dual.y < 0].min():
        return 0 * dual.y  # every row lies inside a flat tube
    else:
        # The methods below expect scores near 1. A factor on t, C and s leaves β/C as it is.
        sizes = abs(dual.residuals(dual.points.combine(dual.feasible(0 * dual.y))))
        factor = 1 / float(np.median(sizes) or sizes.max() or 1.0)
        easier = replace(
            dual, C=factor * dual.C, target=factor * dual.target, total=factor * dual.total
        )
    if isinstance(dual.points, Gram):
        beta = _from_products(easier, easier.feasible(factor * start))
    else:
        beta = screening.multipliers(easier)
    return dual.feasible(dual.C * (beta / easier.C))


def _refuse_overlap(dual: Dual, beta: np.ndarray) -> None:
    """If the basis can make Σβᵢxᵢ exactly 0, β proves that the classes share a weighted mean.

    At C = ∞ the active set finds such a proof too, but only after about one step a column.
    """
    with dual.attempt("proof of overlap"):
        _, ray, basis = active_set(dual, beta, MOST_STEPS)
        ray[basis] = 0
        w, ray[basis] = dual.points.margin_equations(basis)(ray, np.zeros(len(basis)))
        ray[abs(ray) <= 1e-12 * abs(ray).max()] = 0  # rounding must not change a sign
        if ray.any() and not w.any() and (dual.y * ray >= 0).all():
            raise NotSeparableError(2 * abs(ray) / abs(ray).sum())


def smallest_cost(dual: Dual) -> float:
    """A factor on a classifier's C below which α/C stays the same.

    With W the sum of C over the lighter class and Δ the diameter of the data, ‖w‖ ≤ WΔ. So if
    WΔ² ≤ 1 no two scores differ by 2, and no row of the lighter class has reached its margin.
    """
    lighter = min(dual.C @ (dual.y > 0), dual.C @ (dual.y < 0))
    return 1 / (4 * lighter * (dual.points.lengths.max() ** 2 or 1.0))


def _from_products(dual: Dual, beta: np.ndarray) -> np.ndarray:
    """SMO and then block pivoting; or, where K is nearly of low rank, a linear fit."""
    if isinstance(dual.points.K, SparseProduct):
        # Sparse rows overlap little, which keeps a multiplier near 1/‖x‖² however large C is.
        damping = 0.4 * max(1.0, dual.C.mean() * dual.points.K.diagonal.mean())
        return block_pivoting.multipliers(dual, beta, damping)[0]
    beta, violation = kernel_smo.multipliers(dual, beta)
    if violation == 0 and np.count_nonzero(dual.is_free(beta)) <= FEW_FREE:
        with dual.attempt("finishing SMO"):  # among repeated rows, pivoting would free them all
            return active_set(dual, beta, MOST_STEPS).beta
    # C magnifies any change in K.
    share = np.clip(1e-2 / (dual.C.max() * dual.points.K.diagonal.max()), 1e-14, 1e-4)
    if violation > CRAWLING and (points := _low_rank(dual, 600, share)).dimension < 600:
        return screening.multipliers(replace(dual, points=points))
    beta, changes = block_pivoting.multipliers(dual, beta, 0.1 * max(violation, 1e-3))
    if changes <= FEW_CHANGES:
        return beta
    points = _low_rank(dual, 1200, 1e-14)
    beta = screening.multipliers(replace(dual, points=points))
    return beta if points.dimension < 1200 else block_pivoting.multipliers(dual, beta, 0.1)[0]


def _low_rank(dual: Dual, most: int, share: float) -> Coordinates:
    """The points in as few coordinates, up to `most`, as change K by at most that share."""
    factor = pivoted_cholesky(dual.points.K.diagonal, dual.points.K.row, most, share)[1]
    dual.progress.step("low-rank factor", len(factor))
    X = factor.T.copy() if len(factor) else np.zeros((len(dual.y), 1))
    return Coordinates(X if dual.total else centred(X)[0])
