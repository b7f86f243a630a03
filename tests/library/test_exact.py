"""The default solver on every awkward kind of input, judged in rational arithmetic."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog

import svmlib
from svmlib import datasets
from svmlib.core.coordinates import Coordinates
from svmlib.core.dual import Dual
from svmlib.solvers.active_set import active_set
from tests.library import awkward, hard_cases
from tests.library.awkward import KINDS, assert_optimal, draw

CASES = json.loads(Path(__file__).with_name("hard_cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_hard_case(case):
    hard_cases.check(case)


@pytest.mark.parametrize("kind", KINDS)
def test_optimal_for_any_cost_and_weights(kind):
    for seed in range(80):
        X, y, C, weight = draw(kind, seed)
        fit = svmlib.soft_margin(X, y, C, weight)
        assert_optimal(fit, X, y, weight)
        assert np.all(fit.alpha[fit.margins > 1] == 0)
        assert np.all((fit.alpha == C * weight)[fit.margins < 1])


@pytest.mark.parametrize("kind", KINDS)
def test_optimal_when_most_rows_are_pooled(kind):
    for seed in range(2):
        X, y, C, weight = draw(kind, seed, n=3500)
        assert_optimal(svmlib.soft_margin(X, y, C, weight), X, y, weight)


def test_a_far_outlier_keeps_its_tiny_multiplier():
    X, y, C, weight = draw(awkward.heavy_tails, 25, n=4000)
    assert_optimal(svmlib.soft_margin(X, y, C, weight), X, y, weight)


@pytest.mark.parametrize("kind", KINDS)
def test_hard_margin_gives_the_optimum_or_a_point_of_both_hulls(kind):
    for seed in range(30):
        X, y, _, weight = draw(kind, seed)
        try:
            assert_optimal(svmlib.hard_margin(X, y, weight), X, y, weight)
        except svmlib.NotSeparableError as error:
            assert error.weights.min() >= 0 and not error.weights[weight == 0].any()
            for side in (y > 0, y < 0):
                assert error.weights[side].sum() == pytest.approx(1)
                mean = error.weights[side] @ X[side]
                assert np.all(abs(mean - error.point) <= 1e-11 * abs(X).max(axis=0))


@pytest.mark.parametrize("seed", range(3))
def test_with_many_columns_a_thin_band_is_told_from_an_overlap(seed):
    X, y = datasets.blobs(500, 120, distance=0, seed=seed)
    with pytest.raises(svmlib.NotSeparableError) as caught:
        svmlib.hard_margin(X, y)
    weights = caught.value.weights
    assert weights.min() >= 0 and [weights @ (y > 0), weights @ (y < 0)] == pytest.approx([1, 1])
    assert abs((weights * y) @ X).max() < 1e-13
    X[:, 0] = 1e-7 * y
    assert svmlib.hard_margin(X, y).margin_width == pytest.approx(2e-7)


def test_a_start_within_rounding_of_its_bounds_leaves_no_row_free():
    X, y = np.repeat([[-1.0], [1.0]], 3, axis=0), np.repeat([-1.0, 1.0], 3)
    dual = Dual(Coordinates(X), y, np.full(6, 0.01), y)
    assert np.array_equal(active_set(dual, y * 0.01 * (1 - 2e-15)).beta, y * 0.01)


def test_separability_agrees_with_a_linear_program():
    for seed in range(40):
        X, y = awkward.grid(np.random.default_rng(seed), n=10, d=3)
        rows = -y[:, None] * np.c_[X, np.ones(10)]
        if linprog(np.zeros(4), rows, -np.ones(10), bounds=(None, None)).success:
            assert svmlib.hard_margin(X, y).margins.min() == 1
        else:
            with pytest.raises(svmlib.NotSeparableError):
                svmlib.hard_margin(X, y)


def test_w_is_exactly_zero_where_the_classes_share_a_centre():
    for seed in range(20):
        X, y = awkward.zero_w(np.random.default_rng(seed))
        fit = svmlib.soft_margin(X, y, C=10.0 ** (seed - 10))
        assert not fit.w.any() and fit.margin_width == np.inf and fit.b == 1


def test_the_interval_of_b_matches_the_multipliers_where_none_is_free():
    for seed in range(20):
        X, y = datasets.blobs(20, seed=seed)
        fit = svmlib.soft_margin(X, y, C=1e-3)
        assert len(fit.free) == 0
        kinks = y - X @ fit.w
        assert fit.b_interval == pytest.approx((kinks[y < 0].max(), kinks[y > 0].min()))
        assert fit.b == pytest.approx(np.mean(fit.b_interval))


@pytest.mark.parametrize("kind", [awkward.clouds, awkward.grid, awkward.duplicates])
def test_invariances(kind):
    for seed in range(25):
        rng = np.random.default_rng(seed)
        (X, y), C = kind(rng), 10.0 ** rng.integers(-3, 4)
        scores = svmlib.soft_margin(X, y, C).decision_function(X)
        order, shift = rng.permutation(len(y)), 100 * rng.normal(size=X.shape[1])
        turn = np.linalg.qr(rng.normal(size=(X.shape[1],) * 2))[0]
        for moved, labels, expected in [
            (X[order], y[order], scores[order]),
            (X + shift, y, scores),
            (X @ turn, y, scores),
            (X, -y, -scores),
        ]:
            found = svmlib.soft_margin(moved, labels, C).decision_function(moved)
            assert found == pytest.approx(expected, abs=1e-7)
        counts = rng.integers(0, 3, len(y))
        counts[[y.argmin(), y.argmax()]] = 2
        weighted = svmlib.soft_margin(X, y, C, counts)
        repeated = svmlib.soft_margin(X.repeat(counts, axis=0), y.repeat(counts), C)
        assert weighted.w == pytest.approx(repeated.w, abs=1e-9)
        assert weighted.b_interval == pytest.approx(repeated.b_interval, abs=1e-9)


@pytest.mark.parametrize("labels", [(0, 1), ("cat", "dog"), (False, True), (-7.5, -2.0)])
def test_any_labels_in_any_order(labels):
    X, y = datasets.blobs(30)
    for sign in (1, -1):
        named = [labels[int(sign * label > 0)] for label in y]
        fit, plain = svmlib.soft_margin(X, named), svmlib.soft_margin(X, sign * y)
        assert list(fit.classes) == list(labels)
        assert list(fit.predict(X)) == [labels[int(label > 0)] for label in plain.predict(X)]


@pytest.mark.parametrize(
    "convert",
    [np.int8, np.uint8, np.float32, np.asfortranarray, np.ndarray.tolist, sparse.csr_array],
)
def test_every_form_of_a_table_gives_the_same_fit(convert):
    for seed in range(5):
        X, y = datasets.blobs(40, seed=seed)
        X = (15 * X + 60).round()
        assert svmlib.soft_margin(convert(X), y).w == pytest.approx(svmlib.soft_margin(X, y).w)


def test_a_warm_start_changes_nothing():
    rng = np.random.default_rng(0)
    X, y = datasets.blobs(60)
    fit = svmlib.soft_margin(X, y)
    for C in 10.0 ** rng.uniform(-4, 4, 30):
        X[rng.integers(60)] = rng.normal(size=2)
        cold = svmlib.soft_margin(X, y, C)
        for start in (rng.normal(size=60), fit):
            fit = svmlib.soft_margin(X, y, C, start=start)
            assert (*fit.w, fit.b) == pytest.approx((*cold.w, cold.b))


@pytest.mark.parametrize("kernel", [None, svmlib.kernels.Gaussian(0.3)])
@pytest.mark.parametrize(("C", "n"), [(1, 6), (100, 6), (np.inf, 6), (1, 7)])
def test_where_many_multipliers_are_optimal_the_start_does_not_choose(C, kernel, n):
    X = np.array([[0, 0], [0, 1], [0, 2], [2, 0], [2, 1], [2, 2], [2, 2]], dtype=float)[:n]
    y = X[:, 0] > 1
    cold = svmlib.soft_margin(X, y, C, kernel=kernel)
    for entry in range(X.size):
        for nudge in (-0.1, 0.1):
            moved = X + nudge * (np.arange(X.size) == entry).reshape(X.shape)
            start = svmlib.soft_margin(moved, y, C, kernel=kernel)
            fit = svmlib.soft_margin(X, y, C, kernel=kernel, start=start)
            assert list(fit.support) == list(cold.support)
            assert fit.alpha == pytest.approx(cold.alpha, abs=1e-9)


def test_the_route_records_what_was_tried_and_what_was_given_up():
    X, y = datasets.blobs(400)
    cold = svmlib.soft_margin(X, y)
    assert [method for method, _ in cold.route] == ["interior point", "active set"]
    assert svmlib.soft_margin(X, y, start=cold).route == (("active set", 1),)
    far = svmlib.soft_margin(X, y, start=np.zeros(400))
    assert far.route[1][0].startswith("warm start, given up: The KKT conditions did not hold")


def test_a_long_fit_reports_its_progress(monkeypatch, capsys):
    svmlib.soft_margin(*datasets.blobs(30))
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(svmlib.progress, "SECONDS", 0)
    svmlib.c_path(*datasets.blobs(30))
    report = capsys.readouterr().err
    assert "interior point, step 1" in report and "regularisation path, step 2, at C" in report


def test_inputs_are_untouched_and_a_fit_cannot_change():
    X, y = datasets.blobs(30)
    inputs = X, y.astype(float), np.full(30, 2.0)
    for array in inputs:
        array.setflags(write=False)
    svmlib.c_path(*inputs)
    fit = pickle.loads(pickle.dumps(svmlib.soft_margin(X, inputs[1], 1, inputs[2])))
    with pytest.raises(AttributeError):
        fit.b = 0
    with pytest.raises(ValueError, match="read-only"):
        fit.w[0] = 0


def test_what_cannot_be_certified_is_refused():
    with pytest.raises(svmlib.ConvergenceError, match="Standardise"):
        svmlib.soft_margin([[1e200], [-1e200], [3e200], [2e200]], [0, 0, 0, 1], C=1e200)


@pytest.mark.parametrize("kernel", [None, svmlib.kernels.Gaussian(1e9)])
def test_a_start_is_not_taken_for_the_answer_where_the_objective_hardly_depends_on_w(kernel):
    X, y = 1e-6 * np.random.default_rng(0).normal(size=(500, 800)), np.arange(500) < 50
    cold = svmlib.soft_margin(X, y, 1e-10, kernel=kernel)
    warm = svmlib.soft_margin(X, y, 1e-10, kernel=kernel, start=1e-10 * np.where(y, 1, 1 / 9))
    assert 1e10 * warm.alpha == pytest.approx(1e10 * cold.alpha, abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_among_repeated_rows_a_kernel_fit_is_the_same_from_any_start(seed):
    rng, kernel = np.random.default_rng(seed), svmlib.kernels.Gaussian(0.3)
    X = rng.integers(0, 3, (500, 4))
    y = X.sum(axis=1) + rng.normal(size=500) > 4
    cold = svmlib.soft_margin(X, y, 10, kernel=kernel)
    assert np.array_equal(svmlib.soft_margin(X, y, 10, kernel=kernel, start=cold).alpha, cold.alpha)


@pytest.mark.parametrize("positives", [1, 2, 5])
@pytest.mark.parametrize("seed", range(5))
def test_a_rare_class_among_categories_has_w_zero_and_takes_few_steps(seed, positives):
    X = np.eye(5)[np.random.default_rng(seed).integers(0, 5, 500)]
    y = np.where(np.arange(500) < positives, 1, -1)
    for start in (None, np.where(y > 0, 1, 1e-7)):
        fit = svmlib.soft_margin(X, y, start=start)
        assert (*fit.w, fit.b, fit.objective) == pytest.approx((0, 0, 0, 0, 0, -1, 2 * positives))
    assert dict(svmlib.soft_margin(X, y).route)["active set"] < 20


def test_repeated_rows_of_a_common_class_do_not_all_become_support_vectors():
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, 2, (2000, 4)), rng.random(2000) < 0.01
    fit = svmlib.soft_margin(X, y, 100, kernel=svmlib.kernels.Gaussian(0.5))
    assert fit.objective == pytest.approx(2 * 100 * y.sum())
    assert len(fit.support) <= 2 * y.sum() + 16
