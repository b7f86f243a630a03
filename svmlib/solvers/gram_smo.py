"""The default solver's first guess where only inner products are known: SMO steps, as in smo.py.

A Newton step costs the cube of the number of rows here. An SMO step reads two rows of K, and
updates r = y − Kβ instead of recomputing it. The steps end once they have stopped moving
multipliers onto and off their bounds, since the active set is then the quicker way to finish.
"""

from itertools import count

import numpy as np

from svmlib.solvers.active_set import feasible
from svmlib.spaces import ROUNDING, Gram


def multipliers(
    space: Gram, y: np.ndarray, upper: np.ndarray, start: np.ndarray, effort: int
) -> tuple[np.ndarray, float]:
    """α after up to `effort` steps a support vector, and how far it breaks KKT: 0 if settled."""
    K, (beta, floor, ceiling) = space.K, feasible(space, y, upper, start)
    r = y - space.scores(beta)
    cannot_receive = np.where(beta < ceiling, 0, np.inf)
    cannot_give = np.where(beta > floor, 0, np.inf)
    halves = K.diagonal / 2 + ROUNDING * (K.diagonal.max() or 1.0)  # keeps each curvature above 0
    free = int(np.count_nonzero((floor < beta) & (beta < ceiling)))
    last_change = 0
    for step in count():
        i = int((r - cannot_receive).argmax())
        row = K.row(i)
        slope = np.maximum(r[i] - cannot_receive[i] - r - cannot_give, 0)
        top = slope / (halves + halves[i] - row)
        j = int((top * slope).argmax())
        # The last term is what one step of the active set costs, in steps of SMO.
        is_quiet = step - last_change > 10 + step / 8 + free**3 / 5e5
        if not slope[j] > (0.05 if is_quiet else 1e-12):
            break
        if step % 32 == 0 and step > 32 + effort * np.count_nonzero(beta):
            return abs(beta), slope.max()
        to_receive, to_give = ceiling[i] - beta[i], beta[j] - floor[j]
        t = min(top[j] / 2, to_receive, to_give)
        r -= t * (row - K.row(j))
        beta[i] = beta[i] + t if t < to_receive else ceiling[i]
        beta[j] = beta[j] - t if t < to_give else floor[j]
        for k in (i, j):
            was_free, is_free = cannot_receive[k] == cannot_give[k], floor[k] < beta[k] < ceiling[k]
            if not (was_free and is_free):
                free, last_change = free + int(is_free) - int(was_free), step
                cannot_receive[k] = 0 if beta[k] < ceiling[k] else np.inf
                cannot_give[k] = 0 if beta[k] > floor[k] else np.inf
    return abs(beta), 0.0
