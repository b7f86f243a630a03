"""Kernels. Each maps two tables of points, A and B, to the table of k(aᵢ, bⱼ)."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from numbers import Integral, Real
from typing import Any

import numpy as np

from svmlib.core.gram import Gram
from svmlib.core.kernel_cache import KernelCache
from svmlib.core.linear_algebra import centred, squared_lengths
from svmlib.core.rounding import ROUNDING
from svmlib.inputs import Matrix, dense, is_sparse

Kernel = Callable[[np.ndarray, np.ndarray], np.ndarray]

MOST_ROWS = 15_000  # the whole Gram matrix then takes 1.8 GB
# With fewer rows or more columns, one product of matrices beats computing rows as they are needed.
FEW_ROWS, MANY_COLUMNS = 400, 100


@dataclass(frozen=True)
class Linear:
    """k(x, z) = ⟨x, z⟩."""

    def __call__(self, A: Any, B: Any) -> np.ndarray:
        A, B = _alike(A, B)
        return dense(A @ B.T)


@dataclass(frozen=True)
class Polynomial:
    """k(x, z) = (γ⟨x, z⟩ + coef0)^degree.

    >>> Polynomial(degree=2)([[1, 2]], [[3, 1]])
    array([[36.]])
    """

    degree: int = 3
    coef0: float = 1.0
    gamma: float = 1.0

    def __post_init__(self) -> None:
        _require_positive(self.gamma)
        if not isinstance(self.degree, Integral) or self.degree < 1:
            raise ValueError(f"degree must be a whole number from 1 up, not {self.degree!r}.")
        if not self.coef0 >= 0:
            raise ValueError("coef0 must be at least 0 for a positive semidefinite kernel.")

    def __call__(self, A: Any, B: Any) -> np.ndarray:
        return self._of_products(Linear()(A, B))

    def _of_products(self, products: np.ndarray) -> np.ndarray:
        base = self.gamma * products + self.coef0
        return reduce(np.multiply, [base] * self.degree)  # far faster than numpy's general power


@dataclass(frozen=True)
class Gaussian:
    """k(x, z) = exp(−γ‖x − z‖²).

    >>> Gaussian(gamma=0.5)([[0, 0]], [[0, 0], [1, 1]]).round(4)
    array([[1.    , 0.3679]])
    """

    gamma: float = 1.0

    def __post_init__(self) -> None:
        _require_positive(self.gamma)

    def __call__(self, A: Any, B: Any) -> np.ndarray:
        return self._by_rows(*_alike(A, B))(slice(None))

    def _by_rows(self, A: Matrix, B: Matrix) -> Callable[[Any], np.ndarray]:
        """Expand ‖a − b‖² about an origin among the points, which takes one matrix product."""
        right, origin = centred(B)
        right = (2 * self.gamma) ** 0.5 * (right if is_sparse(B) else np.asfortranarray(right))
        left = right if A is B else (2 * self.gamma) ** 0.5 * (A if is_sparse(A) else A - origin)
        sizes, other_sizes = squared_lengths(left)[:, None] / 2, squared_lengths(right) / 2
        # The expansion is wrong by about ε·size·k. Where that exceeds 4ε, subtract a − b instead.
        limits = np.log(4 / np.maximum(sizes, 1)) - 4 * ROUNDING * sizes
        numbers = np.arange(len(sizes))

        def values(rows: Any) -> np.ndarray:
            table = dense(left[rows] @ right.T)
            table -= sizes[rows]
            table -= other_sizes
            if not (limits[rows] > 0).all():
                doubtful = np.flatnonzero(~(table < limits[rows]))
                for some in np.array_split(doubtful, 1 + len(doubtful) * B.shape[1] // 10**7):
                    i, j = np.divmod(some, B.shape[0])
                    table[i, j] = -self.gamma * squared_lengths(A[numbers[rows][i]] - B[j])
            # Below e⁻²⁰⁰ nothing counts, and products that underflow are slow.
            return np.exp(table.clip(-200, 0, out=table), out=table)

        return values


def table(kernel: Kernel, A: Matrix, B: Matrix) -> np.ndarray:
    """kernel(A, B), checked. The caller's own function gets copies, which it may write to."""
    A, B = _alike(A, B)
    if type(kernel) not in (Polynomial, Gaussian):
        is_small = B.shape[0] * B.shape[1] <= 10**8
        A, B = (dense(X).copy() if is_small else X.copy() for X in (A, B))
    K = dense(kernel(A, B)).astype(float, copy=False)
    if K.shape != (A.shape[0], B.shape[0]):
        raise ValueError(
            "kernel(A, B) must return a table with a row for each row of A and a column for "
            f"each row of B. For {A.shape[0]} and {B.shape[0]} points it returned shape {K.shape}."
        )
    return finite(K)


def gram(kernel: Kernel, X: Matrix) -> Gram:
    """The points in the kernel's feature space, once it is known to be a kernel."""
    n, d = X.shape
    if n > MOST_ROWS:
        raise ValueError(
            f"{n:,} rows are too many for a kernel fit: the limit is {MOST_ROWS:,}. "
            "Use scikit-learn's SVC, or its Nystroem features with a linear fit."
        )
    if n > FEW_ROWS and d < MANY_COLUMNS:  # a subclass may compute anything, so it is checked
        if type(kernel) is Gaussian:
            return Gram(KernelCache(np.ones(n), kernel._by_rows(X, X)))
        if type(kernel) is Polynomial:
            diagonal = finite(kernel._of_products(squared_lengths(X)))
            return Gram(KernelCache(diagonal, lambda rows: kernel(X[rows], X)))
    K, inaccuracy = table(kernel, X, X), 0.0
    if type(kernel) not in (Polynomial, Gaussian):
        K, inaccuracy = (K + K.T) / 2, _inaccuracy(K)
    return Gram(KernelCache(K.diagonal(), K), inaccuracy)


def as_kernel(kernel: Any) -> Kernel | None:
    """The kernel, or None for the linear one."""
    if isinstance(kernel, type):
        raise ValueError(f"kernel is a class. Make one with parentheses: {kernel.__name__}().")
    if kernel is not None and not callable(kernel):
        raise ValueError(
            f"kernel must be callable, such as svmlib.kernels.Gaussian(gamma=1), not {kernel!r}."
        )
    return None if type(kernel) is Linear else kernel


def _inaccuracy(K: np.ndarray) -> float:
    """How far K is from positive semidefinite: no further than float32 can explain."""
    size = len(K) ** 0.5 * (abs(K).max() or 1.0)
    if abs(K - K.T).max() > 1e-6 * size:
        raise ValueError("The kernel is not symmetric: k(x, z) differs from k(z, x).")
    for shift in size * np.array([ROUNDING, 1e-12, 1e-9, 1e-6]):
        with suppress(np.linalg.LinAlgError):
            np.linalg.cholesky((K + K.T) / 2 + shift * np.eye(len(K)))
            return shift
    raise ValueError(
        "The kernel is not positive semidefinite: its Gram matrix on these points has a negative "
        "eigenvalue. If it is a valid kernel, it has lost digits, so standardise the columns."
    )


def _alike(A: Any, B: Any) -> tuple[Matrix, Matrix]:
    """Both as float64, and both sparse or both dense, as B is."""
    if is_sparse(B):
        B = B.tocsr().astype(float, copy=False)
        return type(B)(A, dtype=float), B
    return dense(A).astype(float, copy=False), dense(B).astype(float, copy=False)


def finite(values: np.ndarray) -> np.ndarray:
    if not np.isfinite(values).all():
        raise ValueError("The kernel gave NaN or infinite values. Try scaling the columns of X.")
    return values


def _require_positive(gamma: Any) -> None:
    if not isinstance(gamma, Real) or not 0 < float(gamma) < np.inf:
        raise ValueError(f"gamma must be a positive number, not {gamma!r}.")
