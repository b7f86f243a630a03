"""The data sets and values of C on which the solver is timed."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.datasets import load_breast_cancer, load_digits, make_classification, make_friedman1
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import scale

from svmlib import datasets

Data = tuple[Any, np.ndarray]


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


def clusters(n: int, d: int, classes: int = 2, seed: int = 0) -> Data:
    """Two clusters a class, in half of the columns, with 3% of the labels drawn at random."""
    X, y = make_classification(
        n, d, n_informative=d // 2, n_classes=classes, flip_y=0.03, random_state=seed
    )
    return scale(X), y if classes > 2 else 2 * y - 1


def friedman(n: int, d: int, seed: int) -> Data:
    """Friedman's first regression problem, standardised."""
    X, y = make_friedman1(n, d, noise=1.0, random_state=seed)
    return scale(X), scale(y)


def text(n: int, d: int, words: int, seed: int) -> Data:
    """TF-IDF of documents drawn by Zipf's law, which each class tilts its own way."""
    rng = np.random.default_rng(seed)
    y, tilt = rng.choice([-1, 1], n), np.exp(0.15 * rng.normal(size=d))
    rows = np.repeat(
        np.arange(n, dtype=np.int32), 5 + rng.lognormal(np.log(words), 0.5, n).astype(int)
    )
    columns = np.empty_like(rows)
    for label in (-1, 1):
        chances, chosen = tilt**label / np.arange(1, d + 1), y[rows] == label
        columns[chosen] = rng.choice(d, chosen.sum(), p=chances / chances.sum())
    counts = sparse.csr_matrix((np.ones(len(rows)), (rows, columns)), shape=(n, d))
    return TfidfTransformer().fit_transform(counts), y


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
    Workload("clusters", lambda: clusters(4000, 600, seed=11), (1,)),
    Workload("clusters", lambda: clusters(3400, 11, seed=12), (1, 20, 200)),
    Workload("clouds", lambda: datasets.blobs(6000, 9, seed=13), (3, 50)),
    Workload("clusters", lambda: clusters(10_000, 12, seed=14), (1, 100)),
]

NARROW = [  # with its γ
    (Workload("clouds", lambda: datasets.blobs(4000, seed=24), (1, 100)), 25),
    (Workload("moons", lambda: datasets.moons(3000, 0.25, seed=25), (100,)), 80),
    (Workload("clouds", lambda: datasets.blobs(3500, 3, seed=26), (10,)), 3),
]

CLASSES = [
    Workload("7 classes", lambda: clusters(3500, 110, 7, seed=15), (1,)),
    Workload("10 classes", lambda: clusters(4200, 190, 10, seed=16), (10,)),
]

SEARCH = [
    Workload("breast cancer, standardised", lambda: standardised(cancer()), ()),
    Workload("clusters", lambda: clusters(1500, 14, seed=17), ()),
]

TEXT = [Workload("text", lambda: text(20_000, 50_000, 110, seed=18), (0.3, 1, 10))]

LINEAR_REGRESSION = [Workload("Friedman", lambda: friedman(10_000, 15, seed=19), (0.1,))]

KERNEL_REGRESSION = [
    Workload("Friedman", lambda: friedman(3200, 10, seed=20), (1, 30)),
    Workload("Friedman", lambda: friedman(2000, 300, seed=21), (1,)),
]

PATH = [
    Workload("clouds", lambda: datasets.blobs(200), ()),
    Workload("penguins", datasets.penguins, ()),
    Workload("breast cancer, standardised", lambda: standardised(cancer()), ()),
]
