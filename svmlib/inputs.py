"""The caller's arrays as float64, or a ValueError that names the first fault."""

from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

Matrix = Any  # a float64 array, or a SciPy sparse matrix in CSR form, with one row a point

MOST_ENTRIES = 10**9  # of a dense table: 8 GB


def as_matrix(X: Any, keep_sparse: bool = False) -> Matrix:
    """X with finite entries. It may share memory with the input."""
    if is_sparse(X) and X.ndim == 2:
        X = X.tocsr().astype(float, casting="same_kind", copy=False)
        if not X.has_canonical_format:  # SciPy would otherwise tidy the caller's matrix in place
            X = X.copy()
            X.sum_duplicates()
        # A small or crowded table is quicker dense, and can then be centred.
        if keep_sparse and X.shape[0] * X.shape[1] > max(10**6, 3 * X.nnz):
            if bad := np.flatnonzero(~np.isfinite(X.data)).tolist():
                row = X.indptr.searchsorted(bad[0], side="right") - 1
                raise _not_finite(X.data[bad[0]], row, X.indices[bad[0]])
            return X
    if np.prod(getattr(X, "shape", 0), dtype=float) > MOST_ENTRIES:
        raise ValueError(f"X is too large: as a dense table it has over {MOST_ENTRIES:,} entries.")
    names, table = column_names(X), _as_array(unmasked(X, "X"))
    if table.shape == (0,):
        table = table.reshape(0, 1)
    if table.ndim != 2:
        raise ValueError(
            f"X must have two dimensions, one row a point, but its shape is {table.shape}. "
            "Use reshape(-1, 1) for a single feature, or reshape(1, -1) for a single point."
        )
    if table.shape[1] == 0:
        raise ValueError("X has no columns.")
    if table.dtype.kind not in "biuf":
        columns = zip(table.T, names or range(table.shape[1]), strict=True)
        table = np.column_stack([_as_numbers(values, name) for values, name in columns])
    table = table.astype(float, copy=False)
    if not np.isfinite(table).all():
        i, j = np.argwhere(~np.isfinite(table))[0].tolist()
        raise _not_finite(table[i, j], i, repr(names[j]) if names else j)
    return table


def as_vector(values: Any, name: str, length: int, dtype: type | None = float) -> np.ndarray:
    """One value for each row of X. Numbers must be finite."""
    values = unmasked(values, name)
    try:
        vector = np.asarray(values, dtype=dtype)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a flat list of numbers.") from None
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"{name} must have one dimension, but its shape is {vector.shape}.")
    if len(vector) != length:
        raise ValueError(f"{name} has length {len(vector)}, but X calls for length {length}.")
    if vector.dtype.kind == "f" and not np.isfinite(vector).all():
        row = np.isfinite(vector).argmin()
        raise ValueError(f"{name} has a missing (NaN) or infinite value in row {row}.")
    return vector


def as_cost(C: Any) -> float:
    if not isinstance(C, Real) or not float(C) > 0:
        raise ValueError(f"C must be a positive number, or inf for the hard margin, not {C!r}.")
    return float(C)


def as_weights(sample_weight: Any, length: int) -> np.ndarray:
    if length == 0:
        raise ValueError("X has no rows.")
    if sample_weight is None:
        return np.ones(length)
    weight = as_vector(sample_weight, "sample_weight", length)
    if weight.min() < 0:
        raise ValueError(f"sample_weight is negative in row {weight.argmin()}.")
    if not weight.any():
        raise ValueError("Every sample_weight is zero. A fit needs rows of positive weight.")
    return weight


def column_names(X: Any) -> tuple:
    return tuple(getattr(X, "columns", ()))


def unmasked(values: Any, name: str) -> Any:
    """numpy would drop a mask, and use whatever numbers lie under it."""
    mask = getattr(values, "mask", None)
    if isinstance(mask, np.ndarray) and mask.any():
        row = np.argwhere(mask)[0, 0]
        raise ValueError(f"{name} has a masked value in row {row}. Drop the row or fill it in.")
    return values


def is_missing(value: Any) -> bool:
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")


def is_sparse(X: Any) -> bool:
    return hasattr(X, "toarray")


def dense(X: Any) -> np.ndarray:
    return X.toarray() if is_sparse(X) else np.asarray(X)


def _as_array(X: Any) -> np.ndarray:
    # numpy would box every entry of a DataFrame whose columns differ in type.
    if hasattr(X, "select_dtypes") and all(dtype.kind not in "cMm" for dtype in X.dtypes):
        with suppress(TypeError, ValueError):  # _as_numbers then names the column at fault
            return X.to_numpy(dtype=float, na_value=np.nan)
    try:
        return dense(X)
    except ValueError:
        raise ValueError("The rows of X have different lengths.") from None


def _as_numbers(values: np.ndarray, column: Any) -> np.ndarray:
    numbers = np.empty(len(values))
    for i, value in enumerate(values.astype(str) if values.dtype.kind in "cMm" else values):
        try:
            numbers[i] = np.nan if is_missing(value) else float(value)
        except (TypeError, ValueError):
            raise ValueError(
                f"X holds text or something else that is not a real number in column {column!r}: "
                f"row {i} is {str(value)!r}. Drop the column, or encode it as numbers."
            ) from None
    return numbers


def _not_finite(value: float, row: int, column: Any) -> ValueError:
    fault = "a missing value (NaN)" if np.isnan(value) else "an infinite value"
    return ValueError(f"X has {fault} in row {row}, column {column}. Drop the row or fill it in.")
