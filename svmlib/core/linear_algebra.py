"""The few matrix routines that numpy lacks."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from svmlib.core.rounding import ROUNDING
from svmlib.inputs import Matrix, dense, is_sparse


def squared_lengths(X: Matrix) -> np.ndarray:
    return X.power(2) @ np.ones(X.shape[1]) if is_sparse(X) else np.einsum("ij,ij->i", X, X)


def centred(X: Matrix) -> tuple[Matrix, np.ndarray]:
    """The points about a new origin among them, and that origin. Sparse points stay as they are.

    A median of a few rows ignores outliers and, unlike a mean, keeps whole numbers whole.
    """
    if is_sparse(X) or len(X) == 0:
        return X, np.zeros(X.shape[1])
    sample = np.sort(X[:: max(1, len(X) // 9)], axis=0)
    origin = sample[len(sample) // 2]
    return X - origin, origin


def graded_qr(A: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Householder's QR, which keeps small rows accurate only if the large ones come first."""
    order = (-abs(A).sum(axis=1)).argsort()
    Q = np.empty(A.shape)
    Q[order], R = np.linalg.qr(A[order])
    return Q, R


def in_own_span(X: Matrix) -> tuple[np.ndarray, np.ndarray]:
    """Wide data in at most N coordinates, and the axes of those coordinates as columns."""
    # Rounding must not part equal rows, nor lift a row out of the span of the others.
    X, firsts = dense(X) + 0.0, dict[bytes, int]()
    copies = [firsts.setdefault(row.tobytes(), i) for i, row in enumerate(X)]
    rows, places = np.unique(copies, return_inverse=True)
    Q, R = graded_qr(X[rows].T)
    R[abs(R) <= ROUNDING * (abs(X[rows]) @ abs(Q)).T] = 0
    return R.T[places], Q


def independent_vectors(K: np.ndarray, most: int) -> np.ndarray | list[int]:
    """The places of at most so many linearly independent vectors, given their inner products."""
    with suppress(np.linalg.LinAlgError):  # it only means that some must be left out
        if len(K) <= most and np.linalg.cholesky(K).diagonal().min() ** 2 > 1e-8 * K.max():
            return np.arange(len(K))
    return pivoted_cholesky(K.diagonal(), K.__getitem__, most)[0]


def pivoted_cholesky(
    left: np.ndarray, column: Callable[[int], np.ndarray], most: int, share: float = 1e-11
) -> tuple[list[int], np.ndarray]:
    """Keep taking the vector with most squared length `left` outside the span of those taken."""
    factor, small = np.empty((min(most, len(left)), len(left))), share * left.max()
    chosen: list[int] = []
    for k in range(len(factor)):
        j = int(left.argmax())
        if left[j] <= small:
            break
        factor[k] = (column(j) - factor[:k, j] @ factor[:k]) / left[j] ** 0.5
        left = left - factor[k] ** 2
        chosen.append(j)
    return chosen, factor[: len(chosen)]
