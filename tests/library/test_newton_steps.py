"""Both solvers of a pivoting step, against the KKT equations written out in full."""

import numpy as np
import pytest

from svmlib.solvers.guess.newton_steps import Cholesky, ConjugateGradients


@pytest.mark.parametrize("n", [5, 49, 200])
@pytest.mark.parametrize("method", ["Cholesky", "conjugate gradients"])
def test_a_step_is_optimal_as_more_rows_are_held(method, n):
    rng = np.random.default_rng(n)
    X, r, ridge = rng.normal(size=(n, n // 2)), rng.normal(size=n), rng.uniform(1, 2, n)
    K, values, draws = X @ X.T, rng.normal(size=n), rng.permutation(n) / n
    if method == "Cholesky":
        solver = Cholesky(K.copy(), ridge, r)
    else:
        solver = ConjugateGradients(K, ridge, r, K.diagonal(), 0, 1e-11, 10**4)
    for share in (0, 0.1, 0.1, 0.6):
        held, H = draws < share, K + np.diag(ridge)
        A = np.vstack([np.ones(n), np.eye(n)[held]])
        system = np.block([[H, A.T], [A, np.zeros((len(A), len(A)))]])
        exact = np.linalg.solve(system, np.r_[r, 0, values[held]])
        x, b, gain = solver.solve(held, values * held)
        assert [*x, b] == pytest.approx(exact[: n + 1], abs=1e-8)
        assert gain == pytest.approx(r @ x - x @ H @ x / 2)
