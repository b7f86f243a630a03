"""K, the table of inner products. A fit reads little but its support vectors' rows."""

from collections.abc import Callable

import numpy as np


class Products:
    """A table whose rows are computed when they are first read, and then kept."""

    def __init__(
        self,
        diagonal: np.ndarray,
        compute: Callable[[np.ndarray], np.ndarray],
        known: np.ndarray | None = None,
    ) -> None:
        n = len(diagonal)
        self.diagonal, self.lengths, self._compute = diagonal, np.sqrt(abs(diagonal)), compute
        # Rows are stored in the order of their first use. Memory that is never written is free.
        if known is None:
            self._store, self._places, self._count = np.empty((n, n)), np.full(n, -1), 0
        else:
            self._store, self._places, self._count = known, np.arange(n), n
        self._anchor = self._anchor_product = np.zeros(n)

    @classmethod
    def of_table(cls, K: np.ndarray) -> "Products":
        return cls(K.diagonal(), K.__getitem__, known=K)

    def take(self, rows: np.ndarray) -> "Products":
        """The table of some of the points, with the very same numbers."""
        return Products(self.diagonal[rows], lambda some: self.block(rows[some], rows))

    def row(self, i: int) -> np.ndarray:
        if self._places[i] < 0:
            self._add(np.array([i]))
        return self._store[self._places[i]]

    def rows(self, rows: np.ndarray) -> np.ndarray:
        return self._store[self._find(rows)]

    def block(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        return self._store[self._find(rows)[:, None], columns]

    def times(self, w: np.ndarray) -> np.ndarray:
        """wᵀK. A solver's step changes few entries of w, so it is found from an earlier product."""
        size = np.count_nonzero(w)
        if size <= 32:
            return self._sum_rows(w)
        # The anchor is close to w and was summed afresh, so this rounds much as a new sum would.
        change = w - self._anchor
        is_small = 4 * (abs(change) @ self.lengths) < abs(w) @ self.lengths
        if is_small and 4 * np.count_nonzero(change) < size:
            return self._anchor_product + self._sum_rows(change)
        self._anchor, self._anchor_product = w.copy(), self._sum_rows(w)
        return self._anchor_product.copy()

    def _sum_rows(self, w: np.ndarray) -> np.ndarray:
        rows = w.nonzero()[0]
        places = self._find(rows)
        if 4 * len(rows) < self._count:
            return w[rows] @ self._store[places]
        weights = np.zeros(self._count)
        weights[places] = w[rows]
        return weights @ self._store[: self._count]

    def _find(self, rows: np.ndarray) -> np.ndarray:
        """Where these distinct rows are stored."""
        missing = rows[self._places[rows] < 0]
        for first in range(0, len(missing), 32):  # so few at a time stay in the processor's cache
            self._add(missing[first : first + 32])
        return self._places[rows]

    def _add(self, rows: np.ndarray) -> None:
        end = self._count + len(rows)
        self._store[self._count : end] = self._compute(rows)
        self._places[rows], self._count = np.arange(self._count, end), end
