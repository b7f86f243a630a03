"""Kernels. Each maps two tables of points, A and B, to the table of k(aᵢ, bⱼ)."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from svmlib.losses import EPSILON
from svmlib.products import Products
from svmlib.solution import Kernel

MOST_ROWS = 15_000  # the whole Gram matrix then takes 1.8 GB
# With fewer rows or more columns, one product of matrices beats computing rows as they are needed.
FEW_ROWS, MANY_COLUMNS = 400, 100


@dataclass(frozen=True)
class Linear:
    """k(x, z) = ⟨x, z⟩."""

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        return np.asarray(A, dtype=float) @ np.asarray(B, dtype=float).T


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

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        return self._of_products(Linear()(A, B))

    def _of_products(self, products: np.ndarray) -> np.ndarray:
        base = self.gamma * products + self.coef0
        power = base.copy()
        for _ in range(self.degree - 1):  # many times faster than numpy's general power
            power *= base
        return power

    def _by_rows(self, X: np.ndarray) -> Products:
        diagonal = _finite(self._of_products((X * X).sum(axis=1)))
        return Products(diagonal, lambda rows: self(X[rows], X))


@dataclass(frozen=True)
class Gaussian:
    """k(x, z) = exp(−γ‖x − z‖²).

    >>> Gaussian(gamma=0.5)([[0, 0]], [[0, 0], [1, 1]]).round(4)
    array([[1.    , 0.3679]])
    """

    gamma: float = 1.0

    def __post_init__(self) -> None:
        _require_positive(self.gamma)

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        return self._against(B)(A)

    def _by_rows(self, X: np.ndarray) -> Products:
        against_all = self._against(X)
        return Products(np.ones(len(X)), lambda rows: _finite(against_all(X[rows])))

    def _against(self, B: ArrayLike) -> Callable[[ArrayLike], np.ndarray]:
        # Distances ignore a shift, and expanding the square is accurate only near the origin.
        origin = np.mean(np.asarray(B, dtype=float), axis=0)
        right = np.asarray(B) - origin
        factors = np.ascontiguousarray(2 * self.gamma * right.T)
        squares = self.gamma * (right**2).sum(axis=1)

        def values(A: ArrayLike) -> np.ndarray:
            left = np.asarray(A) - origin
            table = left @ factors
            table -= self.gamma * (left**2).sum(axis=1)[:, None]
            table -= squares
            # Below e⁻²⁰⁰ nothing counts, and products that underflow are slow.
            return np.exp(table.clip(-200, 0, out=table), out=table)

        return values


def inner_products(kernel: Kernel, X: np.ndarray) -> Products:
    """The table of k(xᵢ, xⱼ), once it is known to be that of a kernel."""
    if not callable(kernel):
        raise ValueError(
            f"kernel must be callable, such as svmlib.kernels.Gaussian(gamma=1), not {kernel!r}."
        )
    if len(X) > MOST_ROWS:
        raise ValueError(
            f"{len(X):,} rows are too many for a kernel fit: the limit is {MOST_ROWS:,}. "
            "Use scikit-learn's SVC, or its Nystroem features with a linear fit."
        )
    is_ours = type(kernel) in (Polynomial, Gaussian)  # a subclass may compute anything
    if is_ours and len(X) > FEW_ROWS and X.shape[1] < MANY_COLUMNS:
        return cast(Polynomial | Gaussian, kernel)._by_rows(X)
    K = np.asarray(kernel(X, X), dtype=float)
    if K.shape != (len(X), len(X)):
        raise ValueError(
            "kernel(A, B) must return a table with a row for each row of A and a column for "
            f"each row of B. For {len(X)} points it returned shape {K.shape}."
        )
    _finite(K)
    if not is_ours:
        _require_semidefinite(K)
    return Products.of_table(K)


def _finite(values: np.ndarray) -> np.ndarray:
    if not np.isfinite(values).all():
        raise ValueError("The kernel gave NaN or infinite values. Try scaling the columns of X.")
    return values


def _require_semidefinite(K: np.ndarray) -> None:
    rounding = 1000 * EPSILON * len(K) * (abs(K).max() or 1.0)
    if abs(K - K.T).max() > rounding:
        raise ValueError("The kernel is not symmetric: k(x, z) differs from k(z, x).")
    try:
        np.linalg.cholesky(K + rounding * np.eye(len(K)))
    except np.linalg.LinAlgError:
        raise ValueError(
            "The kernel is not positive semidefinite: its Gram matrix on these points has a "
            "negative eigenvalue, so it is no inner product in any feature space."
        ) from None


def _require_positive(gamma: Any) -> None:
    if not isinstance(gamma, Real) or not 0 < float(gamma) < np.inf:
        raise ValueError(f"gamma must be a positive number, not {gamma!r}.")
