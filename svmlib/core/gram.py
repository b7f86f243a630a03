"""Points that are known only by K, their inner products. Here w is held as its coefficients β.

The methods mean what they mean in `Coordinates`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmlib.core.kernel_cache import Doubled
from svmlib.core.linear_algebra import independent_vectors
from svmlib.core.rounding import EPSILON, ROUNDING


class Gram:
    """K is one of the tables of `kernel_cache`. Its eigenvalues may be wrong by `inaccuracy`."""

    expand = None

    def __init__(self, K: Any, inaccuracy: float = 0.0) -> None:
        self.K, self.inaccuracy = K, inaccuracy
        self.dimension, self.lengths = len(K.diagonal), np.sqrt(abs(K.diagonal))

    def doubled(self) -> "Gram":
        return Gram(Doubled(self.K), self.inaccuracy)

    def combine(self, beta: np.ndarray) -> np.ndarray:
        return beta.copy()

    def scores(self, w: np.ndarray) -> np.ndarray:
        return self.K.times(w)

    def norm_squared(self, w: np.ndarray) -> float:
        """‖w‖², or 0 where rounding cannot tell it from 0."""
        square = float(w @ self.scores(w))
        return square if square > EPSILON * self.term_size(w) ** 2 else 0.0

    def independent(self, rows: np.ndarray) -> np.ndarray:
        K = self.K.block(rows, rows)
        return rows[independent_vectors(K + (K.max() or 1.0), len(rows))]

    def margin_equations(self, basis: np.ndarray) -> Callable:
        # Rounding leaves K a little asymmetric. As in `scores`, a point's products are its column.
        matrix = np.ones((len(basis) + 1,) * 2)  # K bordered by ones, for b and for Σβ = s
        matrix[:-1, :-1], matrix[-1, -1] = self.K.block(basis, basis).T, 0

        def solve(beta: np.ndarray, target: np.ndarray, total: float = 0.0) -> tuple:
            w, others = beta.copy(), beta.nonzero()[0]
            right = (target - target[0]) - beta[others] @ self.K.block(others, basis)
            w[basis] = np.linalg.solve(matrix, np.append(right, total - beta.sum()))[:-1]
            return w, w[basis]

        return solve

    def term_size(self, w: np.ndarray) -> float:
        return abs(w) @ self.lengths

    def score_error(self, w: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return ROUNDING * self.term_size(w) * self.lengths[rows]

    def model_error(self, w: np.ndarray, beta: np.ndarray) -> float:
        return self.inaccuracy * float(beta @ beta) ** 0.5

    def mismatch(self, w: np.ndarray, beta: np.ndarray, negligible: float) -> tuple[float, float]:
        return (self.term_size(w - beta) ** 2 / 2,) * 2
