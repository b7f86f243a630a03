"""The default solver: a guess comes near, the active set finishes, and the gap certifies."""

import numpy as np

from svmlib.core.certificate import Certified, certify
from svmlib.core.dual import Dual
from svmlib.solution import ConvergenceError
from svmlib.solvers.active_set import active_set
from svmlib.solvers.guess import quick_guesses, sure_guess

TOLERANCE = 1e-9  # the relative duality gap that it accepts, rounding apart
FEW_STEPS = 40  # of the active set; past this many, a better guess is quicker
LITTLE_WORK = 3 * 10**7  # multiplications in one such step: a millisecond or two


def solve(dual: Dual, start: np.ndarray | None = None) -> Certified:
    """The optimum. A start, the β of a similar problem, may speed it up but must not change it."""
    answer = _first_optimum(dual, start)
    return answer if start is None else _unique(answer)


def _first_optimum(dual: Dual, start: np.ndarray | None) -> Certified:
    if start is not None and _work_of_a_step(dual, start) <= LITTLE_WORK:
        with dual.attempt("warm start"):
            return _finish(dual, start, FEW_STEPS)
    beta = 0 * dual.y if start is None else start
    for guess in quick_guesses(dual, beta):  # there are some only for kernels and many columns
        beta, work = guess, _work_of_a_step(dual, guess)
        if work > LITTLE_WORK:
            with dual.attempt("quick guess"):  # it is often exact
                return certify(dual, dual.points.combine(beta), beta, TOLERANCE)
        if work <= 100 * LITTLE_WORK:
            with dual.attempt("finishing a quick guess"):
                return _finish(dual, beta, FEW_STEPS if work <= LITTLE_WORK else 3)
    return _finish(dual, sure_guess(dual, beta))


def _finish(dual: Dual, guess: np.ndarray, most_steps: int | None = None) -> Certified:
    w, beta, _ = active_set(dual, guess, most_steps)
    return certify(dual, w, beta, TOLERANCE)


def _work_of_a_step(dual: Dual, beta: np.ndarray) -> int:
    """Each step of the active set factorises the free rows."""
    free, dimension = int(np.count_nonzero(dual.is_free(beta))), dual.points.dimension
    return min(free, dimension) ** 2 * dimension


def _unique(answer: Certified) -> Certified:
    """If the rows on the margin are dependent, many α are optimal. A start must not choose one."""
    points, tied = answer.dual.points, np.flatnonzero(answer.residuals == 0)
    most = points.dimension + 1  # so many at most are independent
    if len(tied) > most or (len(tied) > 1 and len(points.independent(tied)) < len(tied)):
        raise ConvergenceError("The multipliers are not unique, so they are found afresh.")
    return answer
