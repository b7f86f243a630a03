"""The points as a solver sees them: by their coordinates, or only by their inner products.

The exact solver is written once, against these two classes. Both work with β = αy, so that
w = Σβᵢxᵢ and Σβ = 0. `Coordinates` holds w as d numbers, and `Gram` as the N coefficients β.
"""

from collections.abc import Callable

import numpy as np

from svmlib.losses import EPSILON
from svmlib.products import Products

ROUNDING = 16 * EPSILON  # the error of a sum, as a share of the sizes of its terms

# (h, w, β) → (Δw, Δb, Δβ), such that XΔw + Δb + DΔβ = h, w + Δw = Xᵀ(β + Δβ) and Σ(β + Δβ) = 0.
Newton = Callable[[np.ndarray, np.ndarray, np.ndarray], tuple[np.ndarray, float, np.ndarray]]
# (β, targets) → (w, β on the basis), such that w = Xᵀβ, Σβ = 0, and the rows of the basis have
# the target scores for some b. The given β is 0 on the basis.
Face = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]
Rows = np.ndarray | slice


class Coordinates:
    """Points as the rows of X, measured from an origin that lies among them."""

    def __init__(self, X: np.ndarray) -> None:
        self.X = X
        self.dimension = X.shape[1]

    def adopt(self, w: np.ndarray, rows: np.ndarray, means: np.ndarray | None = None) -> np.ndarray:
        """A w of `take(rows, means)`, as this space holds it."""
        return w

    def inner(self, u: np.ndarray, v: np.ndarray) -> float:
        return float(u @ v)

    def _terms(self, beta: np.ndarray) -> np.ndarray:
        """Σ|βᵢxᵢ|, which sets the rounding error of Σβᵢxᵢ."""
        rows = beta.nonzero()[0]
        sizes = self.X[rows]
        return abs(beta[rows]) @ np.abs(sizes, out=sizes)

    def combine(self, beta: np.ndarray) -> np.ndarray:
        return beta @ self.X

    def scores(self, w: np.ndarray) -> np.ndarray:
        return self.X @ w

    def norm_squared(self, w: np.ndarray) -> float:
        return self.inner(w, w)

    def lengths(self, rows: Rows = slice(None)) -> np.ndarray:
        X = self.X[rows]
        return np.sqrt(np.einsum("ij,ij->i", X, X))

    def score_noise(self, w: np.ndarray, rows: Rows) -> np.ndarray:
        """How far rounding w can move the scores of these rows."""
        return ROUNDING * (abs(self.X[rows]) @ abs(w))

    def mismatch(self, w: np.ndarray, beta: np.ndarray, negligible: float) -> float:
        """½‖w − Σβᵢxᵢ‖², less what rounding β forces, unless it is negligible as it is."""
        excess = abs(w - beta @ self.X)
        if excess @ excess > negligible:
            excess = np.maximum(0, excess - 4 * ROUNDING * self._terms(beta))
        return float(excess @ excess / 2)

    def take(self, rows: np.ndarray, means: np.ndarray | None = None) -> "Coordinates":
        """Some rows, followed by one weighted mean of all points for each row of `means`."""
        X = self.X.take(rows, axis=0)
        return Coordinates(X if means is None else np.vstack([X, means @ self.X]))

    def rotated(self) -> tuple["Coordinates", Callable[[np.ndarray], np.ndarray]]:
        """Wide data in N coordinates of their own span, and the map that takes a w back."""
        # Rounding must not part equal rows, nor lift a row out of the span of the others.
        distinct, copies = np.unique(self.X, axis=0, return_inverse=True)
        Q, R = _graded_qr(distinct.T)
        R[abs(R) <= ROUNDING * (abs(distinct) @ abs(Q)).T] = 0
        return Coordinates(R.T[copies.ravel()]), Q.dot

    def newton(self, D: np.ndarray, rows: Rows = slice(None)) -> Newton:
        """Eliminate Δβ, which leaves one system in the d + 1 unknowns Δw and Δb."""
        X, d, root = self.X[rows], self.dimension, D**-0.5
        A = np.empty((len(X), d + 1))  # the rows (x, 1), each divided by √D
        np.multiply(X, root[:, None], out=A[:, :d])
        A[:, d] = root
        matrix = A.T @ A
        diagonal = matrix.reshape(-1)[:: d + 2]
        diagonal *= 1 + ROUNDING  # lest dependent columns make it singular
        diagonal[:d] += 1

        def solve(h: np.ndarray, w: np.ndarray, beta: np.ndarray) -> tuple:
            right = (h * root) @ A
            right[:d] += beta @ self.X - w
            right[d] += beta.sum()
            step = np.linalg.solve(matrix, right)
            return step[:d], step[d], (h * root - A @ step) * root

        return solve

    def independent(self, rows: np.ndarray) -> np.ndarray:
        """A large subset of the rows that is affinely independent."""
        A = self.X[rows] - self.X[rows[0]]
        A /= abs(A).max(axis=0) + 1e-300
        sizes = (A * A).sum(axis=1) + 1
        return rows[_pivots(sizes, lambda j: A @ A[j] + 1, self.dimension + 1)[0]]

    def face(self, basis: np.ndarray) -> Face:
        """Solve for w by QR. Taking w from β instead would cancel its digits away at large C."""
        pivot = self.X[basis[0]]
        edges = self.X[basis[1:]] - pivot
        sizes = abs(self.X[basis]).max(axis=0)
        Q, R = _graded_qr(edges.T)
        inverse = Q @ np.linalg.inv(R).T  # edges @ inverse is the identity

        def solve(beta: np.ndarray, targets: np.ndarray) -> tuple:
            total, rises = beta.sum(), targets[1:] - targets[0]
            pull = beta @ self.X - total * pivot
            shares = -pull @ inverse
            w = np.zeros(self.dimension)
            if len(edges) < self.dimension:  # the part of the pull that the basis cannot cancel
                shares -= (pull + shares @ edges) @ inverse
                w = pull + shares @ edges
                terms = self._terms(beta) + (abs(total) + abs(shares).sum()) * sizes
                w[abs(w) <= ROUNDING * terms] = 0
            for _ in range(2):  # the second pass corrects the rounding of the first
                w += inverse @ (rises - edges @ w)
                shares += (w - pull - shares @ edges) @ inverse
            return w, np.concatenate([[-total - shares.sum()], shares])

        return solve


class Gram:
    """Points known only through K, the table of their inner products."""

    def __init__(self, K: Products) -> None:
        self.K = K
        self.dimension = len(K.diagonal)

    def combine(self, beta: np.ndarray) -> np.ndarray:
        return beta.copy()

    def scores(self, w: np.ndarray) -> np.ndarray:
        return self.K.times(w)

    def norm_squared(self, w: np.ndarray) -> float:
        """‖w‖², or 0 where rounding cannot tell it from 0."""
        square = self.inner(w, w)
        return square if square > EPSILON * (abs(w) @ self.K.lengths) ** 2 else 0.0

    def lengths(self, rows: Rows = slice(None)) -> np.ndarray:
        return self.K.lengths[rows]

    def score_noise(self, w: np.ndarray, rows: Rows) -> np.ndarray:
        return ROUNDING * self.K.lengths[rows] * (abs(w) @ self.K.lengths)

    def mismatch(self, w: np.ndarray, beta: np.ndarray, negligible: float) -> float:
        return self.norm_squared(w - beta) / 2

    def take(self, rows: np.ndarray, means: np.ndarray | None = None) -> "Gram":
        if means is None:
            return Gram(self.K.take(rows))
        K, across = self.K.block(rows, rows), np.reshape([*map(self.scores, means)], means.shape)
        table = np.block([[K, across[:, rows].T], [across[:, rows], across @ means.T]])
        return Gram(Products.of_table(table))

    def coordinates(self, most: int, share: float) -> Coordinates | None:
        """The points in at most so many dimensions, if that changes K by only this small share."""
        chosen, factor = _pivots(self.K.diagonal.copy(), self.K.row, most + 1, share)
        return centred(factor.T.copy())[0] if 0 < len(chosen) <= most else None

    def newton(self, D: np.ndarray, rows: Rows = slice(None)) -> Newton:
        """Eliminate Δw, which leaves one system in the N + 1 unknowns Δβ and Δb."""
        rows = np.arange(self.dimension)[rows]
        K = self.K.rows(rows)
        matrix = _bordered(K[:, rows])
        np.einsum("ii->i", matrix)[:-1] += D + ROUNDING * self.K.diagonal[rows]

        def solve(h: np.ndarray, w: np.ndarray, beta: np.ndarray) -> tuple:
            dw = beta - w
            step = np.linalg.solve(matrix, np.append(h - K @ dw, -beta.sum()))
            dw[rows] += step[:-1]
            return dw, step[-1], step[:-1]

        return solve

    def adopt(self, w: np.ndarray, rows: np.ndarray, means: np.ndarray | None = None) -> np.ndarray:
        whole = np.zeros(self.dimension) if means is None else w[len(rows) :] @ means
        whole[rows] = w[: len(rows)]
        return whole

    def inner(self, u: np.ndarray, v: np.ndarray) -> float:
        return float(u @ self.scores(v))

    def independent(self, rows: np.ndarray) -> np.ndarray:
        K = self.K.block(rows, rows)
        K += K.diagonal().max() or 1.0
        return rows[_pivots(K.diagonal().copy(), lambda j: K[j], len(rows))[0]]

    def face(self, basis: np.ndarray) -> Face:
        # Rounding leaves K a little lopsided. As in `scores`, a point's products are its column.
        matrix = _bordered(self.K.block(basis, basis).T)

        def solve(beta: np.ndarray, targets: np.ndarray) -> tuple:
            w, others = beta.copy(), beta.nonzero()[0]
            scores = beta[others] @ self.K.block(others, basis)
            right = np.append((targets - targets[0]) - scores, -beta.sum())
            w[basis] = np.linalg.solve(matrix, right)[:-1]
            return w, w[basis]

        return solve


Space = Coordinates | Gram


def centred(X: np.ndarray) -> tuple[Coordinates, np.ndarray]:
    """The points about a new origin, and that origin. The intercept is free, so only b changes.

    A median of a few rows ignores outliers and, unlike a mean, keeps whole numbers whole.
    """
    sample = np.sort(X[:: max(1, len(X) // 9)], axis=0)
    origin = sample[len(sample) // 2]
    return Coordinates(X - origin), origin


def _graded_qr(A: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Householder's QR, which keeps small rows accurate only if the large ones come first."""
    order = (-abs(A).sum(axis=1)).argsort()
    Q = np.empty(A.shape)
    Q[order], R = np.linalg.qr(A[order])
    return Q, R


def _bordered(K: np.ndarray) -> np.ndarray:
    matrix = np.ones((len(K) + 1, len(K) + 1))
    matrix[:-1, :-1], matrix[-1, -1] = K, 0
    return matrix


def _pivots(
    left: np.ndarray, column: Callable[[int], np.ndarray], most: int, share: float = 1e-11
) -> tuple[list[int], np.ndarray]:
    """Pivoted Cholesky: keep taking the vector with most length left outside the span so far."""
    factor, small = np.empty((min(most, len(left)), len(left))), share * left.max()
    chosen: list[int] = []
    for k in range(len(factor)):
        j = int(left.argmax())
        if left[j] <= small:
            break
        factor[k] = (column(j) - factor[:k, j] @ factor[:k]) / left[j] ** 0.5
        left -= factor[k] ** 2
        chosen.append(j)
    return chosen, factor[: len(chosen)]
