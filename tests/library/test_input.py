"""Bad input gets an error that names the cause."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import svmlib

X, Y = [[0, 1], [1, 0], [2, 2]], [0, 0, 1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [[0, 1], [1, np.nan], [2, 2]]}, r"NaN\) in row 1, column 1"),
        ({"X": [[0, 1], [1, None], [2, 2]]}, r"missing value"),
        ({"X": [[0, 1], [1, 0], [np.inf, 2]]}, "infinite value in row 2, column 0"),
        ({"X": pd.DataFrame({"a": [1, 2, 3], "sex": list("mfm")})}, "text.*column 'sex'"),
        ({"X": pd.DataFrame({"a": [1, 2, 3], "n": pd.array([1, None, 2])})}, "row 1, column 'n'"),
        ({"X": np.array(X) * 1j}, "not a real number"),
        ({"X": [[0, 1], [1], [2, 2]]}, "different lengths"),
        ({"X": [0, 1, 2]}, "two dimensions"),
        ({"X": [[], [], []]}, "no columns"),
        ({"X": [], "y": []}, "no rows"),
        ({"X": sparse.eye_array(10**5), "solver": "smo"}, "too large"),
        ({"X": sparse.diags_array([np.r_[np.ones(2000), np.nan]], offsets=[0])}, "row 2000"),
        ({"X": np.broadcast_to(0.0, (10_001, 10_001)), "y": np.arange(10_001) % 2}, "LinearSVC"),
        ({"X": np.broadcast_to(0.0, (3, 2 * 10**7 + 1))}, "3 × 20,000,001"),
        ({"X": np.ma.masked_equal(X, 2)}, "X has a masked value in row 2"),
        ({"y": np.ma.masked_equal(Y, 1)}, "y has a masked value in row 2"),
        ({"sample_weight": np.ma.masked_equal([1, 9, 1], 9)}, "masked value in row 1"),
        ({"X": pd.DataFrame({"a": [1, 2, 3], "t": pd.to_datetime([1, 2, 3])})}, "column 't'"),
        ({"y": [1, 1, 1]}, "only one class"),
        ({"y": [0, 1, 2]}, "3 classes"),
        ({"y": [0, 1]}, "length 2.*length 3"),
        ({"y": [0, np.nan, 1]}, "missing.*row 1"),
        ({"y": ["a", np.nan, "a"]}, "missing.*row 1"),
        ({"y": pd.Series(["a", None, "b"])}, "missing label in row 1"),
        ({"y": np.array(["a", 1, 1], dtype=object)}, "cannot be sorted"),
        ({"C": 0}, "C must be a positive"),
        ({"C": -1}, "C must be a positive"),
        ({"C": np.nan}, "C must be a positive"),
        ({"C": "1"}, "C must be a positive"),
        ({"sample_weight": [1, -1, 1]}, "negative in row 1"),
        ({"sample_weight": [1, 1, 0]}, "one class has positive weight"),
        ({"solver": "newton"}, "solver must be one of"),
        ({"solver": "smo", "C": np.inf}, "finite C"),
        ({"solver": "smo", "kernel": svmlib.kernels.Gaussian()}, "no kernel"),
        ({"kernel": "rbf"}, "must be callable"),
        ({"kernel": ""}, "must be callable"),
        ({"kernel": svmlib.kernels.Gaussian}, r"parentheses: Gaussian\(\)"),
        ({"start": [0, 0]}, "start has length 2"),
    ],
)
def test_fault_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        svmlib.soft_margin(**{"X": X, "y": Y} | change)


def test_prediction_needs_the_same_columns():
    with pytest.raises(ValueError, match=r"3 columns.*made on 2"):
        svmlib.soft_margin(X, Y).predict([[1, 2, 3]])


TABLE = pd.DataFrame(X, columns=["a", "b"])
MODELS = {
    "linear": lambda X: svmlib.soft_margin(X, Y),
    "kernel": lambda X: svmlib.soft_margin(X, Y, kernel=svmlib.kernels.Gaussian()),
    "path": lambda X: svmlib.c_path(X, Y).at(1),
    "svr": lambda X: svmlib.svr(X, Y),
    "one class": svmlib.one_class,
}


@pytest.mark.parametrize("model", MODELS)
def test_prediction_needs_the_same_names_in_the_same_order(model):
    fit = MODELS[model](TABLE)
    for wrong in (TABLE[["b", "a"]], TABLE.rename(columns={"b": "c"}), TABLE[["a"]]):
        with pytest.raises(ValueError, match=r"has the columns .* made on \['a', 'b'\]"):
            fit.predict(wrong)
    for unnamed in (X, pd.DataFrame(X)):
        assert list(fit.predict(unnamed)) == list(fit.predict(TABLE))
        assert list(MODELS[model](unnamed).predict(TABLE)) == list(fit.predict(TABLE))
    with pytest.raises(ValueError, match="has the columns"):
        MODELS[model](pd.DataFrame(X)).predict(pd.DataFrame(X)[[1, 0]])
    with pytest.raises(ValueError, match="masked"):
        fit.predict(np.ma.masked_equal(X, 2))


@pytest.mark.parametrize("dtype", [bool, "boolean", "Int64", "Float64", "category"])
def test_a_column_of_any_numeric_type_gives_the_arrays_fit(dtype):
    table = pd.DataFrame({"a": [0.5, 1.5, 2.5], "b": pd.Series([1, 0, 1]).astype(dtype)})
    expected = svmlib.soft_margin([[0.5, 1], [1.5, 0], [2.5, 1]], Y)
    assert list(svmlib.soft_margin(table, Y).w) == list(expected.w)


@pytest.mark.parametrize("solver", ["interior_point", "smo", "pegasos"])
def test_iterates_need_a_finite_C(solver):
    with pytest.raises(ValueError, match="needs a finite C"):
        next(getattr(svmlib.solvers, solver).iterates(svmlib.problem.make_problem(X, Y, np.inf)))


def test_a_score_of_zero_predicts_the_larger_label():
    assert svmlib.hard_margin([[-1], [1]], ["no", "yes"]).predict([[0]]) == "yes"
