"""Losses as functions of the functional margin m = y·g(x), and the two objectives."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.core.dual import optimal_biases
from svmlib.inputs import as_vector
from svmlib.problem import make_problem


def zero_one(margins: ArrayLike) -> np.ndarray:
    """1 where m ≤ 0, else 0: a point on the boundary counts as an error.

    >>> zero_one([-1, 0, 2])
    array([1., 1., 0.])
    """
    return 1.0 * (np.asarray(margins) <= 0)


def hinge(margins: ArrayLike) -> np.ndarray:
    """max(0, 1 − m).

    >>> hinge([-1, 0.5, 2])
    array([2. , 0.5, 0. ])
    """
    return np.maximum(0.0, 1.0 - np.asarray(margins))


def squared_hinge(margins: ArrayLike) -> np.ndarray:
    """max(0, 1 − m)²."""
    return hinge(margins) ** 2


def logistic(margins: ArrayLike) -> np.ndarray:
    """log₂(1 + e⁻ᵐ). Base 2 makes it 1 at m = 0, so that it bounds the 0–1 loss."""
    return np.logaddexp(0.0, -np.asarray(margins)) / np.log(2)


def perceptron(margins: ArrayLike) -> np.ndarray:
    """max(0, −m)."""
    return np.maximum(0.0, 0.0 - np.asarray(margins))


def primal_objective(X: Any, y: Any, C: float, w: ArrayLike, b: float) -> float:
    """½‖w‖² + C Σ max(0, 1 − yᵢ(⟨w, xᵢ⟩ + b)).

    >>> primal_objective([[-1], [1]], [-1, 1], C=0.25, w=[0.5], b=0)
    0.375
    """
    problem = make_problem(X, y, C, keep_sparse=True)
    w = as_vector(w, "w", problem.X.shape[1])
    slack = hinge(problem.y * (problem.X @ w + b)).sum()
    return float(w @ w / 2 + (C * slack if slack else 0))


def dual_objective(X: Any, y: Any, alpha: ArrayLike) -> float:
    """Σαᵢ − ½‖Σαᵢyᵢxᵢ‖². It bounds the primal objective from below only if α is feasible.

    >>> dual_objective([[-1], [1]], [-1, 1], alpha=[0.25, 0.25])
    0.375
    """
    problem = make_problem(X, y, keep_sparse=True)
    alpha = as_vector(alpha, "alpha", len(problem.y))
    w = (alpha * problem.y) @ problem.X
    return float(alpha.sum() - w @ w / 2)


def best_intercepts(
    scores: ArrayLike, y: ArrayLike, weight: np.ndarray | None = None
) -> tuple[float, float]:
    """The interval of b that minimises the total hinge loss, given ⟨w, xᵢ⟩ and y = ±1.

    As a function of b the loss has a kink at each rᵢ = yᵢ − ⟨w, xᵢ⟩. Its slope starts at minus
    the weight of the positive class, and each kink adds the weight of its row.

    >>> best_intercepts([-0.5, 0.5], [-1, 1])
    (-0.5, 0.5)
    """
    y = np.asarray(y)
    return optimal_biases(y - np.asarray(scores, dtype=float), y, weight)
