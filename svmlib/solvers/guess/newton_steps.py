"""Two ways to find the step x that maximises rᵀx − ½ xᵀ(K + ridge) x, subject to Σx = 0.

Each is asked again and again, with more rows held at given values of x. It answers with x, the
multiplier b of the constraint on Σx, and the value of the objective.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

Step = tuple[np.ndarray, float, float]


class Cholesky:
    """With K + ridge = LLᵀ and u = Lᵀx, the best u is the nearest to L⁻¹r with Au as required."""

    patience = 0.2  # solving again is cheap, so hold only the rows that overshoot most

    def __init__(self, K: np.ndarray, ridge: np.ndarray, r: np.ndarray) -> None:
        np.einsum("ii->i", K)[:] += ridge
        self._L, self._rows = np.linalg.cholesky(K.T), list[int]()
        self._ideal, ones = _substitute(self._L, np.array([r, np.ones(len(r))]).T).T
        self._A, self._AAT = ones[None], np.array([[ones @ ones]])

    def solve(self, held: np.ndarray, x: np.ndarray) -> Step:
        if new := sorted({*held.nonzero()[0].tolist()} - {*self._rows}):  # each adds a row to A
            B = _substitute(self._L, 1.0 * (np.arange(len(x))[:, None] == new))
            self._A = np.concatenate([self._A, B.T])
            border = self._A @ B
            self._AAT = np.concatenate([np.hstack([self._AAT, border[: -len(new)]]), border.T])
            self._rows += new
        excess = self._A @ self._ideal - np.concatenate([[0], x[self._rows]])
        multipliers = np.linalg.solve(self._AAT, excess)
        u = self._ideal - multipliers @ self._A
        return _substitute(self._L.T, u, lower=False), multipliers[0], u @ (self._ideal - u / 2)


@dataclass
class ConjugateGradients:
    """They end when the residual falls to `accuracy`, or its norm to a `share` of that of r.

    A step that would lose is solved more finely, as the loss may be only its error.
    """

    K: Any
    ridge: np.ndarray
    r: np.ndarray
    diagonal: np.ndarray
    share: float
    accuracy: float
    steps_left: int  # for all the solves together
    patience = 0.0  # solving again is dear, so hold every row that overshoots

    def solve(self, held: np.ndarray, x: np.ndarray) -> Step:
        inverse = ~held / (self.diagonal + self.ridge + 1e-3 * self.diagonal.mean())
        weights = inverse / inverse.sum()  # of the preconditioner, which also keeps Σx at 0
        enough = self.share * np.linalg.norm(self.r - self.r.mean())
        x, b, direction, before = x - x.sum() * weights, 0.0, 0.0, np.inf
        residual = self.r - self.K @ x - self.ridge * x if x.any() else self.r
        while True:
            shift = residual @ weights
            b, residual = b + shift, residual - shift
            left, gain = residual * ~held, x @ (self.r + residual) / 2
            is_large = np.linalg.norm(left) > (enough if gain >= 0 else enough / 10)
            if not (is_large and abs(left).max() > self.accuracy and self.steps_left):
                return x, b, gain
            size = residual @ (inverse * residual)
            direction, before = inverse * residual + size / before * direction, size
            direction -= direction.sum() * weights  # or rounding lets Σx drift
            product = self.K @ direction + self.ridge * direction
            t = size / (direction @ product)
            x, residual = x + t * direction, residual - t * product
            self.steps_left -= 1


def _substitute(T: np.ndarray, B: np.ndarray, lower: bool = True) -> np.ndarray:
    """T⁻¹B for a triangular T, by halves. numpy's own solver would not use the zeros."""
    if len(T) <= 48:
        return np.linalg.solve(T, B)
    halves, X = (slice(len(T) // 2), slice(len(T) // 2, None)), np.empty(B.shape)
    first, second = halves if lower else halves[::-1]
    X[first] = _substitute(T[first, first], B[first], lower)
    X[second] = _substitute(T[second, second], B[second] - T[second, first] @ X[first], lower)
    return X
