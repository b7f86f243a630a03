"""Mehrotra's predictor–corrector: Newton's method on KKT conditions that are relaxed by τ.

With a surplus s for each margin constraint, and μ = C − α, the conditions are

    w = Σ αᵢyᵢxᵢ,   Σ αᵢyᵢ = 0,   yᵢ g(xᵢ) + ξᵢ − sᵢ = 1,   αᵢsᵢ = τ,   μᵢξᵢ = τ,

with α, μ, s and ξ all positive. Their solutions form the central path, which tends to the optimum
as τ falls to 0. That is for a classifier: in any other `Dual`, yᵢtᵢ replaces the 1.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from svmlib.core.coordinates import Coordinates
from svmlib.core.dual import Dual
from svmlib.core.linear_algebra import centred
from svmlib.problem import Problem
from svmlib.solution import Iterate

MOST_STEPS = 100


class Point(NamedTuple):
    """The unknowns, or a step in them. The rows of `positive` are α, μ, s and ξ."""

    w: np.ndarray
    b: float
    positive: np.ndarray

    def complementarity(self) -> float:
        """Σ αᵢsᵢ + Σ μᵢξᵢ, which is the duality gap once the linear conditions hold."""
        return float(np.vdot(self.positive[:2], self.positive[2:]))


def iterates(problem: Problem) -> Iterator[Iterate]:
    """The start and each Newton step. `svmlib.soft_margin` goes on to finish them exactly."""
    problem.require_finite_C("The interior-point method")
    rows = problem.weight > 0
    points, y = Coordinates(*centred(problem.X[rows])), problem.y[rows]
    for point in central_path(Dual(points, y, problem.upper[rows], target=y), tolerance=1e-10):
        alpha = np.zeros(len(rows))
        alpha[rows] = point.positive[0]
        yield Iterate(point.w, float(point.b - points.origin @ point.w), alpha)


def central_path(dual: Dual, tolerance: float) -> Iterator[Point]:
    """Follow the central path as τ falls, until the gap is a small share of Σα."""
    y, C, ones = dual.y, dual.C, np.ones(len(dual.y))
    point = Point(np.zeros(dual.points.dimension), 0.0, np.array([C / 2, C / 2, ones, 2 * ones]))
    for _ in range(MOST_STEPS):
        yield point
        alpha, mu, s, xi = point.positive
        gap = point.complementarity()
        if not gap > tolerance * alpha.sum():
            return
        solve = dual.newton_system(point.w, y * alpha, s / alpha + xi / mu)
        violation = y * dual.residuals(point.w, point.b)  # 1 − y g(x)

        # Predictor: aim straight at τ = 0, and see how much of the gap that would leave.
        step = newton_step(solve, point, y, violation, np.zeros((2, 1)))
        left = advance(point, step, 1.0).complementarity() / gap

        # Corrector: aim at a τ in keeping with that, and allow for the products of the steps.
        tau = left**3 * gap / (2 * len(y))
        products = tau - step.positive[:2] * step.positive[2:]
        point = advance(point, newton_step(solve, point, y, violation, products), 0.995)


def newton_step(
    solve: Callable, point: Point, y: np.ndarray, violation: np.ndarray, products: np.ndarray
) -> Point:
    """The step that makes αs and μξ equal `products`, to first order. The violation is 1 − yg."""
    multipliers, slacks = point.positive[:2], point.positive[2:]
    aims = products / multipliers
    # With Δs and Δξ eliminated, y Δg + (s/α + ξ/μ) Δα = violation + aim for s − aim for ξ.
    dw, db, dbeta = solve(y * (violation + aims[0] - aims[1]))
    step = np.empty_like(point.positive)
    step[0] = y * dbeta
    step[1] = -step[0]
    # s Δα + α Δs = product − αs, and likewise for μ and ξ.
    step[2:] = aims - slacks * (1 + step[:2] / multipliers)
    return Point(dw, db, step)


def advance(point: Point, step: Point, fraction: float) -> Point:
    """Take the whole step, or this fraction of the way to where something would reach 0."""
    t = fraction / max(fraction, -(step.positive / point.positive).min())
    return Point(point.w + t * step.w, point.b + t * step.b, point.positive + t * step.positive)
