"""Give the solver the caller's points: as coordinates, as kernel values, or as features."""

from collections.abc import Callable, Iterator
from itertools import chain, repeat

import numpy as np

from svmlib.core.certificate import Certified
from svmlib.core.coordinates import Coordinates
from svmlib.core.dual import FAILURES, Dual, Points
from svmlib.core.features import feature_map
from svmlib.core.linear_algebra import centred
from svmlib.inputs import MOST_ENTRIES, Matrix, is_sparse
from svmlib.kernels import Gaussian, Kernel, Polynomial, finite, gram
from svmlib.progress import Progress
from svmlib.solution import ConvergenceError, NotSeparableError
from svmlib.solvers import exact
from svmlib.solvers.guess import MOST_WORK

LONGEST_SIDE = 2 * 10**7  # a linear fit needs some 200 bytes for each row, and for each column
FEW_FEATURES = 100  # so few are as quick as kernel values, and they keep more digits
WIDE_GAP = 1e-6  # relative, rounding included; past this a polynomial's features are worth trying


def solve(
    X: Matrix,
    kernel: Kernel | None,
    make_dual: Callable[..., Dual],
    start: np.ndarray | None = None,
    centre: bool = True,
) -> Certified:
    """The certified answer to the dual that `make_dual` builds on given points."""
    progress, answer = Progress(), None
    with np.errstate(all="ignore"):  # whatever overflows fails the certificate
        if kernel is None and is_sparse(X):
            start = None  # to check that it had changed nothing would take the free rows dense
        # A cold fit gets points of its own, so that not even its rounding depends on the start.
        warm = [] if start is None else [(next(_representations(X, kernel, centre)), start)]
        cold = zip(_representations(X, kernel, centre), repeat(None))
        for points, first in chain(warm, cold):
            dual = make_dual(points, progress=progress)
            try:
                answer = exact.solve(dual, first)
            except (NotSeparableError, *FAILURES) as error:
                failure = error
                progress.step(f"{type(points).__name__}, given up: {error}")
                continue
            is_wide = answer.duality_gap > WIDE_GAP * abs(answer.objective)
            if not (is_wide and type(kernel) is Polynomial):
                break
    if answer is not None:
        return answer
    if isinstance(failure, NotSeparableError):
        if type(kernel) is not Gaussian:  # which separates any distinct points
            raise failure
        failure = ConvergenceError("Rounding makes the classes seem to overlap.")
    if isinstance(failure, np.linalg.LinAlgError):
        failure = ConvergenceError("Rounding makes the KKT equations singular.")
    raise ConvergenceError(f"{failure} {_advice(dual, kernel)}")


def require_size(X: Matrix, kernel: Kernel | None, copies: int = 1) -> None:
    """Refuse a linear fit that would not finish in 24 GB, if it holds so many copies of a row."""
    n, d = copies * X.shape[0], X.shape[1]
    is_heavy = d > LONGEST_SIDE or n * d > MOST_ENTRIES or n * d * min(n, d) > MOST_WORK
    if kernel is None and (n > LONGEST_SIDE or (is_heavy and not is_sparse(X))):
        raise ValueError(
            f"X is too large for svmlib: it is {X.shape[0]:,} × {d:,}. The limit is N ≤ "
            f"{LONGEST_SIDE:.0e}; and for a dense table d ≤ {LONGEST_SIDE:.0e}, N·d ≤ "
            f"{MOST_ENTRIES:.0e} and N·d·min(N, d) ≤ {MOST_WORK:.0e}. For svr and one_class, each "
            "row counts twice. Use scikit-learn's LinearSVC, LinearSVR or SGD models."
        )


def _representations(X: Matrix, kernel: Kernel | None, centre: bool) -> Iterator[Points]:
    """The quickest first. Where Σβ = 0, centring changes only b, and spares rounding."""
    n, expand = X.shape[0], None
    if kernel is not None:
        most = min(1e5, 3e7 / n, max(1e5 / n**0.5, 1e10 / n**2))  # features that take seconds
        if not (type(kernel) is Polynomial and feature_map(kernel, X, min(n, most, FEW_FEATURES))):
            yield gram(kernel, X)
        if not (expand := feature_map(kernel, X, most)):
            return
        X = finite(expand(X))
    X, origin = centred(X) if centre else (X, None)
    yield Coordinates(X, origin, expand)


def _advice(dual: Dual, kernel: Kernel | None) -> str:
    """What makes rounding hide this optimum, and what to change."""
    C, length = float(dual.C.max()), float(dual.points.lengths.max())
    size = length * length
    if type(kernel) is Gaussian:
        return (
            "At this gamma the points are so alike that the margin is too thin for float64. "
            f"Raise gamma, or use a {'finite' if np.inf == C else 'smaller'} C."
        )
    if 1e-4 < size < 1e4:
        return f"Rounding or ties hide the optimum at C = {C:g}. Try a smaller C."
    return (
        f"The {'inner products' if kernel is None else 'kernel values'} reach {size:.0e}, which "
        "hides their differences in float64. Standardise the columns of X"
        f"{'' if kernel is None else ', or lower gamma or the degree'}."
    )
