"""The table of inner products that is computed a row at a time, against the whole one."""

import numpy as np
import pytest

from svmlib.products import Products


def counted(K):
    asked = []

    def compute(rows):
        asked.extend(rows.tolist())
        return K[rows]

    return Products(K.diagonal(), compute), asked


@pytest.mark.parametrize("seed", range(5))
def test_any_order_of_reading_gives_the_table_and_computes_each_row_once(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 4))
    K = X @ X.T
    table, asked = counted(K)
    w = np.zeros(300)
    for _ in range(60):
        rows = rng.choice(250, rng.choice([1, 3, 40]), replace=False)
        w[rows] = rng.normal(size=len(rows))
        assert table.times(w) == pytest.approx(K @ w, abs=1e-11)
        assert np.array_equal(table.row(rows[0]), K[rows[0]])
        assert np.array_equal(table.rows(rows), K[rows])
        assert np.array_equal(table.take(rows).rows(np.arange(len(rows))), K[np.ix_(rows, rows)])
    assert len(asked) == len(set(asked)) and max(asked) < 250


def test_a_huge_earlier_vector_leaves_no_rounding_behind():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 4))
    table, w = Products.of_table(X @ X.T), rng.normal(size=200)
    table.times(w + 1e15 * (np.arange(200) == 7))[:] = 0
    assert table.times(w) == pytest.approx(X @ (w @ X), abs=1e-11)
    table.times(w)[:] = 0  # the caller owns what it is given
    assert table.times(w) == pytest.approx(X @ (w @ X), abs=1e-11)
