"""The models. Each checks its input, poses its dual problem, and reads the certified answer.

A fit passes from here to `solvers/representations.py`, which chooses how the points are held, and
on to `solvers/exact.py`, which runs a guess, the active set and the certificate.
"""

from collections import deque
from dataclasses import replace
from functools import partial
from importlib import import_module
from numbers import Real
from typing import Any

import numpy as np

from svmlib.core.certificate import Certified, certify
from svmlib.core.coordinates import Coordinates
from svmlib.core.dual import Dual, Points
from svmlib.core.linear_algebra import centred
from svmlib.inputs import Matrix, as_matrix, as_vector, as_weights, column_names, is_sparse
from svmlib.kernels import Gaussian, Kernel, as_kernel, table
from svmlib.problem import Problem, make_problem
from svmlib.progress import Progress
from svmlib.solution import Fit, NotSeparableError, OneClassFit, RegressionFit
from svmlib.solvers.representations import require_size, solve

SOLVERS = ("interior_point", "qp", "smo", "pegasos")


def soft_margin(
    X: Any,
    y: Any,
    C: float = 1.0,
    sample_weight: Any = None,
    solver: str = "interior_point",
    kernel: Kernel | None = None,
    start: Fit | np.ndarray | None = None,
) -> Fit:
    """Minimise ½‖w‖² + C Σξᵢ subject to yᵢ(⟨w, xᵢ⟩ + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0.

    Args:
        X: N rows of d numbers: an array, a list, a DataFrame or a SciPy sparse matrix.
        y: N labels of two kinds. The larger in sorted order is the class +1.
        C: The penalty on a unit of slack. `inf` asks for the hard margin.
        sample_weight: A factor on C for each row. Weight 2 acts like a repeated row.
        solver: The default picks its methods to suit the data, and reaches a relative duality
            gap of 1e-9, rounding apart. "qp" (cvxpy) reaches 1e-5, "smo" 1e-6 and "pegasos" 1e-2.
        kernel: One of `svmlib.kernels`, or a function from two tables of points to the table
            of their inner products.
        start: An earlier fit on as many rows, or its multipliers. It may save time. It changes
            the answer only by rounding, which can move multipliers between nearly equal rows.

    Raises:
        ValueError: The input is at fault; the message says how.
        ConvergenceError: No answer could be certified.

    >>> soft_margin([[-1], [1]], ["no", "yes"], C=0.25)
    Soft margin, C = 0.25, on 2 points
      w = [0.5], b = 0 (any of -0.5 to 0.5)
      margin width 4, objective 0.375
      2 support vectors, 0 of them free
    """
    if solver not in SOLVERS:
        raise ValueError(f"solver must be one of {', '.join(map(repr, SOLVERS))}, not {solver!r}.")
    kernel = as_kernel(kernel)
    if kernel is not None and solver != "interior_point":
        raise ValueError(f'solver="{solver}" takes no kernel. Use the default solver.')
    problem = make_problem(X, y, C, sample_weight, keep_sparse=solver == "interior_point")
    return classify(problem, kernel, _warm_start(start, problem), solver)


def hard_margin(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    solver: str = "interior_point",
    kernel: Kernel | None = None,
    start: Fit | np.ndarray | None = None,
) -> Fit:
    """Minimise ½‖w‖² subject to yᵢ(⟨w, xᵢ⟩ + b) ≥ 1. The arguments are those of `soft_margin`.

    Raises:
        NotSeparableError: The convex hulls of the classes meet. It holds a point of both.

    >>> fit = hard_margin([[0], [1], [3], [6]], [0, 0, 1, 1])
    >>> fit.w, fit.b, fit.support
    (array([1.]), -2.0, array([1, 2]))
    """
    return soft_margin(X, y, np.inf, sample_weight, solver, kernel, start)


def svr(
    X: Any,
    y: Any,
    C: float = 1.0,
    epsilon: float = 0.1,
    sample_weight: Any = None,
    kernel: Kernel | None = None,
) -> RegressionFit:
    """Regression: minimise ½‖w‖² + C Σ max(0, abs(yᵢ − g(xᵢ)) − ε). See also `soft_margin`.

    >>> svr([[0], [1], [2]], [0, 2, 4], C=10, epsilon=0.5).predict([[0], [4]])
    array([0.5, 6.5])
    """
    if not isinstance(C, Real) or not 0 < float(C) < np.inf:
        raise ValueError(f"C must be a finite positive number, not {C!r}.")
    if not isinstance(epsilon, Real) or not 0 <= float(epsilon) < np.inf:
        raise ValueError(f"epsilon must be a finite number, 0 or more, not {epsilon!r}.")
    names, X, kernel = column_names(X), as_matrix(X, keep_sparse=True), as_kernel(kernel)
    upper = float(C) * as_weights(sample_weight, X.shape[0])
    rows = np.flatnonzero(upper)
    y = as_vector(y, "y", len(upper))[rows]
    middle = float(np.median(y))  # b takes up an offset in y
    # Each point enters twice: once for the constraint g ≥ y − ε, and once for g ≤ y + ε.
    signs = np.repeat([1.0, -1.0], len(y))
    target = np.tile(y - middle, 2) - epsilon * signs

    def make_dual(points: Points, progress: Progress) -> Dual:
        bounds = np.tile(upper[rows], 2)
        return Dual(points.doubled(), signs, bounds, target, offset=middle, progress=progress)

    require_size(X, kernel, copies=2)
    answer = solve(_take(X, rows), kernel, make_dual)
    beta = np.bincount(np.tile(rows, 2), answer.beta, len(upper))
    fields = _fields(answer, X, names, kernel, beta, upper)
    return RegressionFit(**fields, C=float(C), epsilon=float(epsilon))


def one_class(X: Any, nu: float = 0.1, kernel: Kernel | None = None) -> OneClassFit:
    """Novelty detection: minimise ½‖w‖² − νNρ + Σ max(0, ρ − ⟨w, xᵢ⟩), with g(x) = ⟨w, x⟩ − ρ.

    At most νN of the N rows have g < 0, and at least νN are support vectors. The scale is that of
    scikit-learn's `OneClassSVM`: 0 ≤ αᵢ ≤ 1 and Σαᵢ = νN. Without a kernel, the boundary is a
    hyperplane between the points and the origin.

    >>> one_class([[1], [2], [3], [4]], nu=0.4).predict([[1], [2], [9]])
    array([-1,  1,  1])
    """
    if not isinstance(nu, Real) or not 0 < float(nu) <= 1:
        raise ValueError(f"nu must be a number above 0 and at most 1, not {nu!r}.")
    names, X, kernel = column_names(X), as_matrix(X, keep_sparse=True), as_kernel(kernel)
    ones = as_weights(None, X.shape[0])
    make_dual = partial(Dual, y=ones, C=ones, target=0 * ones, total=float(nu) * len(ones))
    require_size(X, kernel, copies=2)
    answer = solve(X, kernel, make_dual, centre=False)
    fields = _fields(answer, X, names, kernel, answer.beta, ones)
    if nu == 1:  # every α is at its bound, so ρ can rise for ever at no cost
        fields["b_interval"] = (-np.inf, fields["b"])
    return OneClassFit(**fields, nu=float(nu), _error=answer.margin_error)


def classify(
    problem: Problem,
    kernel: Kernel | None = None,
    start: np.ndarray | None = None,
    solver: str = SOLVERS[0],
) -> Fit:
    """The fit to a checked problem, from a guess at α. Rows of weight 0 take no part."""
    upper = problem.upper
    rows, beta = np.flatnonzero(upper), np.zeros(len(upper))
    X, y = _take(problem.X, rows), _take(problem.y, rows)
    make_dual = partial(Dual, y=y, C=_take(upper, rows), target=y)
    if solver != "interior_point":
        module = import_module(f"svmlib.solvers.{solver}")
        steps, (w, _, alpha) = deque(enumerate(module.iterates(problem), 1), maxlen=1).pop()
        dual = make_dual(Coordinates(*centred(X)))
        dual.progress.step(solver, steps)
        answer = certify(dual, w, dual.feasible(y * alpha[rows]), module.TOLERANCE)
    else:
        require_size(X, kernel)
        try:
            if np.inf == problem.C and (type(kernel) is Gaussian or is_sparse(X)):
                _require_distinct(X, y)
            answer = solve(X, kernel, make_dual, None if start is None else y * start[rows])
        except NotSeparableError as error:
            beta[rows] = error.weights
            raise NotSeparableError(beta, None if kernel else beta / 2 @ problem.X) from None
    beta[rows] = answer.beta
    fit = Fit(
        **_fields(answer, problem.X, problem.columns, kernel, beta, upper),
        alpha=abs(beta),
        margins=1 - y * answer.residuals,
        margin_width=2 / answer.norm_squared**0.5 if answer.norm_squared else np.inf,
        classes=problem.classes,
        C=problem.C,
    )
    if len(rows) == len(upper):
        return fit
    margins = problem.y * fit.decision_function(problem.X)
    margins[rows] = fit.margins
    return replace(fit, margins=margins)


def _require_distinct(X: Matrix, y: np.ndarray) -> None:
    """Find a point in both classes. Text often has one, and nothing else stops a Gaussian."""
    keys = X @ np.random.default_rng(0).normal(size=(X.shape[1], 2)) if is_sparse(X) else X
    _, firsts, copies = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    firsts = firsts[copies.ravel()]
    for row in np.flatnonzero(y != y[firsts]):
        if not (X[[row]] != X[[firsts[row]]]).sum():
            raise NotSeparableError(np.bincount([row, firsts[row]], [1.0, 1.0], len(y)))


def _take(X: Matrix, rows: np.ndarray) -> Matrix:
    """Some ascending rows, with no copy if they are all."""
    return X if len(rows) == X.shape[0] else X[rows]


def _fields(
    answer: Certified, X: Matrix, names: tuple, kernel: Any, beta: np.ndarray, upper: np.ndarray
) -> dict[str, Any]:
    """What every `Solution` holds, with b moved back to the caller's origin."""
    points, shift = answer.dual.points, answer.dual.offset
    expand = points.expand
    if kernel is None or expand:
        shift, coefficients = shift - float(points.origin @ answer.w), answer.w + 0.0
    elif len(support := np.flatnonzero(beta)):
        expand, coefficients = partial(table, kernel, B=X[support]), beta[support]
    else:  # g is the constant b
        coefficients = np.zeros(X.shape[1])
    low, high = answer.biases
    return {
        "b": (low + high) / 2 + shift,
        "b_interval": (low + shift, high + shift),
        "beta": beta,
        "free": np.flatnonzero((beta != 0) & (abs(beta) < upper)),
        "objective": answer.objective,
        "duality_gap": answer.duality_gap,
        "prediction_gap": answer.prediction_gap,
        "kernel": kernel,
        "route": tuple(answer.dual.progress.steps.items()),
        "_columns": names or range(X.shape[1]),
        "_expand": expand,
        "_coefficients": coefficients,
    }


def _warm_start(start: Fit | np.ndarray | None, problem: Problem) -> np.ndarray | None:
    if not isinstance(start, Fit):
        return None if start is None else as_vector(start, "start", len(problem.y))
    # Rows at the old bound move to the new one.
    alpha = as_vector(start.alpha, "start", len(problem.y))
    if np.inf in (start.C, problem.C):
        return alpha if np.inf == start.C else None
    moved = np.where(alpha > 0, problem.upper, 0)
    moved[start.free] = alpha[start.free] * (problem.C / start.C)
    return moved
