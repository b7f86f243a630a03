"""svmlib beside its peers: CPU time on one thread, the two sides taking turns.

Name parts to run only those: `python -m benchmarks.solver kernel sparse`. "limits", which runs
each call at its stated limit, takes some minutes and is run only when named.

Every library runs with its default tolerances. A peer counts where its objective or its w is
within 1% of the optimum. One that needs over 30 times svmlib's time, and over 2 s, is stopped.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC, SVR, LinearSVC, OneClassSVM
from threadpoolctl import threadpool_limits

import svmlib
from benchmarks import workloads
from benchmarks.measure import Measurement, measure
from svmlib.estimator import SVMClassifier, SVMRegressor
from svmlib.solvers import qp

Line = tuple[np.ndarray, float]
GRID = np.geomspace(1e-3, 1e2, 100)


def line(model: Any) -> Line:
    return np.ravel(model.coef_), float(np.ravel(model.intercept_)[0])


def with_svmlib(X: np.ndarray, y: np.ndarray, C: float) -> Line:
    fit = svmlib.soft_margin(X, y, C)
    return fit.w, fit.b


def with_clarabel(X: np.ndarray, y: np.ndarray, C: float) -> Line:
    program = qp.slack_program(X, y, C)
    program.solve(solver="CLARABEL")
    return qp.hyperplane(program)


def with_rehline(X: np.ndarray, y: np.ndarray, C: float) -> Line:
    from rehline import plq_Ridge_Classifier  # only this part needs it

    return line(plq_Ridge_Classifier({"name": "svm"}, C=C).fit(X, y))


PEERS = {
    "SVC": lambda X, y, C: line(SVC(kernel="linear", C=C).fit(X, y)),
    "LinearSVC": lambda X, y, C: line(LinearSVC(loss="hinge", C=C, random_state=0).fit(X, y)),
    "ReHLine": with_rehline,
    "Clarabel": with_clarabel,
}


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*names: str) -> None:
    print()
    print_row(*names)
    print_row(*["---"] * len(names))


def cost(run: Measurement) -> str:
    milliseconds = float(f"{1000 * run.seconds:.3g}")
    return f"{milliseconds:,g} ms, {run.megabytes:.0f} MB"


def finished(job: Any) -> Measurement:
    run = measure(job, limit=600)
    if run is None:
        raise TimeoutError("The run took over ten minutes.")
    return run


def compare_linear(X: np.ndarray, y: np.ndarray, C: float) -> list[str]:
    ours = finished(partial(with_svmlib, X, y, C))
    w, b = ours.answer
    optimum, limit = svmlib.losses.primal_objective(X, y, C, w, b), max(2, 30 * ours.seconds)
    cells, counted, bounds = [cost(ours)], [], []
    for peer in PEERS.values():
        run = measure(partial(peer, X, y, C), limit)
        if run is None:
            cells.append(f"over {limit:.0f} s")
            bounds.append(limit)
            continue
        excess = svmlib.losses.primal_objective(X, y, C, *run.answer) / optimum - 1
        counts = excess <= 0.01 or np.linalg.norm(run.answer[0] - w) <= 0.01 * np.linalg.norm(w)
        counted += [run.seconds] * bool(counts)
        cells.append(f"{cost(run)}, {excess:+.0e}{'' if counts else ' ✗'}")
    ratio = min(counted + bounds, default=np.inf) / ours.seconds
    return [f"**{ratio:.1f}x**" if counted else f"**over {ratio:.0f}x**", *cells]


def race(ours: Callable[[], Any], theirs: Callable[[], Any]) -> tuple[list[str], Any, Any]:
    """The speed-up and both costs, and both answers. Short jobs take two turns each."""
    turns = [(finished(ours), finished(theirs))]
    if turns[0][0].seconds + turns[0][1].seconds < 1:
        turns.append((finished(ours), finished(theirs)))
    us, them = (min(runs, key=lambda run: run.seconds) for runs in zip(*turns, strict=True))
    return [f"**{them.seconds / us.seconds:.2f}x**", cost(us), cost(them)], us.answer, them.answer


def compare_kernel(X: np.ndarray, y: np.ndarray, C: float) -> list[str]:
    kernel = svmlib.kernels.Gaussian(1 / (X.shape[1] * X.var()))  # SVC's default
    cells, fit, _ = race(
        partial(svmlib.soft_margin, X, y, C, kernel=kernel), lambda: SVC(C=C).fit(X, y).n_iter_
    )
    return [*cells, f"{fit.duality_gap / fit.objective:.0e}"]


def compare_models(ours: Any, theirs: Any, X: Any, y: np.ndarray, C: float) -> list[str]:
    """Two estimators' fits, and then their scores on the first thousand rows."""
    cells, *models = race(*(partial(model(C=C).fit, X, y) for model in (ours, theirs)))
    return [*cells, ", ".join(f"{model.score(X[:1000], y[:1000]):.3f}" for model in models)]


def compare_search(X: np.ndarray, y: np.ndarray) -> list[str]:
    grid = {"C": [0.1, 1, 10, 100], "gamma": np.array([0.1, 1, 10]) / X.shape[1]}
    searches = [GridSearchCV(m, grid, cv=3) for m in (SVMClassifier(kernel="rbf"), SVC())]
    cells, *found = race(*(partial(search.fit, X, y) for search in searches))
    return [*cells, ", ".join(f"{search.best_score_:.3f}" for search in found)]


def compare_path(X: np.ndarray, y: np.ndarray) -> list[str]:
    cells, count, _ = race(
        lambda: len(svmlib.c_path(X, y).breakpoints),
        lambda: len([PEERS["SVC"](X, y, C) for C in GRID]),
    )
    return [*cells, count]


def table(title: str, loads: list[workloads.Workload], compare: Callable, *names: str) -> None:
    print_head(title, "size", *["C"] * bool(loads[0].costs), "speed-up", "svmlib", *names)
    for name, load, costs in loads:
        X, y = load()
        settings: list[tuple] = [(C,) for C in costs] or [()]
        for C in settings:
            print_row(name, "{:,}×{:,}".format(*X.shape), *C, *compare(X, y, *C))


def frames() -> None:
    X, y = svmlib.datasets.blobs(160_000, 18, seed=22)
    print_head("160,000×19 DataFrame", "call", "speed-up", "svmlib", "LinearSVC")
    for dtype in ("float64", "bool", "Int64"):
        frame = pd.DataFrame(X).add_prefix("x").assign(flag=X[:, 0] > 1).astype({"flag": dtype})
        peer = LinearSVC()  # its default, the squared hinge, is its fastest here
        cells, *fits = race(partial(svmlib.soft_margin, frame, y), partial(peer.fit, frame, y))
        print_row(f"one {dtype} column", "fit", *cells)
        print_row("", "predict", *race(*(partial(fit.predict, frame) for fit in fits))[0])


def narrow() -> None:
    print_head("narrow Gaussian", "size", "γ", "C or ν", "speed-up", "svmlib", "scikit-learn")
    for (name, load, costs), gamma in workloads.NARROW:
        (X, y), kernel = load(), svmlib.kernels.Gaussian(gamma)
        size = "{:,}×{:,}".format(*X.shape)
        for C in costs:
            ours = partial(svmlib.soft_margin, X, y, C, kernel=kernel)
            theirs = partial(SVC(C=C, gamma=gamma).fit, X, y)
            print_row(name, size, gamma, C, *race(ours, theirs)[0])
        peer = OneClassSVM(nu=0.1, gamma=gamma)
        cells = race(partial(svmlib.one_class, X, 0.1, kernel), partial(peer.fit, X))[0]
        print_row(f"{name}, one class", size, gamma, 0.1, *cells)


def sparse() -> None:
    compare = partial(compare_models, SVMClassifier, partial(LinearSVC, loss="hinge"))
    X = workloads.TEXT[0].load()[0]
    title = f"sparse, {(X.data.nbytes + X.indices.nbytes + X.indptr.nbytes) / 1e6:.0f} MB"
    table(title, workloads.TEXT, compare, "LinearSVC", "accuracies")


def regression() -> None:
    for kernel, loads in (
        ("linear", workloads.LINEAR_REGRESSION),
        ("rbf", workloads.KERNEL_REGRESSION),
    ):
        models = partial(SVMRegressor, kernel=kernel), partial(SVR, kernel=kernel)
        table(f"regression, {kernel}", loads, partial(compare_models, *models), "SVR", "R²")


def limits() -> None:
    blobs, gaussian = svmlib.datasets.blobs, svmlib.kernels.Gaussian(0.1)
    print_head("at the limit", "size", "svmlib")
    for name, call, shapes in [
        ("whole path", svmlib.c_path, [(30_000, 2), (16_000, 55), (2000, 440)]),
        ("Gaussian, C = 100", partial(svmlib.soft_margin, C=100, kernel=gaussian), [(15_000, 10)]),
        ("linear fit", svmlib.soft_margin, [(10_000, 10_000), (110_000, 3000), (10**6, 1000)]),
        ("linear fit", svmlib.soft_margin, [(2 * 10**7, 50), (1000, 10**6), (50, 2 * 10**7)]),
        ("linear svr", svmlib.svr, [(10**7, 50)]),
        ("linear one_class", lambda X, _: svmlib.one_class(X), [(10**7, 50)]),
    ]:
        for n, d in shapes:
            job = partial(lambda call, data: repr(call(*data)), call, blobs(n, d, seed=23))
            print_row(name, f"{n:,}×{d:,}", cost(finished(job)))


classifiers = partial(compare_models, partial(SVMClassifier, kernel="rbf"), SVC)
PARTS: dict[str, Callable[[], None]] = {
    "linear": partial(table, "linear fit", workloads.LINEAR, compare_linear, *PEERS),
    "kernel": partial(table, "Gaussian kernel", workloads.KERNEL, compare_kernel, "SVC", "gap"),
    "narrow": narrow,
    "classes": partial(
        table, "Gaussian kernel", workloads.CLASSES, classifiers, "SVC", "accuracies"
    ),
    "search": partial(
        table, "GridSearchCV", workloads.SEARCH, compare_search, "SVC", "best scores"
    ),
    "frames": frames,
    "sparse": sparse,
    "regression": regression,
    "path": partial(
        table, "whole path", workloads.PATH, compare_path, "100 SVC fits", "breakpoints"
    ),
    "limits": limits,
}

if __name__ == "__main__":
    chosen = sys.argv[1:] or [name for name in PARTS if name != "limits"]
    if not set(chosen) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    with threadpool_limits(1):
        for name in chosen:
            PARTS[name]()
