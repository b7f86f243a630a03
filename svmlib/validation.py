"""Cross-validation at every C at once.

Along the path, each held-out point's score is piecewise linear in C. So the error is a step
function, and its steps are where those scores cross 0.
"""

from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.class_weights import ClassWeight, class_weights
from svmlib.inputs import as_matrix
from svmlib.losses import best_intercepts
from svmlib.path import Path
from svmlib.problem import Problem, make_problem
from svmlib.progress import Progress

Pieces = tuple[np.ndarray, np.ndarray, np.ndarray]

# Scores this near 0, and values of C this near each other in ratio, differ only by rounding.
ROUNDING = 1e-9
SCORES_AT_ONCE = 2**20


@dataclass(frozen=True, eq=False, repr=False)
class ValidationCurve:
    """The cross-validation error, as a step function of C.

    `edges` holds the ascending values of C at which some fold's error changes, and
    `fold_errors[k, j]` is the error of fold k on step j, which ends at `edges[j]`. The last step
    has no end. At an edge itself a point lies on the boundary, and the step to its right is used.
    """

    edges: np.ndarray
    fold_errors: np.ndarray

    @property
    def errors(self) -> np.ndarray:
        """The mean over the folds, on each step."""
        return self.fold_errors.mean(axis=0)

    def error(self, C: ArrayLike) -> Any:
        """The mean over the folds, at one value of C or an array of them."""
        return self.errors[self._step(C)]

    def standard_error(self, C: ArrayLike) -> Any:
        """The standard deviation over the K folds, divided by √K. It is 0 for a single fold."""
        count = len(self.fold_errors)
        return self.fold_errors[:, self._step(C)].std(axis=0, ddof=min(1, count - 1)) / count**0.5

    @property
    def best_error(self) -> float:
        """The lowest error. Having been chosen, it tends to be too low, so report a test set's."""
        return float(self.errors.min())

    @property
    def best_C(self) -> float:
        """The middle, on a log scale, of the widest stretch that has the lowest error."""
        lowest = np.concatenate([[False], self.errors <= self.best_error + ROUNDING, [False]])
        starts, ends = self._log_ends()[np.flatnonzero(np.diff(lowest))].reshape(-1, 2).T
        widest = (ends - starts).argmax()
        return float(10 ** ((starts[widest] + ends[widest]) / 2))

    @property
    def cautious_C(self) -> float:
        """The middle of the first step that is within one standard error of the lowest."""
        limit = self.best_error + self.standard_error(self.best_C) + ROUNDING
        first = (self.errors <= limit).argmax()
        return min(float(10 ** self._log_ends()[first : first + 2].mean()), self.best_C)

    def _step(self, C: ArrayLike) -> Any:
        values = np.asarray(C, dtype=float)
        if not np.all(values > 0):
            raise ValueError(f"C must be positive, but got {C!r}.")
        return np.searchsorted(self.edges, values, side="right")

    def _log_ends(self) -> np.ndarray:
        """The ends of the steps. The first and the last, which are endless, count as a decade."""
        logs = np.log10(self.edges)
        if len(logs) == 0:
            return np.array([-0.5, 0.5])
        return np.concatenate([[logs[0] - 1], logs, [logs[-1] + 1]])

    def __repr__(self) -> str:
        return (
            f"Cross-validation at every C, on {len(self.fold_errors)} folds\n"
            f"  best C      {self.best_C:<9.3g} error {self.best_error:.3f}"
            f" ± {self.standard_error(self.best_C):.3f}\n"
            f"  cautious C  {self.cautious_C:<9.3g} error {self.error(self.cautious_C):.3f}"
        )


def cross_validate(
    X: Any,
    y: ArrayLike,
    folds: Any = 5,
    *,
    transformer: Any = None,
    sample_weight: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    progress: bool = True,
) -> ValidationCurve:
    """The held-out error of the linear soft-margin SVM at every C > 0, from one path a fold.

    `folds` is an iterable of (train, test) row indices, a scikit-learn splitter, or a number of
    stratified folds; only the last needs scikit-learn. For groups, pass
    `GroupKFold().split(X, y, groups)`. A copy of `transformer`, such as a `StandardScaler`, is
    fitted to each fold's training rows, and X may then be anything that it accepts.

    `class_weight` maps labels to weights, or is "balanced". Both kinds of weight count in training
    and in the error, so "balanced" gives the mean of the two classes' error rates, even where a
    fold holds out only one class. A run of more than a few seconds reports its progress.

    >>> X, y = [[-3], [-1], [2], [-2], [1], [4]], [0, 0, 1, 0, 1, 1]
    >>> curve = cross_validate(X, y, [([0, 1, 2], [3, 4, 5]), ([3, 4, 5], [0, 1, 2])])
    >>> print(f"{curve.error(0.001):.2f} {curve.best_error:.2f}")
    0.67 0.00
    """
    # X is for the transformer to judge, but the labels and weights are ours to check.
    stand_in = X if transformer is None else np.zeros((np.shape(X)[0], 1))
    whole = make_problem(stand_in, y, 1.0, sample_weight)
    pairs, steps, changes = _checked_folds(folds, X, whole), Progress(progress), []
    held_out = _error_shares(whole, [test for _, test in pairs], class_weight)
    for (train, test), shares in zip(pairs, held_out, strict=True):
        steps.step("cross-validation", detail=f" of {len(pairs)}")
        if transformer is None:
            X_train, X_test = whole.X[train], whole.X[test]
        else:
            X_train, X_test = _transformed(transformer, X, whole.y, train, test)
        training = make_problem(X_train, whole.y[train], 1.0, _weights(whole, train, class_weight))
        changes.append(
            _error_changes(_affine_pieces(training, steps), X_test, whole.y[test], shares)
        )
    return _staircase(changes)


def _checked_folds(folds: Any, X: Any, whole: Problem) -> list[tuple[np.ndarray, np.ndarray]]:
    if isinstance(folds, Integral):
        from sklearn.model_selection import StratifiedKFold

        folds = StratifiedKFold(folds)
    if hasattr(folds, "get_n_splits"):
        folds = folds.split(X, whole.y)
    rows = np.arange(len(whole.y))
    try:
        pairs = [(rows[list(train)], rows[list(test)]) for train, test in folds]
    except (TypeError, ValueError, IndexError) as error:
        raise ValueError(
            "folds must be a whole number, a scikit-learn splitter, or (train, test) pairs of "
            f"row indices below {len(rows)}: {error}"
        ) from error
    if not pairs:
        raise ValueError("folds is empty. A generator of splits can be used only once.")
    for number, (train, test) in enumerate(pairs):
        if np.isin(test, train).any():
            raise ValueError(f"Fold {number} tests on rows that it trains on. Hold them out.")
        if not whole.weight[test].any():
            raise ValueError(f"Fold {number} holds out no row of positive weight.")
        if len(np.unique(whole.y[train][whole.weight[train] > 0])) < 2:
            raise ValueError(
                f"Fold {number} does not train on both classes. Use stratified folds, "
                "and at least two rows of each class."
            )
    return pairs


def _transformed(
    transformer: Any, X: Any, y: np.ndarray, train: np.ndarray, test: np.ndarray
) -> tuple[Any, np.ndarray]:
    from sklearn.base import clone
    from sklearn.utils import _safe_indexing, indexable

    (X,), fitted = indexable(X), clone(transformer)
    X_train = fitted.fit_transform(_safe_indexing(X, train), y[train])
    return X_train, as_matrix(fitted.transform(_safe_indexing(X, test)))


def _weights(whole: Problem, rows: np.ndarray, class_weight: ClassWeight) -> np.ndarray:
    """Each row's sample weight times its class's. Classes are balanced within these rows."""
    weight, side = whole.weight[rows], (whole.y[rows] > 0).astype(int)
    totals = np.bincount(side, weight, 2)
    return weight * class_weights(class_weight, whole.classes, np.where(totals, totals, 1))[side]


def _error_shares(
    whole: Problem, tests: list[np.ndarray], class_weight: ClassWeight
) -> list[np.ndarray]:
    """What each held-out row adds to its fold's error.

    They are scaled over all folds together: within a fold of one row, any weight would cancel.
    """
    shares = [_weights(whole, test, class_weight) for test in tests]
    if class_weight == "balanced":  # each class's error rate, averaged over the folds that have it
        sides = [(whole.y[test] > 0).astype(int) for test in tests]
        totals = np.array([np.bincount(*pair, 2) for pair in zip(sides, shares, strict=True)])
        if not (counts := np.count_nonzero(totals, axis=0)).all():
            raise ValueError("The balanced error needs held-out rows of both classes.")
        divisors = np.where(totals, totals, 1) * counts
        shares = [s / by[side] for s, side, by in zip(shares, sides, divisors, strict=True)]
    else:
        shares = [s / np.count_nonzero(s) for s in shares]
    mean = np.mean([s.sum() for s in shares])
    return [s / mean for s in shares]


def _error_changes(
    pieces: Pieces, X: np.ndarray, y: np.ndarray, shares: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The values of C at which one fold's error changes, and by how much. It is 0 before C = 0."""
    knots, W, b = pieces
    places, amounts = [], []
    for rows in np.array_split(np.arange(len(y)), 1 + len(y) * len(knots) // SCORES_AT_ONCE):
        scores = X[rows] @ W.T + b
        scores[np.abs(scores) < ROUNDING] = 0
        left, right = scores[:, :-1], scores[:, 1:]
        # The prediction just after each piece starts, and just before it ends.
        halves = np.stack([np.where(left, left, right), np.where(right, right, left)], axis=2)
        wrong = (halves.reshape(len(rows), 2 * left.shape[1]) >= 0) != (y[rows, None] > 0)
        row, half = np.nonzero(np.diff(wrong, prepend=False))
        piece, within = half // 2, half % 2 == 1
        start, end = left[row, piece], right[row, piece]
        crossing = np.divide(start, start - end, out=np.zeros(len(row)), where=within)
        places.append(knots[piece] + crossing * np.diff(knots)[piece])
        amounts.append(np.where(wrong[row, half], 1, -1) * shares[rows[row]])
    return np.concatenate(places), np.concatenate(amounts)


def _affine_pieces(training: Problem, progress: Progress) -> Pieces:
    """Values of C from 0 between which both w and b are affine, and w and b at each."""
    counted = training.weight > 0
    X, y, weight = training.X[counted], training.y[counted], training.weight[counted]
    path = Path(training, progress)
    # The last piece is flat, and any stretch of it will do.
    ends = np.append(path.breakpoints, 2 * np.max(path.breakpoints, initial=0.5))
    W = np.vstack([np.zeros(X.shape[1]), path.coefficients(ends)[0]])
    corners = [ends]
    for (C0, w0), (C1, w1) in pairwise(zip([0, *ends], W, strict=True)):
        start, end = y - X @ w0, y - X @ w1
        middle = (start + end) / 2
        low, high = best_intercepts(y - middle, y, weight)
        # Where b is not unique, the ends of its interval are a maximum and a minimum of lines.
        if high - low > ROUNDING:
            below = middle < (low + high) / 2
            for sign, rows in ((1, below), (-1, ~below)):
                corners.append(C0 + (C1 - C0) * _bends(sign * start[rows], sign * end[rows]))
    knots = np.unique(np.concatenate(corners))
    W, b = path.coefficients(knots)
    b_at_zero = np.mean(best_intercepts(np.zeros(len(y)), y, weight))
    return np.append(0, knots), np.vstack([np.zeros(X.shape[1]), W]), np.append(b_at_zero, b)


def _bends(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """The t in (0, 1) at which the highest of the lines start + t (end − start) changes."""
    slope, top, bends = end - start, start.argmax(), []
    while len(steeper := np.flatnonzero(slope > slope[top])):
        meetings = (start[top] - start[steeper]) / (slope[steeper] - slope[top])
        top = steeper[meetings.argmin()]
        bends.append(meetings.min())
    return np.array([t for t in bends if 0 < t < 1])


def _staircase(changes: list[tuple[np.ndarray, np.ndarray]]) -> ValidationCurve:
    """Add up each fold's changes. Those that coincide but for rounding make one edge."""
    places = np.unique(np.concatenate([[0], *(at for at, _ in changes)]))
    starts = places[np.append(True, places[1:] > places[:-1] * (1 + ROUNDING))]
    jumps = np.array(
        [
            np.bincount(np.searchsorted(starts, at, "right") - 1, by, len(starts))
            for at, by in changes
        ],
        dtype=float,
    )
    kept = jumps.any(axis=0) | (starts == 0)
    # Rounding keeps a sum of shares that should be 0 from printing as −0.000.
    return ValidationCurve(starts[kept][1:], np.abs(jumps[:, kept].cumsum(axis=1).round(14)))
