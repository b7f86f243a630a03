"""The book's four programs in cvxpy, line for line. Labels are ±1.

Each function returns an unsolved `cvxpy.Problem`. After `program.solve()`, the answer is in
`program.var_dict["w"].value`, and likewise "b", "xi" and "alpha".
"""

import numpy as np

from svmlib.problem import Problem
from svmlib.solution import ConvergenceError, Iterate, NotSeparableError

try:
    import cvxpy as cp
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("This solver needs cvxpy: run `pip install cvxpy`.") from error

TOLERANCE = 1e-5


def hard_margin_program(X: np.ndarray, y: np.ndarray) -> cp.Problem:
    """Minimise ½‖w‖² subject to yᵢ(⟨w, xᵢ⟩ + b) ≥ 1."""
    w, b = cp.Variable(X.shape[1], name="w"), cp.Variable(name="b")
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [cp.multiply(y, X @ w + b) >= 1])


def slack_program(X: np.ndarray, y: np.ndarray, C: float | np.ndarray) -> cp.Problem:
    """Minimise ½‖w‖² + C Σξᵢ subject to yᵢ(⟨w, xᵢ⟩ + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0."""
    w, b = cp.Variable(X.shape[1], name="w"), cp.Variable(name="b")
    xi = cp.Variable(len(y), name="xi")
    objective = cp.sum_squares(w) / 2 + cp.sum(cp.multiply(C, xi))
    return cp.Problem(cp.Minimize(objective), [cp.multiply(y, X @ w + b) >= 1 - xi, xi >= 0])


def hinge_program(X: np.ndarray, y: np.ndarray, C: float | np.ndarray) -> cp.Problem:
    """Minimise ½‖w‖² + C Σ max(0, 1 − yᵢ(⟨w, xᵢ⟩ + b))."""
    w, b = cp.Variable(X.shape[1], name="w"), cp.Variable(name="b")
    hinge = cp.pos(1 - cp.multiply(y, X @ w + b))
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + cp.sum(cp.multiply(C, hinge))))


def dual_program(X: np.ndarray, y: np.ndarray, C: float | np.ndarray) -> cp.Problem:
    """Maximise Σαᵢ − ½‖Σαᵢyᵢxᵢ‖² subject to 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0."""
    alpha = cp.Variable(len(y), name="alpha")
    objective = cp.sum(alpha) - cp.sum_squares(X.T @ cp.multiply(alpha, y)) / 2
    return cp.Problem(cp.Maximize(objective), [alpha >= 0, alpha <= C, alpha @ y == 0])


def hyperplane(program: cp.Problem) -> tuple[np.ndarray, float]:
    """w and b from a primal program that has been solved."""
    w, b = (np.asarray(program.var_dict[name].value) for name in "wb")
    return w, float(b)


def iterates(problem: Problem) -> list[Iterate]:
    """Clarabel's answer to the primal, with α read from the multipliers of its constraints."""
    rows, hard = problem.weight > 0, np.inf == problem.C
    X, y, upper = problem.X[rows], problem.y[rows], problem.upper[rows]
    origin = X.mean(axis=0)
    X = X - origin
    program = hard_margin_program(X, y) if hard else slack_program(X, y, upper)
    advice = 'Standardise the columns of X, or use solver="interior_point".'
    try:
        program.solve(solver=cp.CLARABEL, tol_gap_abs=1e-12, tol_gap_rel=1e-11, tol_feas=1e-11)
    except cp.SolverError as error:
        raise ConvergenceError(f"Clarabel failed. {advice}") from error
    alpha, multipliers = np.zeros(len(rows)), program.constraints[0].dual_value
    if hard and program.status == cp.INFEASIBLE:
        alpha[rows] = 2 * multipliers / multipliers.sum()  # Clarabel's proof of infeasibility
        raise NotSeparableError(alpha, alpha / 2 @ problem.X)
    if program.status not in (cp.OPTIMAL, cp.OPTIMAL_INACCURATE):
        raise ConvergenceError(f"Clarabel stopped with the status {program.status}. {advice}")
    w, b = hyperplane(program)
    margins = y * (X @ w + b)
    # Clarabel stops just inside the box. Put α on the bounds that complementarity calls for.
    reach = multipliers.max() * (1 - margins)
    alpha[rows] = np.where(
        upper - multipliers < reach, upper, multipliers * (multipliers >= -reach)
    )
    if hard:  # scale away the last of the infeasibility, which an infinite C would punish
        w, b = w / margins.min(), b / margins.min()
    return [Iterate(w, float(b - origin @ w), alpha)]
