"""The default solver: a guess comes near, the active set finishes, and the gap certifies."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from svmlib.core.certificate import Certified, certify
from svmlib.core.dual import Dual
from svmlib.solution import ConvergenceError
from svmlib.solvers.active_set import active_set
from svmlib.solvers.guess import guesses

TOLERANCE = 1e-9  # the relative duality gap that it accepts, rounding apart
FEW_STEPS = 40  # of the active set; past this many, a better guess is quicker
LITTLE_WORK = 3 * 10**7  # multiplications in one such step: a millisecond or two


def solve(dual: Dual, start: np.ndarray | None = None) -> Certified:
    """The optimum, from the β of a similar problem if there is one, and otherwise afresh."""
    if start is not None:
        with dual.attempt("warm start"):
            return _unique(_first_optimum(dual, chain([start], guesses(dual, start))))
    return _first_optimum(dual, guesses(dual, 0 * dual.y))


def _first_optimum(dual: Dual, guesses: Iterable[np.ndarray]) -> Certified:
    """Try to finish each guess quickly. The last then gets all the steps that it needs."""
    for beta in guesses:
        with dual.attempt("guess"):
            free = min(np.count_nonzero(dual.is_free(beta)), dual.points.dimension)
            if free**2 * dual.points.dimension <= LITTLE_WORK:
                return _finish(dual, beta, FEW_STEPS)
            # Each step would factorise many free rows, and a guess is often exact as it stands.
            return certify(dual, dual.points.combine(beta), beta, TOLERANCE)
    return _finish(dual, beta)


def _finish(dual: Dual, guess: np.ndarray, most_steps: int | None = None) -> Certified:
    w, beta, _ = active_set(dual, guess, most_steps)
    return certify(dual, w, beta, TOLERANCE)


def _unique(answer: Certified) -> Certified:
    """If the rows on the margin are dependent, many α are optimal. A start must not choose one."""
    points, tied = answer.dual.points, np.flatnonzero(answer.residuals == 0)
    most = points.dimension + 1  # so many at most are independent
    if len(tied) > most or (len(tied) > 1 and len(points.independent(tied)) < len(tied)):
        raise ConvergenceError("The multipliers are not unique, so they are found afresh.")
    return answer
