"""How often svmlib refuses the seeded problems of `tests/library/awkward.py`."""

from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import numpy as np
from sklearn.datasets import load_diabetes

import svmlib
from benchmarks.solver import print_head, print_row
from svmlib.kernels import Gaussian, Polynomial
from tests.library.awkward import KINDS, draw


class Draw(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    C: float
    weight: np.ndarray
    seed: int

    @property
    def gaussian(self) -> Gaussian:
        """γ is 0.01 to 10 over the total variance."""
        return Gaussian(10.0 ** (self.seed % 4 - 2) / (self.X.var(axis=0).sum() or 1))

    @property
    def target(self) -> np.ndarray:
        return self.y + np.sin(np.arange(len(self.y)))


CALLS: list[tuple[str, int, Callable[[Draw], object]]] = [
    ("`soft_margin`", 2000, lambda p: svmlib.soft_margin(p.X, p.y, p.C, p.weight)),
    ("`hard_margin`", 2000, lambda p: svmlib.hard_margin(p.X, p.y, p.weight)),
    ("`c_path`, then `at`", 400, lambda p: svmlib.c_path(p.X, p.y, p.weight).at(p.C)),
    ("`soft_margin`, Gaussian", 100, lambda p: svmlib.soft_margin(*p[:4], kernel=p.gaussian)),
    (
        "`soft_margin`, polynomial of degree 2 or 3",
        100,
        lambda p: svmlib.soft_margin(*p[:4], kernel=Polynomial(2 + p.seed % 2)),
    ),
    (
        "`hard_margin`, Gaussian",
        100,
        lambda p: svmlib.hard_margin(p.X, p.y, p.weight, kernel=p.gaussian),
    ),
    ("`svr`", 100, lambda p: svmlib.svr(p.X, p.target, p.C, 0.1, p.weight)),
    (
        "`svr`, Gaussian, C up to 10⁴",
        100,
        lambda p: svmlib.svr(p.X, p.target, min(p.C, 1e4), 0.1, p.weight, p.gaussian),
    ),
    ("`one_class`", 100, lambda p: svmlib.one_class(p.X, 0.3)),
    ("`one_class`, Gaussian", 100, lambda p: svmlib.one_class(p.X, 0.3, p.gaussian)),
]


def report(name: str, call: Callable, problems: list) -> None:
    refused = 0
    for problem in problems:
        try:
            with suppress(svmlib.NotSeparableError):  # that is an answer, with its proof
                call(problem)
        except svmlib.ConvergenceError:
            refused += 1
    print_row(name, f"{len(problems):,}", refused)


if __name__ == "__main__":
    print_head("call", "problems", "refused")
    for name, seeds, call in CALLS:
        draws = [Draw._make([*draw(kind, seed), seed]) for kind in KINDS for seed in range(seeds)]
        report(name, call, draws)
    X, progression = load_diabetes(return_X_y=True, scaled=False)
    y = progression > np.median(progression)
    report(
        "raw diabetes, cubic kernel, on LIBSVM's grid",
        lambda pair: svmlib.soft_margin(X, y, pair[0], kernel=Polynomial(3, 1, pair[1])),
        list(product(2.0 ** np.arange(-5, 16, 2), 2.0 ** np.arange(-15, 4, 2))),
    )
