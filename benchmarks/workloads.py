"""The data sets and values of C on which the solver is timed."""

from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.preprocessing import scale

from svmlib import datasets

Data = tuple[np.ndarray, np.ndarray]


class Workload(NamedTuple):
    name: str
    load: Callable[[], Data]
    costs: tuple[float, ...]


def cancer() -> Data:
    X, y = load_breast_cancer(return_X_y=True)
    return X, 2 * y - 1


def digits(*positive: int) -> Data:
    X, digit = load_digits(return_X_y=True)
    return X / 16, np.where(np.isin(digit, positive), 1, -1)


def shuttle() -> Data:
    table = np.loadtxt(str(files("river") / "datasets/shuttle.csv.gz"), delimiter=",", skiprows=1)
    return table[:, :-1].copy(), 2 * table[:, -1] - 1


def standardised(data: Data) -> Data:
    return scale(data[0]), data[1]


def by_class(data: Data) -> Data:
    order = data[1].argsort()
    return data[0][order], data[1][order]


def heavy_tailed(data: Data) -> Data:
    """Student's t with 2 degrees of freedom, which has no variance."""
    X, y = data
    return X / np.sqrt(np.random.default_rng(1).chisquare(2, (len(y), 1)) / 2), y


LINEAR = [
    Workload("penguins", datasets.penguins, (0.01, 1, 100)),
    Workload("breast cancer, raw", cancer, (0.01, 1)),
    Workload("breast cancer, standardised", lambda: standardised(cancer()), (0.01, 1, 100)),
    Workload("digits, even against odd", lambda: digits(0, 2, 4, 6, 8), (0.01, 1)),
    Workload("digits, 8 against the rest", lambda: digits(8), (1, 100)),
    Workload("Shuttle, standardised", lambda: standardised(shuttle()), (0.01, 1)),
    Workload("Shuttle, raw", shuttle, (1,)),
    Workload("clouds", lambda: datasets.blobs(10**4, 20), (0.01, 1)),
    Workload("clouds, heavy tails", lambda: heavy_tailed(datasets.blobs(10**4, 20)), (1,)),
    Workload("clouds", lambda: datasets.blobs(10**5, 50), (0.01, 1)),
    Workload("clouds, 5% positive", lambda: datasets.blobs(10**5, 50, 3, 0.05), (100,)),
    Workload("clouds, heavy tails", lambda: heavy_tailed(datasets.blobs(10**5, 50)), (1,)),
    Workload("noise, w = 0", lambda: datasets.blobs(10**5, 20, 0, 0.3), (1,)),
    Workload("clouds", lambda: datasets.blobs(10**5, 20), (1,)),
    Workload("clouds", lambda: datasets.blobs(10**6, 20), (1,)),
    Workload("clouds, sorted by class", lambda: by_class(datasets.blobs(10**6, 20)), (0.01,)),
    Workload("clouds", lambda: datasets.blobs(5000, 500), (0.01, 1)),
    Workload("clouds", lambda: datasets.blobs(100, 20_000), (1,)),
]

KERNEL = [
    Workload("moons", lambda: datasets.moons(200, 0.25), (1, 100)),
    Workload("breast cancer, standardised", lambda: standardised(cancer()), (1,)),
    Workload("moons", lambda: datasets.moons(1000, 0.25), (1, 100)),
    Workload("digits, even against odd", lambda: digits(0, 2, 4, 6, 8), (10,)),
    Workload("moons", lambda: datasets.moons(5000, 0.25), (1, 100)),
    Workload("clouds", lambda: datasets.blobs(5000, 10), (1,)),
    Workload("clouds, 2% positive", lambda: datasets.blobs(4000, positive_share=0.02), (10,)),
    Workload("clouds", lambda: datasets.blobs(2000), (1, 10**4)),
]

PATH = [
    Workload("clouds", lambda: datasets.blobs(200), ()),
    Workload("penguins", datasets.penguins, ()),
    Workload("breast cancer, standardised", lambda: standardised(cancer()), ()),
]
