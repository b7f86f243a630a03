"""What a solver returns, and the two ways in which it may decline."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from svmlib.inputs import Matrix, as_matrix, column_names
from svmlib.kernels import Kernel


class ConvergenceError(RuntimeError):
    """A solver could not certify an answer to the accuracy that it promises."""


class NotSeparableError(ValueError):
    """No hyperplane separates the classes, and here is the proof.

    Attributes:
        weights: One for each row, never negative, summing to 1 within each class.
        point: Their weighted mean, the same for both classes, and so in both convex hulls.
            It is None with a kernel, where that point lies in the feature space.
    """

    def __init__(self, weights: np.ndarray, point: np.ndarray | None = None) -> None:
        super().__init__(weights, point)
        self.weights, self.point = weights, point

    def __str__(self) -> str:
        where = "a point in feature space" if self.point is None else rounded(self.point)
        return (
            f"The classes are not linearly separable: {where} lies in both convex hulls. "
            "Use soft_margin with a finite C."
        )


class Iterate(NamedTuple):
    """A solver's answer so far."""

    w: np.ndarray
    b: float
    alpha: np.ndarray


def rounded(vector: np.ndarray) -> str:
    """The first few entries, to four figures."""
    entries = [f"{value + 0.0:.4g}" for value in vector[:6]] + ["…"] * (len(vector) > 6)
    return f"[{', '.join(entries)}]"


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """What every trained model holds. It cannot be changed.

    Attributes:
        b: The bias term: the midpoint of `b_interval`, or its finite end if it has only one.
        b_interval: The least and greatest optimal bias terms.
        beta: The coefficient of each row in w = Σβᵢxᵢ.
        free: The ascending rows whose multiplier is strictly between its bounds.
        objective: The value of the primal objective.
        duality_gap: An upper bound, rounding included, on the primal less the dual objective.
        prediction_gap: The same, or less. Where float64 cannot hold a kernel's β exactly enough,
            `decision_function` uses explicit features. This bound is for it alone, while
            `duality_gap` also holds for g summed from `beta`, and may then be huge.
        kernel: The kernel, or None for a linear fit.
        route: Each method that the solver used or gave up, with its number of steps.
    """

    b: float
    b_interval: tuple[float, float]
    beta: np.ndarray
    free: np.ndarray
    objective: float
    duality_gap: float
    prediction_gap: float
    kernel: Kernel | None
    route: tuple[tuple[str, int], ...]
    _columns: tuple | range  # their names, or their numbers if they had none
    _expand: Callable[[Matrix], np.ndarray] | None  # to features or to kernel values
    _coefficients: np.ndarray  # of what `_expand` gives

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.setflags(write=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    @property
    def w(self) -> np.ndarray:
        """The normal vector of a linear fit."""
        if self.kernel is not None:
            raise AttributeError(
                "A kernel fit has no w that can be listed: it lies in the feature space. "
                "Use decision_function or beta, or fit without a kernel."
            )
        return self._coefficients

    @property
    def support(self) -> np.ndarray:
        """The support vectors, as the ascending rows whose multiplier is not 0."""
        return np.flatnonzero(self.beta)

    def decision_function(self, X: Any) -> np.ndarray:
        """g(x) for each row of X."""
        names, X = column_names(X), as_matrix(X, keep_sparse=True)
        (n, d), fitted = X.shape, self._columns
        if names and isinstance(fitted, tuple) and names != fitted:
            # Columns that are merely numbered say nothing about those that have names.
            is_numbered = tuple(range(d)) in (names, fitted)
            if set(names) & set(fitted) or not is_numbered:
                raise ValueError(
                    f"X has the columns {list(names)}, but the fit was made on {list(fitted)}. "
                    "Select those, in that order."
                )
        if d != len(fitted):
            raise ValueError(f"X has {d} columns, but the fit was made on {len(fitted)}.")
        if self._expand is None:
            return X @ self._coefficients + self.b
        # Blocks keep the expanded table small, and X too if the kernel makes it dense.
        size = 1 + 10**6 // max(len(self._coefficients), d // 20, 1)
        blocks = [self._expand(X[i : i + size]) @ self._coefficients for i in range(0, n, size)]
        return np.concatenate([[], *blocks]) + self.b

    def _describe(self, title: str, detail: str = "") -> str:
        # Rounding noise differs between machines, so it is shown as 0.
        b, low, high = (f"{round(value, 10) + 0.0:.4g}" for value in (self.b, *self.b_interval))
        if self.kernel is None:
            model = f"w = {rounded(self.w * (abs(self.w) > 1e-14 * abs(self.w).max()))}"
        else:
            model = f"kernel {getattr(self.kernel, '__name__', self.kernel)}"
        return (
            f"{title}, on {len(self.beta)} points\n"
            f"  {model}, b = {b}{f' (any of {low} to {high})' * (low != high)}\n"
            f"  {detail}objective {self.objective:.4g}\n"
            f"  {len(self.support)} support vectors, {len(self.free)} of them free"
        )


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Solution):
    """A trained classifier. Its objective is ½‖w‖² + C Σξᵢ, and βᵢ = αᵢyᵢ.

    Attributes:
        alpha: The multipliers, one a row in input order; exactly 0 or C at a bound.
        margins: yᵢ g(xᵢ) for each row; exactly 1 on the margin, whatever rounding does.
        margin_width: 2/‖w‖, which is infinite where w = 0.
        classes: The caller's labels for −1 and +1.
        C: The penalty on slack; infinite for the hard margin.
    """

    alpha: np.ndarray
    margins: np.ndarray
    margin_width: float
    classes: np.ndarray
    C: float

    @property
    def slack(self) -> np.ndarray:
        """ξᵢ = max(0, 1 − yᵢ g(xᵢ)) for each row."""
        return np.maximum(0.0, 1.0 - self.margins)

    def predict(self, X: Any) -> np.ndarray:
        """The caller's label for each row of X: the larger label where g(x) ≥ 0."""
        return self.classes[(self.decision_function(X) >= 0).astype(int)]

    def __repr__(self) -> str:
        kind = "Hard margin" if np.inf == self.C else f"Soft margin, C = {self.C:g}"
        return self._describe(kind, f"margin width {self.margin_width:.4g}, ")


@dataclass(frozen=True, eq=False, repr=False)
class RegressionFit(Solution):
    """What `svr` returns, with its `C` and `epsilon`. βᵢ = αᵢ − αᵢ* is positive above the tube."""

    C: float
    epsilon: float

    def predict(self, X: Any) -> np.ndarray:
        """g(x) for each row of X."""
        return self.decision_function(X)

    def __repr__(self) -> str:
        return self._describe(f"Regression, C = {self.C:g}, ε = {self.epsilon:g}")


@dataclass(frozen=True, eq=False, repr=False)
class OneClassFit(Solution):
    """What `one_class` returns, with its `nu`. Here β = α and b = −ρ."""

    nu: float
    _error: float  # how far below 0 rounding can put a point that is on the boundary

    def predict(self, X: Any) -> np.ndarray:
        """+1 where g(x) ≥ 0, to within rounding, and −1 for a novel point."""
        return np.where(self.decision_function(X) >= -self._error, 1, -1)

    def __repr__(self) -> str:
        return self._describe(f"One class, ν = {self.nu:g}")
