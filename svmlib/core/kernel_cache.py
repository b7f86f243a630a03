"""Three ways to hold K, the table of inner products, without computing all of it."""

from collections.abc import Callable

import numpy as np

from svmlib.inputs import Matrix

ROWS_AT_ONCE = 32  # so few stay in the processor's cache


class KernelCache:
    """Each row is computed when it is first read. A fit reads little but its support vectors'."""

    def __init__(self, diagonal: np.ndarray, rows: Callable | np.ndarray) -> None:
        """`rows` is the whole table, or a function from row numbers to those rows."""
        n, self.diagonal = len(diagonal), diagonal
        self._last_w = self._last_product = np.zeros(n)
        # Rows are stored in the order of their first use. Memory that is never written is free.
        if callable(rows):
            self._compute, self._store = rows, np.empty((n, n))
            self._places, self._count = np.full(n, -1), 0
        else:
            self._store, self._places, self._count = rows, np.arange(n), n

    def row(self, i: int) -> np.ndarray:
        if self._places[i] < 0:
            self._add(np.array([i]))
        return self._store[self._places[i]]

    def block(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        return self._store[self._find(rows)[:, None], columns]

    def times(self, w: np.ndarray) -> np.ndarray:
        """wᵀK. The last product is kept, as it is often asked for again."""
        if (w != self._last_w).any():
            rows = w.nonzero()[0]
            places, self._last_w = self._find(rows), w.copy()
            if 4 * len(rows) < self._count:
                self._last_product = w[rows] @ self._store[places]
            else:
                weights = np.bincount(places, w[rows], self._count)
                self._last_product = weights @ self._store[: self._count]
        return self._last_product.copy()

    def _find(self, rows: np.ndarray) -> np.ndarray:
        """Where these rows are stored."""
        missing = list(dict.fromkeys(rows[self._places[rows] < 0].tolist()))
        for first in range(0, len(missing), ROWS_AT_ONCE):
            self._add(np.array(missing[first : first + ROWS_AT_ONCE]))
        return self._places[rows]

    def _add(self, rows: np.ndarray) -> None:
        end = self._count + len(rows)
        self._store[self._count : end] = self._compute(rows)
        self._places[rows], self._count = np.arange(self._count, end), end


class SparseProduct:
    """K = XXᵀ for a sparse X. It is never formed: it can only multiply a vector."""

    def __init__(self, X: Matrix, diagonal: np.ndarray) -> None:
        self._X, self._transpose, self.diagonal = X, X.T, diagonal

    def block(self, rows: np.ndarray, _: np.ndarray) -> "SparseProduct":
        """The block of these rows with themselves."""
        return SparseProduct(self._X[rows], self.diagonal[rows])

    def times(self, w: np.ndarray) -> np.ndarray:
        rows = w.nonzero()[0]
        return self._X @ (w[rows] @ self._X[rows]) if 2 * len(rows) < len(w) else self @ w

    def __matmul__(self, w: np.ndarray) -> np.ndarray:
        return self._X @ (self._transpose @ w)


class Doubled:
    """The table of all the points followed by all of them again, as regression needs."""

    def __init__(self, K: KernelCache) -> None:
        self._K, self._n, self.diagonal = K, len(K.diagonal), np.tile(K.diagonal, 2)

    def row(self, i: int) -> np.ndarray:
        return np.concatenate([self._K.row(i % self._n)] * 2)

    def block(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        return self._K.block(rows % self._n, columns % self._n)

    def times(self, w: np.ndarray) -> np.ndarray:
        return np.tile(self._K.times(w[: self._n] + w[self._n :]), 2)
