"""A classification problem: the caller's data, checked and put in the book's notation."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlib import inputs


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimise ½‖w‖² + C Σ weightᵢ ξᵢ subject to yᵢ(⟨w, xᵢ⟩ + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0."""

    X: inputs.Matrix
    y: np.ndarray
    C: float
    weight: np.ndarray
    classes: np.ndarray
    columns: tuple

    @property
    def upper(self) -> np.ndarray:
        """The upper bound on each multiplier. A row of weight 0 has bound 0, even if C = ∞."""
        if np.inf == self.C:
            return np.where(self.weight > 0, np.inf, 0.0)
        return self.C * self.weight

    def require_finite_C(self, method: str) -> None:
        if np.inf == self.C:
            raise ValueError(f"{method} needs a finite C. Use svmlib.hard_margin(X, y).")


def make_problem(
    X: Any, y: Any, C: float = 1.0, sample_weight: Any = None, keep_sparse: bool = False
) -> Problem:
    """Check the input, and raise a ValueError that names the first fault."""
    C, points = inputs.as_cost(C), inputs.as_matrix(X, keep_sparse)
    weight = inputs.as_weights(sample_weight, points.shape[0])
    labels = inputs.as_vector(y, "y", len(weight), dtype=None)
    if labels.dtype.kind in "OU":  # in a list of text, numpy would spell a NaN out as a label
        for row, label in enumerate(inputs.as_vector(y, "y", len(weight), dtype=object)):
            if inputs.is_missing(label):
                raise ValueError(f"y has a missing label in row {row}. Drop the row.")
    signs, classes = _as_signs(labels)
    if sample_weight is not None and np.ptp(signs[weight > 0]) == 0:
        raise ValueError("Only one class has positive weight. A fit needs weight in both.")
    return Problem(points, signs, C, weight, classes, inputs.column_names(X))


def _as_signs(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    same = labels == labels[0]
    other = same.argmin()
    try:
        if same[other] or not (same | (labels == labels[other])).all():
            found = np.unique(labels).tolist()
            raise ValueError(
                f"y has only one class, {found[0]!r}. A fit needs points of two classes."
                if len(found) == 1
                else f"y has {len(found)} classes, beginning {found[:3]}, and a fit needs two. "
                "Keep two, or use svmlib.estimator.SVMClassifier, which takes more."
            )
        classes = np.sort(labels[[0, other]])
    except TypeError:
        raise ValueError("y mixes labels that cannot be sorted, like text and numbers.") from None
    return 2.0 * (labels == classes[1]) - 1.0, classes
