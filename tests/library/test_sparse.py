"""Sparse input gives the dense answer, and is never made dense."""

import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import SVC, SVR, OneClassSVM

import svmlib
from svmlib.estimator import SVMClassifier
from svmlib.kernels import Gaussian, Polynomial


def documents(n, d, words=12, seed=0):
    """Word counts with repeated entries, as a vectoriser leaves them, and noisy labels."""
    rng = np.random.default_rng(seed)
    columns = (d * rng.random(n * words) ** 4).astype(np.int32)
    starts = np.arange(n + 1, dtype=np.int32) * words
    X = sparse.csr_matrix((np.full(n * words, 0.3), columns, starts), shape=(n, d))
    return X, np.where(X @ rng.normal(size=d) + 0.3 * rng.normal(size=n) > 0, 1, -1)


@pytest.mark.parametrize(("n", "d"), [(500, 30_000), (2000, 600), (6000, 200)])
@pytest.mark.parametrize("C", [0.01, 1, 30])
def test_a_linear_fit_meets_kkt(n, d, C):
    X, y = documents(n, d)
    weight, before = np.random.default_rng(0).choice([0, 1, 1, 3], n), X.indices.copy()
    fit = svmlib.soft_margin(X, y, C, weight)
    assert svmlib.check_kkt(X, y, C, fit.w, fit.b, fit.alpha, weight).ok
    assert fit.duality_gap <= 1e-9 * fit.objective
    assert np.array_equal(X.indices, before)


def test_the_hard_margin_and_a_document_in_both_classes():
    X, y = documents(300, 30_000)
    fit = svmlib.hard_margin(sparse.coo_array(X), y)
    assert svmlib.check_kkt(X, y, np.inf, fit.w, fit.b, fit.alpha).ok
    X, y = sparse.vstack([X, X[:1]]), np.append(y, -y[0])
    for kernel in (None, Gaussian()):
        with pytest.raises(svmlib.NotSeparableError) as caught:
            svmlib.hard_margin(X, y, kernel=kernel)
        assert list(np.flatnonzero(caught.value.weights > 1e-9)) == [0, 300]


@pytest.mark.parametrize(
    ("kernel", "settings"),
    [
        (None, {"kernel": "linear"}),
        (Gaussian(0.5), {"gamma": 0.5}),
        (Gaussian(9), {"gamma": 9}),
        (Polynomial(2), {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 1}),
    ],
)
def test_every_model_agrees_with_libsvm(kernel, settings):
    X, y = documents(300, 5000)
    tidy, settings = sparse.csr_matrix(X.toarray()), settings | {"tol": 1e-8}
    for ours, theirs in [
        (svmlib.soft_margin(X, y, kernel=kernel), SVC(**settings).fit(tidy, y).decision_function),
        (svmlib.svr(X, y, kernel=kernel), SVR(**settings).fit(tidy, y).predict),
        (
            svmlib.one_class(X, 0.3, kernel),
            OneClassSVM(nu=0.3, **settings).fit(tidy).decision_function,
        ),
    ]:
        for form in (X, X.toarray()):
            assert ours.decision_function(form) == pytest.approx(theirs(tidy), abs=1e-4)


def test_fitting_and_predicting_text_take_little_memory():
    X, y = documents(4000, 10**6, words=60)
    tracemalloc.start()
    try:
        model = SVMClassifier().fit(X, y)
        assert model.score(X, y) > 0.9
        again = svmlib.soft_margin(X, y, start=model.fits_[0])
        assert np.array_equal(again.alpha, model.fits_[0].alpha)
        assert tracemalloc.get_traced_memory()[1] < 1e8  # dense, X would take 3.2e10 bytes
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("convert", [sparse.csr_matrix, sparse.csr_matrix.toarray])
def test_the_free_rows_of_a_large_fit_lie_exactly_on_the_margin(convert):
    X, y = documents(1500, 1200)
    fit, novelty = svmlib.soft_margin(X := convert(X), y), svmlib.one_class(X, 0.3)
    assert "active set" not in dict(fit.route)
    assert np.all(fit.margins[fit.free] == 1) and fit.b_interval == (fit.b, fit.b)
    assert y * fit.decision_function(X) == pytest.approx(fit.margins, abs=1e-9)
    assert np.all(novelty.predict(X)[novelty.free] == 1)


@pytest.mark.parametrize("seed", range(8))
def test_rows_of_unequal_length_at_a_large_C_need_no_dense_help(seed):
    rng = np.random.default_rng(seed)
    X = sparse.random_array((1200, 3000), density=0.007, format="csr", rng=rng)
    X, y = sparse.diags_array(10 ** rng.uniform(-1, 1, 1200)) @ X, rng.choice([-1, 1], 1200)
    fit = svmlib.soft_margin(X, y, C=1e5)
    assert svmlib.check_kkt(X, y, 1e5, fit.w, fit.b, fit.alpha).ok
    assert list(dict(fit.route)) == ["block pivoting"]


def test_free_rows_are_on_the_margin_among_copies_with_both_labels():
    rng = np.random.default_rng(0)
    X = sparse.random_array((300, 4000), density=0.005, format="csr", rng=rng)
    fit = svmlib.soft_margin(X[rng.integers(300, size=600)], rng.choice([-1, 1], 600), C=1e6)
    assert len(fit.free) > 100 and np.all(fit.margins[fit.free] == 1)


def test_a_document_in_both_classes_is_found_among_too_many_to_factorise():
    X, y = documents(3000, 200_000)
    X, y = sparse.vstack([X, X[:1]]), np.append(y, -y[0])
    with pytest.raises(svmlib.NotSeparableError) as caught:
        svmlib.hard_margin(X, y)
    assert list(np.flatnonzero(caught.value.weights > 1e-9)) == [0, 3000]


def test_documents_are_not_taken_for_copies_because_one_huge_entry_is_shared():
    X = sparse.csr_matrix(([1e20, 1, 1e20, 1], [0, 1, 0, 2], [0, 2, 4]), shape=(2, 10**6))
    assert list(svmlib.hard_margin(X, [0, 1], kernel=Gaussian()).predict(X)) == [0, 1]
