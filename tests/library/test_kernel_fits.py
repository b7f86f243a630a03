from math import comb

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_diabetes
from sklearn.metrics.pairwise import chi2_kernel, polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

import svmlib
from svmlib import datasets
from svmlib.kernels import Gaussian, Linear, Polynomial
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


@pytest.mark.parametrize(
    ("n", "d", "gamma", "C", "method"),
    [
        (500, 2, 0.5, 1, "SMO"),
        (700, 10, 0.1, 100, "block pivoting"),
        (500, 120, 0.01, 10, "block pivoting"),
        (700, 2, 0.5, 1e5, "low-rank factor"),
    ],
)
def test_each_kind_of_guess_leaves_the_active_set_little_to_do(n, d, gamma, C, method):
    X, y = datasets.blobs(n, d)
    fit = svmlib.soft_margin(X, y, C, kernel=Gaussian(gamma))
    assert_gap_closes(fit, bell(X, gamma), y)
    assert method in dict(fit.route) and dict(fit.route).get("active set", 0) < 60


@pytest.mark.parametrize(("d", "gamma", "C"), [(2, 5, 100), (2, 30, 100), (3, 3, 10)])
def test_pivoting_alone_finishes_a_narrow_gaussian_on_few_columns(d, gamma, C):
    X, y = datasets.blobs(2000, d)
    fit = svmlib.soft_margin(X, y, C, kernel=Gaussian(gamma))
    assert_gap_closes(fit, bell(X, gamma), y)
    assert dict(fit.route)["block pivoting"] < 60 and dict(fit.route).get("active set", 0) < 5


def test_pivoting_does_not_chase_rounding_among_copies():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(450, 10))[rng.integers(450, size=900)]
    y = np.where(np.sin(2 * X[:, 0]) > 0, 1, -1)
    fit = svmlib.hard_margin(X, y, kernel=Gaussian(0.3))
    assert (y * fit.decision_function(X)).min() == pytest.approx(1)
    assert dict(fit.route)["block pivoting"] < 40


@pytest.mark.filterwarnings("ignore:.*encountered in:RuntimeWarning")
@pytest.mark.parametrize("n", [300, 500])
@pytest.mark.parametrize("far", ["one entry", "three dates", "beyond squaring"])
def test_far_points_do_not_cancel_the_distances_between_near_ones(far, n):
    X, y = datasets.moons(n, noise=0.2)
    if far == "three dates":
        X = np.c_[X, 1.7e12 + 8.64e7 * (np.arange(n) % 3)]
    else:
        X[0, 0] = 9999999999 if far == "one entry" else 1e200
    fit = svmlib.soft_margin(X, y, kernel=Gaussian(1))
    assert_gap_closes(fit, bell(X, 1), y)
    assert fit.decision_function(X) == pytest.approx(bell(X, 1) @ fit.beta + fit.b, abs=1e-10)
    assert np.mean(fit.predict(X) == y) > 0.93


@pytest.mark.parametrize("seed", range(20))
def test_gaussian_values_are_right_to_rounding_wherever_the_points_lie(seed):
    rng = np.random.default_rng(seed)
    centres = rng.normal(size=(4, 3)) * 10.0 ** rng.integers(-1, 12, (4, 3))
    X = centres[rng.integers(4, size=60)] + rng.normal(size=(60, 3))
    assert Gaussian(0.7)(X[:20], X) == pytest.approx(bell(X, 0.7)[:20], abs=8e-15, rel=0)


@pytest.mark.parametrize(("C", "gamma"), [(1, 1), (2**-5, 8), (2**15, 2**-5), (2**15, 8)])
def test_a_cubic_kernel_on_raw_columns_is_not_refused(C, gamma):
    X, progression = load_diabetes(return_X_y=True, scaled=False)
    y = np.where(progression > np.median(progression), 1, -1)
    fit = svmlib.soft_margin(X, y, C, kernel=Polynomial(3, 1, gamma))
    margins = y * fit.decision_function(X)
    assert np.all(margins[fit.alpha < C] > 1 - 1e-6) and np.all(margins[fit.support] < 1 + 1e-6)


@pytest.mark.parametrize("gamma", [0.01, 0.1])
def test_a_wide_gaussian_separates_overlapping_classes(gamma):
    X, y = datasets.moons(150, noise=0.3)
    fit = svmlib.hard_margin(X, y, kernel=Gaussian(gamma))
    assert (y * fit.decision_function(X)).min() == pytest.approx(1, abs=1e-3)
    assert np.isfinite(fit.decision_function([[1e9, -1e300]])).all()


def test_a_refusal_names_its_cause():
    X, y = [[0], [1e-12], [2e-12], [1e3]], [1, -1, 1, -1]
    with pytest.raises(svmlib.ConvergenceError, match="Raise gamma, or use a finite C"):
        svmlib.hard_margin(X, y, kernel=Gaussian())
    X, y = datasets.blobs(40)
    with pytest.raises(svmlib.ConvergenceError, match=r"kernel values reach .* Standardise"):
        svmlib.soft_margin(X + 1e7, y, kernel=lambda A, B: (A @ B.T) ** 2)


@pytest.mark.parametrize(
    ("kernel", "exact", "shift"),
    [
        (chi2_kernel, chi2_kernel, 5),
        (lambda A, B: rbf_kernel(np.float32(A), np.float32(B)), lambda X: bell(X, 0.5), 0),
        (rbf_kernel, lambda X: bell(X, 0.5), [2000, 0]),
    ],
)
def test_scikit_learns_own_kernels_fit_and_predict(kernel, exact, shift):
    X, y = datasets.moons(300, noise=0.2)
    K = exact(X := X + shift)
    X.setflags(write=False)
    expected = SVC(kernel="precomputed", C=10, tol=1e-9).fit(K, y).decision_function(K)
    fit = svmlib.soft_margin(X, y, 10, kernel=kernel)
    assert fit.decision_function(X) == pytest.approx(expected, abs=2e-3)


def test_a_subclass_of_linear_is_called():
    class Squared(Linear):
        def __call__(self, A, B):
            return super().__call__(A, B) ** 2

    X, y = datasets.circles(40)
    assert_gap_closes(svmlib.soft_margin(X, y, kernel=Squared()), (X @ X.T) ** 2, y)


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


@pytest.mark.parametrize("n", [20, 500])
def test_a_kernel_that_overflows_is_refused(n):
    X, y = datasets.blobs(n)
    with pytest.raises(ValueError, match="Try scaling"):
        svmlib.soft_margin(1e200 * X, y, kernel=Polynomial())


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
