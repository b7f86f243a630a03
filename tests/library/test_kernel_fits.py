from math import comb

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

import svmlib
from svmlib import datasets
from svmlib.kernels import Gaussian, Linear, Polynomial, inner_products
from svmlib.products import Products
from svmlib.solvers import exact, gram_smo
from svmlib.solvers.active_set import finish
from svmlib.spaces import Gram
from tests.library.awkward import KINDS, clouds, draw


@pytest.mark.parametrize("n", [40, 700])
@pytest.mark.parametrize(
    ("kernel", "table"),
    [
        (Gaussian(2.0), lambda X: rbf_kernel(X, gamma=2.0)),
        (Polynomial(3, 0.5, 2.0), lambda X: polynomial_kernel(X, degree=3, gamma=2.0, coef0=0.5)),
    ],
)
def test_scores_agree_with_libsvm(kernel, table, n):
    X, y = datasets.moons(n, noise=0.3)
    theirs = SVC(kernel="precomputed", C=2, tol=1e-9).fit(table(X), y)
    ours = svmlib.soft_margin(X, y, C=2, kernel=kernel)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(table(X)), abs=2e-3)


def assert_gap_closes(fit, K, y, weight=1):
    beta = fit.alpha * y
    assert np.all((fit.alpha >= 0) & (fit.alpha <= fit.C * weight))
    assert abs(beta.sum()) <= 1e-12 * fit.alpha.sum()
    slack = np.maximum(0, 1 - y * (K @ beta + fit.b))
    half_norm = beta @ K @ beta / 2
    primal = half_norm + fit.C * np.sum(weight * slack)
    assert primal == pytest.approx(fit.alpha.sum() - half_norm, rel=1e-7)


def bell(X, gamma):
    return np.exp(-gamma * cdist(X, X, "sqeuclidean"))


@pytest.mark.parametrize(("seeds", "size"), [(15, {}), (3, {"n": 450})])
@pytest.mark.parametrize("kind", KINDS)
def test_the_gap_closes_on_awkward_input(kind, seeds, size):
    for seed in range(seeds):
        X, y, C, weight = draw(kind, seed, **size)
        C, kernel = min(C, 1e4), Gaussian(0.5 / X.var(axis=0).sum())
        fit = svmlib.soft_margin(X, y, C, weight, kernel=kernel)
        assert_gap_closes(fit, bell(X, kernel.gamma), y, weight)


@pytest.mark.parametrize("C", [0.01, 10, 1e4])
@pytest.mark.parametrize("gamma", [0.03, 1, 30])
@pytest.mark.parametrize(("n", "d"), [(150, 2), (600, 2), (600, 5)])
def test_the_gap_closes_at_any_rank_from_any_start(n, d, gamma, C):
    X, y = clouds(np.random.default_rng(n + d), n, d)
    first = svmlib.soft_margin(X, y, C, kernel=Gaussian(gamma / d))
    assert_gap_closes(first, bell(X, gamma / d), y)
    for start in (first, np.full(n, C)):
        second = svmlib.soft_margin(X, y, 3 * C, kernel=Gaussian(2 * gamma / d), start=start)
        assert_gap_closes(second, bell(X, 2 * gamma / d), y)


def test_a_fit_computes_few_rows_beyond_its_support_vectors():
    X, y = datasets.moons(3000)
    table = inner_products(Gaussian(1.0), X)
    _, beta, _ = exact.solve(Gram(table), y.astype(float), np.ones(len(y)))
    assert table._count < 2 * np.count_nonzero(beta) < len(y) / 5


def test_a_rare_class_needs_no_large_newton_system(monkeypatch):
    X, y = datasets.blobs(4000, positive_share=0.02)
    solve, sizes = np.linalg.solve, []
    monkeypatch.setattr(np.linalg, "solve", lambda A, b: sizes.append(len(A)) or solve(A, b))
    assert_gap_closes(svmlib.soft_margin(X, y, 10, kernel=Gaussian(0.5)), bell(X, 0.5), y)
    assert max(sizes) < 400


def test_a_long_climb_of_the_active_set_ends_at_the_optimum():
    X, y = datasets.moons(1000, noise=0.3)
    K, y, C = bell(X, 0.8), y.astype(float), 1e6
    with np.errstate(all="ignore"):
        beta = finish(Gram(Products.of_table(K)), y, np.full(1000, C), np.zeros(1000)).beta
    kinks = y - K @ beta
    could_rise, could_fall = beta < np.maximum(0, C * y), beta > np.minimum(0, C * y)
    assert kinks[could_rise].max() - kinks[could_fall].min() < 1e-4


def leaning(seed, n):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 2))
    return X, np.where(X[:, 0] + 0.5 * rng.normal(size=n) > 0, 1, -1)


@pytest.mark.parametrize("n", [100, 450])
def test_a_narrow_bell_whose_table_is_lopsided_by_rounding(n):
    for seed in range(12):
        X, y = leaning(seed, n)
        X[:, 0] *= 30
        fit = svmlib.hard_margin(X, y, kernel=Gaussian(30))
        margins = y * (bell(X, 30) @ (fit.alpha * y) + fit.b)
        assert margins.min() > 1 - 1e-6 and margins[fit.support].max() < 1 + 1e-6


@pytest.mark.parametrize("seed", range(10))
def test_a_far_outlier_under_a_polynomial_kernel(seed):
    X, y = leaning(seed, 300)
    X[-1] *= 100  # its entry of K is then 1e16 times the others', which is all that float64 spans
    fit = svmlib.soft_margin(X, y, 0.03, kernel=Polynomial(4, coef0=0, gamma=0.07))
    features = [0.07**2 * comb(4, k) ** 0.5 * X[:, 0] ** k * X[:, 1] ** (4 - k) for k in range(5)]
    explicit = svmlib.soft_margin(np.transpose(features), y, 0.03)
    assert fit.objective == pytest.approx(explicit.objective, rel=1e-6)


def test_a_fit_outlives_a_useless_guess_from_smo(monkeypatch):
    monkeypatch.setattr(gram_smo, "multipliers", lambda _, y, *__, **___: (y * np.nan, 0.0))
    X, y = datasets.moons(40)
    assert_gap_closes(svmlib.soft_margin(X, y, kernel=Gaussian()), bell(X, 1), y)


def test_screening_may_leave_no_rows_to_pool():
    K = bell(datasets.moons(9)[0], 1.0)
    kept = Gram(Products.of_table(K)).take(np.arange(9), np.empty((0, 9)))
    assert np.array_equal(kept.K.rows(np.arange(9)), K)


@pytest.mark.parametrize("n", [20, 500])
@pytest.mark.parametrize("kernel", [Gaussian(), Polynomial()])
def test_a_kernel_that_overflows_is_refused(kernel, n):
    X, y = datasets.blobs(n)
    with np.errstate(all="ignore"), pytest.raises(ValueError, match="Try scaling"):
        svmlib.soft_margin(1e200 * X, y, kernel=kernel)


def test_a_callable_inner_product_gives_the_linear_fit():
    X, y = datasets.blobs(50)
    linear = svmlib.soft_margin(X, y, kernel=Linear())
    fit = svmlib.soft_margin(X, y, kernel=lambda A, B: A @ B.T)
    assert fit.decision_function(X) == pytest.approx(X @ linear.w + linear.b)
    with pytest.raises(AttributeError, match="feature space"):
        _ = fit.w


def test_the_hard_margin_in_feature_space():
    X, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
    assert svmlib.hard_margin(X, y, kernel=Polynomial(2)).alpha == pytest.approx([1 / 8] * 4)
    with pytest.raises(svmlib.NotSeparableError):
        svmlib.hard_margin([*X, X[0]], [*y, -1], kernel=Gaussian())


@pytest.mark.parametrize(
    ("kernel", "message"),
    [
        (lambda A, B: np.tanh(A @ B.T - 1), "not positive semidefinite"),
        (lambda A, B: A @ B.T + A[:, :1], "not symmetric"),
        (lambda A, B: (A * B).sum(), "must return a table"),
        (lambda A, B: A @ B.T * np.nan, "NaN"),
    ],
)
def test_what_is_no_kernel_is_refused(kernel, message):
    with pytest.raises(ValueError, match=message):
        svmlib.soft_margin(*datasets.blobs(20), kernel=kernel)


def test_too_many_rows_are_refused():
    with pytest.raises(ValueError, match="limit is 15,000"):
        svmlib.soft_margin(*datasets.blobs(15_001), kernel=Gaussian())
