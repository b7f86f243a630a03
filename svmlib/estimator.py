"""svmlib's solver as scikit-learn estimators."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

import svmlib
from svmlib import kernels
from svmlib.class_weights import ClassWeight, class_weights
from svmlib.inputs import is_missing, unmasked
from svmlib.kernels import Kernel
from svmlib.progress import Progress

try:
    from scipy import sparse
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import Tags, check_array, check_consistent_length
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "svmlib.estimator needs scikit-learn 1.6 or later. "
        'Install it with: pip install "scikit-learn>=1.6"'
    ) from error

Array = NDArray[np.float64]


class _Estimator(BaseEstimator):
    """What the classifier and the regressor share: their input, and their kernels."""

    kernel: str | Kernel
    gamma: float | str
    degree: int
    coef0: float

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "intercept_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _validate(self, X: Any, **options: Any) -> Any:
        with _advising(X):
            return validate_data(
                self, unmasked(X, "X"), accept_sparse="csr", dtype=np.float64, **options
            )

    def _kernel(self, X: Any, weight: Array) -> Kernel | None:
        if callable(self.kernel):
            return self.kernel
        if self.kernel == "linear":
            return None
        if self.kernel == "poly":
            return kernels.Polynomial(self.degree, self.coef0, self._gamma(X, weight))
        if self.kernel == "rbf":
            return kernels.Gaussian(self._gamma(X, weight))
        raise ValueError(
            f'kernel is {self.kernel!r}. Use "linear", "poly", "rbf" (the Gaussian kernel) '
            "or a function k(A, B)."
        )

    def _gamma(self, X: Any, weight: Array) -> float:
        if not isinstance(self.gamma, str):
            return self.gamma
        if self.gamma != "scale":
            raise ValueError(f'gamma is {self.gamma!r}. Use a positive number or "scale".')
        share = weight / (weight.sum() * X.shape[1])
        mean = np.sum(X.T @ share)
        if sparse.issparse(X):
            variance = np.sum(X.power(2).T @ share) - mean**2
        else:
            variance = np.sum(share @ (X - mean) ** 2)
        return float(1 / (X.shape[1] * variance)) if variance > 0 else 1.0


class SVMClassifier(ClassifierMixin, _Estimator):
    """The soft-margin SVM, solved exactly, for pipelines and searches.

    Two classes make one SVM, whose positive class is ``classes_[1]``. With more, each pair of
    classes gets an SVM and a vote, as in ``SVC``. The sum of the scores settles a tie.

    Parameters
    ----------
    C : float
        The penalty on slack. ``np.inf`` asks for the hard margin.
    kernel : {"linear", "poly", "rbf"} or callable
        "rbf" is the Gaussian kernel. A callable maps two arrays of rows to their Gram matrix.
    gamma : float or "scale"
        γ of "poly" and "rbf". "scale" is 1 / (d × the variance of all the entries of X).
    degree : int
        "poly" is (γ⟨x, z⟩ + coef0) ** degree.
    coef0 : float
        The constant in "poly". ``SVC`` has 0 as its default.
    class_weight : dict, "balanced" or None
        Multiplies C for the rows of each class. A class left out of the dict
        has weight 1, and "balanced" gives each class the same total weight.
    solver : str
        As for :func:`svmlib.soft_margin`.
    multi_class : {"ovo", "ovr"}
        One-vs-one, or one-vs-rest: each class against all others, and the highest score wins.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    fits_ : list
        svmlib's own fits, with their multipliers and duality gaps: one for each pair of
        classes in the order (0, 1), (0, 2), …, (1, 2), …, on that pair's rows and with the later
        class positive. With "ovr" and over two classes, one for each class.
    coef_ : array of shape (n_fits, d)
        w of each fit. Only the linear kernel has it.
    intercept_ : array of shape (n_fits,)
        b of each fit.
    support_ : array
        The rows that are a support vector of any fit, ascending.

    Examples
    --------
    >>> model = SVMClassifier(C=10).fit([[0.0], [2.0]], ["no", "yes"])
    >>> model.predict([[0.5], [3.0]]).tolist()
    ['no', 'yes']
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        kernel: str | Kernel = "linear",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        class_weight: ClassWeight = None,
        solver: str = "interior_point",
        multi_class: str = "ovo",
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight
        self.solver = solver
        self.multi_class = multi_class

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to the rows of X. A row of weight 2 counts as two copies of it."""
        if self.multi_class not in ("ovo", "ovr"):
            raise ValueError(f'multi_class is {self.multi_class!r}. Use "ovo" or "ovr".')
        _require_labels(unmasked(y, "y"))
        rows, labels = self._validate(X, y=y)
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        if len(classes) < 2:
            raise ValueError(f"y holds one class, {classes.tolist()[0]!r}. An SVM needs two.")
        weight = _sample_weights(sample_weight, codes)
        totals = np.bincount(codes, weight)
        if unweighted := classes[totals == 0].tolist():
            raise ValueError(
                f"sample_weight is zero on every row of the classes {unweighted}. "
                "Give them some weight, or drop those rows."
            )
        kernel = self._kernel(rows, weight)
        weight = weight * class_weights(self.class_weight, classes, totals)[codes]
        fits, support, progress = [], np.zeros(len(codes), bool), Progress()
        for chosen, positive in _contests(codes, len(classes), self.multi_class):
            progress.step("classifier")
            data = rows[chosen], codes[chosen] == positive
            fits.append(svmlib.soft_margin(*data, self.C, weight[chosen], self.solver, kernel))
            support[chosen] |= fits[-1].alpha > 0
        self.fits_, self.classes_, self.support_ = fits, classes, np.flatnonzero(support)
        self.intercept_ = np.array([fit.b for fit in fits])
        self._is_one_vs_one = self.multi_class == "ovo"
        return self

    @property
    def coef_(self) -> Array:
        check_is_fitted(self)
        return np.array([fit.w for fit in self.fits_])

    def decision_function(self, X: ArrayLike) -> Array:
        """g(x), of shape (n,), for two classes. For more, a score for each class, in columns."""
        check_is_fitted(self)
        rows = self._validate(X, reset=False)
        scores = [fit.decision_function(rows) for fit in self.fits_]
        if len(scores) == 1:
            return scores[0]
        return (
            _votes(scores, len(self.classes_)) if self._is_one_vs_one else np.column_stack(scores)
        )

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label of each row. With two classes, a score of 0 gives the positive one."""
        scores = self.decision_function(X)
        return self.classes_[(scores >= 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]


class SVMRegressor(RegressorMixin, _Estimator):
    """Support vector regression, solved exactly, for pipelines and searches.

    Parameters
    ----------
    C : float
        The penalty on each unit by which a point lies outside the tube.
    epsilon : float
        The tube's half-width.
    kernel : str or callable
        As for :class:`SVMClassifier`, and so are ``gamma``, ``degree`` and ``coef0``. The default
        is linear, where ``SVR`` has "rbf".

    Attributes
    ----------
    fit_ : RegressionFit
        svmlib's own fit, with its multipliers and duality gap.
    coef_, intercept_, support_ : array
        w of shape (1, d), for the linear kernel only; b of shape (1,); and the support vectors.

    Examples
    --------
    >>> SVMRegressor(C=10, epsilon=0).fit([[0.0], [2.0]], [1.0, 5.0]).predict([[3.0]])
    array([7.])
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        epsilon: float = 0.1,
        kernel: str | Kernel = "linear",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to the rows of X. A row of weight 2 counts as two copies of it."""
        _require_labels(unmasked(y, "y"))
        rows, targets = self._validate(X, y=y, y_numeric=True)
        weight = _sample_weights(sample_weight, targets)
        kernel = self._kernel(rows, weight)
        self.fit_ = svmlib.svr(rows, targets, self.C, self.epsilon, weight, kernel)
        self.intercept_, self.support_ = np.array([self.fit_.b]), self.fit_.support
        return self

    @property
    def coef_(self) -> Array:
        check_is_fitted(self)
        return np.array([self.fit_.w])

    def predict(self, X: ArrayLike) -> Array:
        """g(x) for each row."""
        check_is_fitted(self)
        return self.fit_.predict(self._validate(X, reset=False))


def as_numbers(table: Any) -> Array:
    """The table as floats, with its missing values kept: a first step for a pipeline.

    Text or an infinite value gets a ValueError that names the column and says what to do,
    which scikit-learn's imputers and scalers do not.

    Examples
    --------
    >>> as_numbers([[1, None]]).tolist()
    [[1.0, nan]]
    """
    with _advising(table, allow_missing=True):
        return check_array(_filled(table), dtype=np.float64, ensure_all_finite="allow-nan")


def _filled(table: Any) -> Any:
    """A masked entry is a missing value."""
    return np.ma.filled(table.astype(float), np.nan) if np.ma.isMaskedArray(table) else table


def _contests(codes: NDArray[Any], count: int, multi_class: str) -> Iterator[tuple[Any, int]]:
    """The rows and the positive class of each two-class problem."""
    if count == 2:
        yield slice(None), 1
    elif multi_class == "ovr":
        yield from ((slice(None), positive) for positive in range(count))
    else:
        for negative, positive in combinations(range(count), 2):
            yield np.flatnonzero((codes == negative) | (codes == positive)), positive


def _votes(scores: list[Array], count: int) -> Array:
    """Each class's votes, plus its summed scores squeezed into (−⅓, ⅓), as in scikit-learn."""
    votes, sums = np.zeros((2, count, len(scores[0])))
    for (negative, positive), score in zip(combinations(range(count), 2), scores, strict=True):
        votes[positive] += score >= 0
        votes[negative] += score < 0
        sums[positive] += score
        sums[negative] -= score
    return (votes + sums / (3 * (abs(sums) + 1))).T


def _sample_weights(given: ArrayLike | None, y: NDArray[Any]) -> Array:
    if given is None:
        return np.ones(len(y))
    given = unmasked(given, "sample_weight")
    weight = check_array(given, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    check_consistent_length(weight, y)
    if weight.ndim != 1 or weight.min() < 0:
        raise ValueError("sample_weight must hold one number for each row, and none below 0.")
    if not weight.any():
        raise ValueError("Every sample_weight is zero. A fit needs rows of positive weight.")
    return weight


def _require_labels(y: Any) -> None:
    """scikit-learn would read a NaN in a list of words as one more class, spelt "nan"."""
    if y is None:
        return
    if (labels := np.asarray(y)).dtype.kind in "biuf":
        count = int(np.isnan(labels).sum())
    else:
        count = sum(map(is_missing, np.asarray(y, dtype=object).flat))
    if count:
        raise ValueError(
            f"y is missing (NaN) in {count} of the rows. Drop those rows from X and y."
        )


@contextmanager
def _advising(X: Any, allow_missing: bool = False) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        if advice := _advice(X, allow_missing):
            raise ValueError(advice) from error
        raise


def _advice(X: Any, allow_missing: bool = False) -> str:
    """What to do about a table or an array that was refused, naming the columns at fault."""
    words, holes, infinite = [], [], []
    if hasattr(X, "select_dtypes"):
        words = [name for name, dtype in X.dtypes.items() if dtype.kind not in "biuf"]
        holes = list(X.columns[X.isna().any()])
        infinite = list(X.columns[X.isin([np.inf, -np.inf]).any()])
    elif isinstance(X, np.ndarray) and X.ndim == 2 and X.dtype.kind == "f":
        holes = np.flatnonzero(np.isnan(X).any(axis=0)).tolist()
        infinite = np.flatnonzero(np.isinf(X).any(axis=0)).tolist()
    faults = {
        "do not hold numbers. Drop them, convert them with pandas.to_numeric, "
        "or encode them with OneHotEncoder in a pipeline.": words,
        "have missing values (NaN). Put SimpleImputer before the SVM in a pipeline, "
        "or drop those rows.": [] if allow_missing else holes,
        "have infinite values. Correct them, drop those rows, or mark them as missing: "
        "in pandas, table = table.replace([np.inf, -np.inf], np.nan).": infinite,
    }
    return " ".join(f"The columns {names} {fault}" for fault, names in faults.items() if names)
