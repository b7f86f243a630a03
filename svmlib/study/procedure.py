"""Split, prepare, tune, and test once."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import make_pipeline

from svmlib.study import splits
from svmlib.study.columns import Columns, class_labels, column, listed, sort_columns
from svmlib.study.interval import balanced_accuracy_interval
from svmlib.study.result import Study
from svmlib.study.search import Search, candidates, grid_search


def study(
    table: Any,
    label: Hashable,
    groups: Any = None,
    *,
    Cs: Iterable[float] = (0.01, 0.1, 1, 10, 100, 1000),
    gammas: Iterable[float] | None = None,
    max_rows: int = 2000,
    seed: int = 0,
) -> Study:
    """Learn to predict the column `label` of a table from its other columns, and test once.

    A quarter of the rows is put aside. On the rest, five-fold cross-validation compares a baseline,
    logistic regression, a linear SVM and a Gaussian SVM by balanced accuracy, with balanced class
    weights. The best is trained again and tested. The report is printed as the work proceeds.

    Parameters
    ----------
    table : DataFrame
        Numbers and words, with missing values allowed. Rows with no label are left out.
    groups : column name, or one value for each row
        Rows of one group, such as one patient, stay on one side of every split.
    Cs : list of float
        The values of C to try.
    gammas : list of float
        The values of γ. By default, five powers of ten around 1 / (the number of columns).
    max_rows : int
        A larger training set is sampled down to this size, its largest classes first.
    seed : int
        Decides the split and the folds.
    """
    table = pd.DataFrame(table)
    if twice := table.columns[table.columns.duplicated()].tolist():
        raise ValueError(f"The columns {listed(twice)} share their names with others. Rename them.")
    labelled = column(table, label).notna().to_numpy()
    is_named = groups is not None and not pd.api.types.is_list_like(groups)
    group = _group_numbers(column(table, groups) if is_named else groups, labelled)
    table = table[labelled]
    y = class_labels(table[label]).to_numpy()
    X = table.drop(columns=[label, groups] if is_named else label)
    columns = sort_columns(X)
    if gammas is None:
        middle = round(-np.log10(len(columns.numbers + columns.words)))
        gammas = [10.0**power for power in range(middle - 2, middle + 3)]
    models = candidates(y, _grid("Cs", Cs), _grid("gammas", gammas))

    available, test = splits.train_and_test(y, group, seed)
    train = splits.sample(available, y, max_rows, seed)
    print(columns)
    if not labelled.all():
        print(f"left out: {np.sum(~labelled):,} rows with no label")
    sampled = f" (sampled from {len(available):,}; see max_rows)" * (len(train) < len(available))
    print(f"{len(train):,} training rows{sampled}, {len(test):,} test rows")

    folds = splits.folds(y[train], None if group is None else group[train], seed)
    searches = _compare(models, columns, X.iloc[train], y[train], folds)
    chosen = max(searches, key=lambda search: search.best_score)  # in a tie, the simplest
    best = clone(chosen.model).set_params(**chosen.best_setting)
    model = make_pipeline(columns.preparation(), best).fit(X.iloc[train], y[train])

    predicted, classes = model.predict(X.iloc[test]), np.unique(y)
    confusion = pd.DataFrame(confusion_matrix(y[test], predicted), classes, classes)
    result = Study(
        model,
        table.iloc[train],
        table.iloc[test],
        confusion.rename_axis(index="true", columns="predicted"),
        balanced_accuracy_interval(y[test], predicted, None if group is None else group[test]),
        chosen,
        searches,
    )
    if group is None:
        result.notes += _note_on_copies(X[columns.numbers + columns.words], train, test)
    print(result)
    result.figure.canvas.draw_idle()  # A notebook shows it when the cell ends.
    return result


def _compare(
    models: list[Any], columns: Columns, X: pd.DataFrame, y: np.ndarray, folds: list[splits.Split]
) -> list[Search]:
    prepared = []
    for train, held_out in folds:  # The preparation is the same for every model, so do it once.
        steps = columns.preparation()
        features = steps.fit_transform(X.iloc[train])
        prepared.append((features, y[train], steps.transform(X.iloc[held_out])))
    truth = np.concatenate([y[held_out] for _, held_out in folds])
    print("cross-validated balanced accuracy:", flush=True)
    searches = []
    for name, model, grid in models:
        searches.append(grid_search(name, model, grid, prepared, truth))
        print(searches[-1], flush=True)
    return searches


def _group_numbers(groups: Any, labelled: np.ndarray) -> np.ndarray | None:
    if groups is None:
        return None
    if np.shape(groups) != labelled.shape:
        raise ValueError(
            f"groups must be the name of one column, or {len(labelled):,} values, one for each row."
        )
    numbers = pd.factorize(pd.Series(groups))[0][labelled]
    if missing := np.sum(numbers < 0):
        raise ValueError(f"The group is missing in {missing} of the rows. Fill it in or drop them.")
    return numbers


def _grid(name: str, values: Any) -> list[float]:
    grid = np.unique(np.asarray(list(values) if np.iterable(values) else values, dtype=float))
    if not len(grid) or not np.all((grid > 0) & (grid < np.inf)):
        raise ValueError(f"{name} must be a list of positive numbers, not {values!r}.")
    return grid.tolist()


def _note_on_copies(X: pd.DataFrame, train: np.ndarray, test: np.ndarray) -> list[str]:
    digests = pd.util.hash_pandas_object(X, index=False).to_numpy()
    copies = np.isin(digests[test], digests[train]).sum()
    if copies < 0.05 * len(test):
        return []
    return [
        f"{copies:,} test rows equal a training row in every column used. If they are the same "
        "cases entered twice, this score is too high: use table.drop_duplicates(), or groups."
    ]
