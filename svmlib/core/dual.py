"""The one problem that every model poses. With K the table of the points' inner products,

    maximise  tᵀβ − ½ βᵀKβ   subject to   lower ≤ β ≤ upper   and   Σβ = s.

Each row has a sign yᵢ and a multiplier 0 ≤ αᵢ ≤ Cᵢ, and βᵢ = yᵢαᵢ. The decision function is
g(x) = ⟨w, x⟩ + b with w = Σβᵢxᵢ, and the residual of a row is rᵢ = tᵢ − g(xᵢ). The primal is

    minimise  ½‖w‖² + s b + Σ Cᵢ max(0, yᵢrᵢ).

The KKT conditions say that βᵢ is at its upper bound if rᵢ > 0, and at its lower bound if rᵢ < 0.
So a free row, which is at neither, has rᵢ = 0. A classifier has t = y and s = 0.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from svmlib.core.rounding import EPSILON, ROUNDING
from svmlib.progress import Progress
from svmlib.solution import ConvergenceError

Points = Any  # Coordinates or Gram, which have the same methods
FAILURES = (ConvergenceError, np.linalg.LinAlgError)


@dataclass(frozen=True, eq=False)
class Dual:
    """The points, their signs y and bounds C > 0, the targets t, and the sum s."""

    points: Points
    y: np.ndarray
    C: np.ndarray
    target: np.ndarray
    total: float = 0.0
    offset: float = 0.0  # subtracted from t, and added back to b
    progress: Progress = field(default_factory=Progress)

    @cached_property
    def lower(self) -> np.ndarray:
        return np.minimum(0, self.y * self.C)

    @cached_property
    def upper(self) -> np.ndarray:
        return np.maximum(0, self.y * self.C)

    @cached_property
    def is_classifier(self) -> bool:
        return np.array_equal(self.target, self.y)

    @contextmanager
    def attempt(self, method: str) -> Iterator[None]:
        """If the block fails, record why in the fit's route, and go on after it."""
        try:
            yield
        except FAILURES as error:
            self.progress.step(f"{method}, given up: {error}")

    def is_free(self, beta: np.ndarray) -> np.ndarray:
        return (self.lower < beta) & (beta < self.upper)

    def residuals(self, w: np.ndarray, b: float = 0.0) -> np.ndarray:
        return self.target - self.points.scores(w) - b

    def violations(self, beta: np.ndarray, r: np.ndarray) -> np.ndarray:
        """|rᵢ| where βᵢ could still move the way that rᵢ points, and otherwise 0."""
        return abs(r) * ((r > 0) & (beta < self.upper) | (r < 0) & (beta > self.lower))

    def newton_system(
        self, w: np.ndarray, beta: np.ndarray, D: np.ndarray, rows: Any = slice(None)
    ) -> Callable[[np.ndarray], tuple[np.ndarray, float, np.ndarray]]:
        """h ↦ the Δw, Δb and Δβ that restore w = Σβᵢxᵢ and Σβ = s, with Δg + DΔβ = h."""
        return self.points.newton(D, rows, self.points.combine(beta) - w, beta.sum() - self.total)

    def feasible(self, beta: np.ndarray) -> np.ndarray:
        """A nearby β that meets the constraints: clip it, and then remove any excess in Σβ."""
        beta = beta.clip(self.lower, self.upper)
        excess = beta.sum() - self.total
        if abs(excess) <= ROUNDING * abs(beta).sum():
            return beta
        bounds, free = self.lower if excess > 0 else self.upper, self.is_free(beta)
        limit = np.minimum(abs(bounds - beta), abs(excess))
        if limit @ free > abs(excess):  # the free rows have room for it between them
            return beta - excess * limit * free / (limit @ free)
        # Otherwise they go to their bounds, and then the rows that cost the objective least.
        loss = np.sign(excess) * self.residuals(self.points.combine(beta))
        order, taken = np.where(free, -np.inf, loss).argsort(), np.empty(len(beta))
        taken[order] = (abs(excess) - limit[order].cumsum() + limit[order]).clip(0, limit[order])
        return np.where(taken == abs(bounds - beta), bounds, beta - np.sign(excess) * taken)


def optimal_biases(
    kinks: np.ndarray, y: np.ndarray, C: np.ndarray | None = None, total: float = 0.0
) -> tuple[float, float]:
    """The interval of b that minimises the primal, whose i-th loss bends at b = tᵢ − ⟨w, xᵢ⟩."""
    if C is None or (total == 0 and C.min() == C.max()):
        positives = np.count_nonzero(y > 0)  # with one C, the slope is 0 after so many kinks
        kinks = np.partition(kinks, positives)
        return float(kinks[:positives].max()), float(kinks[positives])
    order = kinks.argsort()
    order = order[C[order] > 0]
    # The slope after each kink: negatives to its left add to it, positives to its right subtract.
    plus = total + np.cumsum(C[order] * (y[order] < 0))
    minus = np.append(np.cumsum((C[order] * (y[order] > 0))[::-1])[-2::-1], 0)
    level = abs(plus - minus) <= 4 * EPSILON * len(order) * np.minimum(plus, minus)
    low, high = ((plus > minus) | level).argmax(), ((plus > minus) & ~level).argmax()
    return float(kinks[order[low]]), float(kinks[order[high]])
