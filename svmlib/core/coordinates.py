"""Points that are known by their coordinates. Here w is a list of d numbers."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from svmlib.core.linear_algebra import graded_qr, independent_vectors, squared_lengths
from svmlib.core.rounding import ROUNDING
from svmlib.inputs import Matrix, dense


class Coordinates:
    """The rows of X, which are measured from `origin`. If they are features, `expand` made them."""

    def __init__(
        self, X: Matrix, origin: np.ndarray | None = None, expand: Callable | None = None
    ) -> None:
        self.X, self.dimension, self.expand = X, X.shape[1], expand
        self.origin = np.zeros(self.dimension) if origin is None else origin

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.sqrt(squared_lengths(self.X))

    def doubled(self) -> "Coordinates":
        """All the points, and then all of them again."""
        return Coordinates(self.X[np.tile(np.arange(self.X.shape[0]), 2)], self.origin, self.expand)

    def combine(self, beta: np.ndarray) -> np.ndarray:
        """w = Σβᵢxᵢ."""
        return beta @ self.X

    def scores(self, w: np.ndarray) -> np.ndarray:
        """⟨w, xᵢ⟩ for each row."""
        return self.X @ w

    def norm_squared(self, w: np.ndarray) -> float:
        return float(w @ w)

    def newton(self, D: np.ndarray, rows: Any, mismatch: np.ndarray, excess: float) -> Callable:
        """`Dual.newton_system`. Eliminating Δβ leaves d + 1 equations, with A as below:

        (AᵀA + diag(1, …, 1, 0)) (Δw, Δb) = Aᵀh/√D + (Σβᵢxᵢ − w, Σβ − s).
        """
        d, root = self.dimension, D**-0.5
        A = np.empty((len(D), d + 1))  # the rows (x, 1), each divided by √D
        np.multiply(dense(self.X[rows]), root[:, None], out=A[:, :d])
        A[:, d] = root
        matrix, constant = A.T @ A, np.concatenate([mismatch, [excess]])
        diagonal = matrix.reshape(-1)[:: d + 2]
        diagonal *= 1 + ROUNDING  # lest dependent columns make it singular
        diagonal[:d] += 1

        def solve(h: np.ndarray) -> tuple:
            step = np.linalg.solve(matrix, (h * root) @ A + constant)
            return step[:d], step[d], (h * root - A @ step) * root

        return solve

    def independent(self, rows: np.ndarray) -> np.ndarray:
        """A large subset of the rows that is affinely independent."""
        X = dense(self.X[rows])
        A = (X - X[0]) / (np.ptp(X, axis=0) + 1e-300)
        return rows[independent_vectors(A @ A.T + 1, self.dimension + 1)]

    def margin_equations(self, basis: np.ndarray) -> Callable:
        """(β, t, s) ↦ w and β[basis], such that w = Σβᵢxᵢ, Σβ = s and g = t on the basis.

        The given β is 0 on the basis. Measuring from the basis's first row eliminates b and that
        row's β, and g = t becomes edges @ w = rises. That is solved by a QR factorisation,
        because at large C the sum Σβᵢxᵢ would cancel the digits of w away.
        """
        X = dense(self.X[basis])
        edges, sizes = X[1:] - X[0], abs(X).max(axis=0)
        Q, R = graded_qr(edges.T)
        pseudoinverse = Q @ np.linalg.inv(R).T  # of the edges

        def solve(beta: np.ndarray, target: np.ndarray, total: float = 0.0) -> tuple:
            excess, rises = beta.sum() - total, target[1:] - target[0]
            fixed = beta @ self.X - excess * X[0]  # w = fixed + betas @ edges
            betas, w = -fixed @ pseudoinverse, np.zeros(self.dimension)
            if len(edges) < self.dimension:  # w keeps the part that is orthogonal to the edges
                betas -= (fixed + betas @ edges) @ pseudoinverse
                w = fixed + betas @ edges
                terms = self._terms(beta) + (abs(excess) + abs(betas).sum()) * sizes
                terms += abs(Q) @ (terms @ abs(Q))  # projecting spreads their rounding
                w[abs(w) <= ROUNDING * terms] = 0
            for _ in range(2):  # the second pass corrects the rounding of the first
                w += pseudoinverse @ (rises - edges @ w)
                betas += (w - fixed - betas @ edges) @ pseudoinverse
            return w, np.concatenate([[-excess - betas.sum()], betas])

        return solve

    def term_size(self, w: np.ndarray) -> float:
        """The terms of a point's score add up to at most this times the point's length."""
        return float(w @ w) ** 0.5

    def score_error(self, w: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """How far rounding can move the scores of these rows."""
        if not w.any():  # then every row of a class is on the margin
            return np.zeros(len(rows))
        sizes = ROUNDING * abs(w)
        return np.concatenate([abs(self.X[some]) @ sizes for some in self._batches(rows)])

    def model_error(self, w: np.ndarray, beta: np.ndarray) -> float:
        """How much further they can move when the caller works them out from the fit."""
        return ROUNDING * float(abs(self.origin) @ abs(w))

    def mismatch(self, w: np.ndarray, beta: np.ndarray, negligible: float) -> tuple[float, float]:
        """The least and the most that ½‖w − Σβᵢxᵢ‖² can be, given the rounding of the sum."""
        difference, error = abs(w - beta @ self.X), 4 * ROUNDING * (abs(beta) @ self.lengths)
        if self.dimension * error**2 > negligible:  # worth a pass over X to sharpen it
            error = 4 * ROUNDING * self._terms(beta)
        least, most = np.maximum(0, difference - error), difference + error
        return least @ least / 2, most @ most / 2

    def _terms(self, beta: np.ndarray) -> np.ndarray:
        """Σ|βᵢxᵢ|, which sets the rounding error of Σβᵢxᵢ."""
        parts = (abs(beta[some]) @ abs(self.X[some]) for some in self._batches(beta.nonzero()[0]))
        return sum(parts, np.zeros(self.dimension))

    def _batches(self, rows: np.ndarray) -> list[np.ndarray]:
        """The rows in parts that are small enough to copy."""
        size = 1 + 2**17 * self.X.shape[0] // (self.X.size or 1)
        return [rows[first : first + size] for first in range(0, len(rows) or 1, size)]
