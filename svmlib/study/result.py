"""What a study returns, and how it is reported."""

from dataclasses import dataclass, field
from functools import cached_property
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.pipeline import Pipeline

from svmlib import plots
from svmlib.study.search import Search


@dataclass(repr=False)
class Study:
    """A tuned and tested classifier.

    Attributes
    ----------
    model : Pipeline
        The chosen model, fitted to `train`. It takes raw rows.
    train, test : DataFrame
        The rows of the table that were used for each.
    confusion : DataFrame
        The test rows, counted by true class (rows) and predicted class (columns).
    interval : (float, float)
        A 95% confidence interval for `balanced_accuracy`.
    """

    model: Pipeline
    train: pd.DataFrame
    test: pd.DataFrame
    confusion: pd.DataFrame
    interval: tuple[float, float]
    chosen: Search
    searches: list[Search]
    notes: list[str] = field(default_factory=list)

    @property
    def balanced_accuracy(self) -> float:
        """The mean of the classes' recalls on the test set."""
        return float(np.mean(np.diag(self.confusion) / self.confusion.sum(axis=1)))

    @property
    def best_score_(self) -> float:
        """The chosen model's cross-validated balanced accuracy."""
        return self.chosen.best_score

    @property
    def beats_baseline(self) -> bool:
        """Whether the whole interval lies above the score of always predicting one class."""
        return self.interval[0] > 1 / len(self.confusion)

    def predict(self, rows: pd.DataFrame) -> Any:
        """The class of each row. Columns that the model does not use are ignored."""
        return self.model.predict(rows)

    @cached_property
    def figure(self) -> Figure:
        """The Gaussian SVM's heat map, and the confusion matrix."""
        fig, (first, second) = plots.figure(columns=2)
        gaussian = self.searches[-1]
        Cs, gammas = gaussian.grid.values()
        plots.heat_map(100 * (1 - gaussian.scores), Cs, gammas, first, gaussian.best_index)
        first.set(xlabel="γ", ylabel="C", title="Gaussian SVM: balanced CV error, %")
        names = [fill(str(label), 14, max_lines=2, placeholder="…") for label in self.confusion]
        plots.heat_map(self.confusion, names, names, second)
        second.invert_yaxis()
        if len(names) * max(map(len, names)) > 36:
            second.tick_params("x", rotation=90)
        second.set(xlabel="predicted", ylabel="true", title=f"Test set: {self.chosen.name}")
        return fig

    def advice(self) -> list[str]:
        if not self.beats_baseline:
            return [
                "Nothing clearly beats the baseline, which always predicts one class and scores "
                f"{1 / len(self.confusion):.2f}. Either these columns say little about the label, "
                "or there are too few rows to show it. Look for better columns or more rows."
            ]
        wider = self.chosen.wider_grid()
        if not wider or self.best_score_ == 1:
            return []
        lists = [f"{name}s=[{','.join(f'{v:g}' for v in wider[name])}]" for name in wider]
        return [
            "The best setting is on the edge of the grid, so a better one may lie beyond it. "
            f"Call study again with {', '.join(lists)}. Keep the new result only if its "
            "cross-validated score is higher, whatever its test score is."
        ]

    def __repr__(self) -> str:
        low, high = self.interval
        lines = [
            f"chosen: {self.chosen.name}",
            f"balanced accuracy on the test set: {self.balanced_accuracy:.2f} "
            f"(95% interval {low:.2f} to {high:.2f})",
        ]
        return "\n".join(lines + [fill(note, 80) for note in self.advice() + self.notes])
