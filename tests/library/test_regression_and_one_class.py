"""`svr` and `one_class` against cvxpy and scikit-learn, on ties, duplicates and offsets."""

import pickle

import cvxpy as cp
import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVR, OneClassSVM

import svmlib
from svmlib.kernels import Gaussian, Polynomial
from tests.library import awkward

KINDS = [awkward.clouds, awkward.grid, awkward.duplicates, awkward.rank_deficient]


def regression(kind, seed, n=30):
    rng = np.random.default_rng(seed)
    X, _ = kind(rng, n=n)
    y = (X[:, 0] + np.sin(2 * X[:, -1]) + rng.normal(size=len(X))).round(seed % 2)
    return X, y, rng.choice([0, 1, 1, 2.5], len(X))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("seed", "C", "epsilon"), [(0, 0.02, 0.5), (1, 1, 0), (2, 50, 0.1)])
def test_linear_regression_agrees_with_cvxpy_whatever_the_offsets(kind, seed, C, epsilon):
    X, y, weight = regression(kind, seed)
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    loss = weight @ cp.pos(cp.abs(y - X @ w - b) - epsilon)
    optimum = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * loss)).solve(solver="CLARABEL")
    fit = svmlib.svr(X, y, C, epsilon, weight)
    assert fit.objective == pytest.approx(optimum, rel=1e-6)
    assert fit.w == pytest.approx(w.value, abs=1e-3)
    moved = svmlib.svr(X + 1e6, y + 1e8, C, epsilon, weight)
    assert moved.predict(X + 1e6) - 1e8 == pytest.approx(fit.predict(X), abs=1e-5)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "C"), [(30, 1), (450, 10)])
def test_kernel_regression_agrees_with_libsvm(kind, n, C):
    X, y, _ = regression(kind, 1, n)
    fit = pickle.loads(pickle.dumps(svmlib.svr(X + 1e5, y, C, 0.23, kernel=Gaussian(0.4))))
    theirs = SVR(C=C, epsilon=0.23, gamma=0.4, tol=1e-7).fit(X, y)
    assert fit.predict(X + 1e5) == pytest.approx(theirs.predict(X), abs=2e-3)


@pytest.mark.parametrize("noise", [1e-4, 1])
@pytest.mark.parametrize(("n", "d"), [(4000, 5), (20, 60)])
def test_regression_meets_kkt_on_tall_and_wide_tables(n, d, noise):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    y = 300 * X[:, 0] + noise * rng.normal(size=n)
    fit = svmlib.svr(X, y, C=100, epsilon=noise / 2)
    excess = abs(y - fit.predict(X)) - noise / 2
    assert np.all(abs(fit.beta[excess > 1e-9]) == 100) and not fit.beta[excess < -1e-9].any()
    assert np.all(fit.beta * (y - fit.predict(X)) >= 0)
    assert (*fit.w, 0) == pytest.approx((*fit.beta @ X, fit.beta.sum()), abs=1e-8)
    assert dict(fit.route)["active set"] < 30


@pytest.mark.parametrize("kernel", [None, Gaussian(), rbf_kernel])
@pytest.mark.parametrize(("y", "interval"), [([1, 2, 3], (2, 2)), ([5, 5, 5], (4, 6))])
def test_a_tube_that_holds_every_point_is_flat(y, interval, kernel):
    fit = svmlib.svr([[0], [1], [3]], y, epsilon=1, kernel=kernel)
    assert (len(fit.support), fit.objective, fit.b_interval) == (0, 0, interval)
    assert fit.predict([[9]]) == np.mean(interval)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("nu", [0.02, 0.31, 1])
def test_linear_one_class_agrees_with_cvxpy(kind, nu):
    for offset in (0, 3):
        X = kind(np.random.default_rng(offset), n=30)[0] + offset
        w, rho = cp.Variable(X.shape[1]), cp.Variable()
        primal = cp.sum_squares(w) / 2 - nu * len(X) * rho + cp.sum(cp.pos(rho - X @ w))
        optimum = cp.Problem(cp.Minimize(primal)).solve(solver="CLARABEL")
        assert svmlib.one_class(X, nu).objective == pytest.approx(optimum, rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "nu"), [(30, 0.01), (30, 0.31), (450, 0.213)])
def test_one_class_agrees_with_libsvm_and_has_the_nu_property(kind, n, nu):
    X = kind(np.random.default_rng(1), n=n)[0]
    for kernel, offset, settings in [
        (Gaussian(0.4), 1e5, {"gamma": 0.4}),
        (Polynomial(2, 1, 0.1), 0, {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 0.1}),
    ]:
        fit = svmlib.one_class(X + offset, nu, kernel)
        theirs = OneClassSVM(nu=nu, tol=1e-8, **settings).fit(X).decision_function(X)
        assert fit.decision_function(X + offset) == pytest.approx(theirs, abs=1e-3)
        assert np.sum(fit.predict(X + offset) == -1) <= nu * len(X) <= len(fit.support)


def test_one_class_ends_where_a_whole_interval_lies_on_the_boundary():
    X = np.random.default_rng(0).normal(size=(1500, 1))
    fit = svmlib.one_class(X, 0.3, Gaussian(300))
    K = np.exp(-300 * (X - X.T) ** 2)
    g = K @ fit.beta + fit.b
    gap = fit.beta @ g + np.maximum(0, -g).sum()
    assert fit.beta.sum() == pytest.approx(450) and gap <= 1e-9 * abs(fit.objective)
    assert np.all(fit.predict(X)[fit.beta < 1] == 1)
    assert dict(fit.route)["block pivoting"] < 60


def test_at_nu_1_every_lower_b_is_optimal():
    X = np.array([[1.0], [2], [4]])
    fit = svmlib.one_class(X, nu=1)
    assert (*fit.w, fit.b, *fit.b_interval) == (7, -28, -np.inf, -28)
    primal = [49 / 2 + 3 * b + np.maximum(0, -b - 7 * X).sum() for b in (-1000, -28, -27)]
    assert primal == [fit.objective, fit.objective, fit.objective + 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X: svmlib.svr(X, [1, 2], C=np.inf), "C must be a finite positive"),
        (lambda X: svmlib.svr(X, [1, 2], epsilon=-1), "epsilon must be"),
        (lambda X: svmlib.svr(X, ["a", "b"]), "y must be a flat list of numbers"),
        (lambda X: svmlib.svr(X, [1, np.nan]), "y has a missing"),
        (lambda X: svmlib.svr(X, [1, 2], sample_weight=[0, 0]), "Every sample_weight is zero"),
        (lambda X: svmlib.one_class(X, nu=0), "nu must be"),
        (lambda X: svmlib.one_class(X, nu=1.5), "nu must be"),
        (lambda X: svmlib.one_class(X[:0]), "no rows"),
        (lambda _: svmlib.one_class(np.ones((10**7 + 1, 1))), "each row counts twice"),
        (lambda _: svmlib.svr(np.ones((10**7 + 1, 1)), np.ones(10**7 + 1)), "counts twice"),
    ],
)
def test_a_fault_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.eye(2))
