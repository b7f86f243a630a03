"""Accept an answer only if its duality gap is small.

For feasible β, with slack variables ξᵢ = max(0, yᵢrᵢ), primal minus dual is a sum of terms ≥ 0:

    P − D = ½‖w − Σβᵢxᵢ‖² + Σ (Cᵢ − αᵢ) ξᵢ + Σ αᵢ max(0, −yᵢrᵢ).

Summing them avoids subtracting two large, nearly equal numbers. Each rᵢ is known only to within
rounding, so the sum is taken twice. The answer is accepted if it is small with rounding in the
answer's favour. The gap that is reported is the sum with rounding against it.
Steps 1 and 3 of `certify` are the mathematics; steps 2 and 4 only account for rounding.
"""

from typing import NamedTuple

import numpy as np

from svmlib.core.dual import Dual, optimal_biases
from svmlib.core.rounding import EPSILON, MOST_ERROR, ROUNDING
from svmlib.solution import ConvergenceError


class Certified(NamedTuple):
    """An optimum. The residual of a row on the margin is exactly 0."""

    dual: Dual
    w: np.ndarray
    beta: np.ndarray
    biases: tuple[float, float]
    residuals: np.ndarray
    norm_squared: float
    objective: float
    duality_gap: float
    prediction_gap: float
    margin_error: float  # how far from 0 that residual may be, when the caller works it out


def certify(dual: Dual, w: np.ndarray, beta: np.ndarray, tolerance: float) -> Certified:
    """The answer with its best b; or a ConvergenceError if the relative gap is too wide."""
    points, excess = dual.points, abs(beta.sum() - dual.total)
    if not excess <= 1e-12 * abs(beta).sum() or (beta != beta.clip(dual.lower, dual.upper)).any():
        raise ConvergenceError("The multipliers that were found break their constraints.")

    # 1. Choose the best b for this w.
    kinks, square = dual.residuals(w), points.norm_squared(w)
    low, high = optimal_biases(kinks, dual.y, dual.C, dual.total)
    b, scale = (low + high) / 2, abs(dual.target).max()
    r = kinks - b

    # 2. Bound the rounding in r: of t − b, of the score, and of the caller's own sum for g.
    target_error, size = ROUNDING * (scale + abs(b)), points.term_size(w)
    model_error = points.model_error(w, beta) + EPSILON * abs(dual.offset)
    largest_error = 4 * target_error + 8 * ROUNDING * size * points.lengths.max() + model_error
    # A row adds to the sums only if it violates KKT, or lies within rounding of the margin.
    violates = dual.violations(beta, r) > 0
    rows = np.flatnonzero(violates | (abs(r) <= largest_error))
    yr, alpha, C = dual.y[rows] * r[rows], abs(beta[rows]), dual.C[rows]
    score_error, free = points.score_error(w, rows), (alpha > 0) & (alpha < C)
    error, bias_error = target_error + score_error, score_error[free].max(initial=0)
    on_margin = abs(yr) <= np.minimum(4 * (error + bias_error), MOST_ERROR * (scale or abs(b)))
    r[rows[on_margin]] = 0

    # 3. Sum the gap with rounding in the answer's favour, `least`, and against it, `most`.
    penalty = 0 if np.inf == dual.C[0] else dual.C @ np.maximum(0, dual.y * r)
    objective = float(square / 2 + dual.total * b + penalty)
    least, most = points.mismatch(w, beta, ROUNDING * abs(objective))
    least += _complementarity(yr * ~on_margin, 0.0, alpha, C, square)
    most += _complementarity(yr, error + model_error, alpha, C, square)
    most += excess * (scale + abs(b)) + ROUNDING * abs(objective) + EPSILON * size**2
    if not least <= tolerance * abs(objective) < np.inf:
        raise ConvergenceError(
            f"The best answer found has a duality gap of {least:.2g} and an objective of "
            f"{objective:.2g}. Their ratio must be at most {tolerance:g} to certify it."
        )

    # 4. Report it. Block pivoting may leave rows a little further off the margin than rounding.
    on_margin |= violates[rows] & (abs(yr) <= 1e-7 * (scale or abs(b)))
    r[rows[on_margin]] = 0
    biases = (b, b) if on_margin.any() else (low, high)
    largest_miss = abs(yr[on_margin | violates[rows]]).max(initial=0)
    gap, margin_error = most, 8 * (target_error + bias_error) + largest_miss
    if points.expand:  # the caller sees β but no features, so the gap must hold for Σβᵢxᵢ too
        sizes = abs(points.X) + abs(points.origin)
        error = sizes @ (abs(w - beta @ points.X) + ROUNDING * (abs(beta) @ sizes)) + margin_error
        gap = most + _complementarity(dual.y * r, error, abs(beta), dual.C, square)
    return Certified(
        dual, w, beta, biases, r, square, objective, float(gap), float(most), margin_error
    )


def _complementarity(
    yr: np.ndarray, error: np.ndarray | float, alpha: np.ndarray, C: np.ndarray, square: float
) -> float:
    """The two sums in P − D at their largest, if each yᵢrᵢ may be wrong by its `error`."""
    slack, surplus = np.maximum(0, error + yr), alpha @ np.maximum(0, error - yr)
    if np.isfinite(C).all():
        return (C - alpha) @ slack + surplus
    # A hard margin allows no slack, so w and b are divided by the least functional margin.
    least_margin = 1 - slack.max()
    return square / 2 * (least_margin**-2 - 1) + surplus if least_margin > 0 else np.inf
