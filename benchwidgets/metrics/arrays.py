"""Turn what people pass into checked one-dimensional arrays."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Bools: TypeAlias = NDArray[np.bool_]

_LARGEST_EXACT_INTEGER = 2**53


def column(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return `values` as a non-empty 1-D array with nothing missing."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal length. Pass one value a row.") from None
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        # numpy would turn a NaN among strings into the label "nan".
        array = np.asarray(values, dtype=object)
    if array.ndim == 0:
        raise TypeError(
            f"{name} must be a list, array or Series with one value a row, "
            f"not {type(values).__name__}."
        )
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        models = " Widgets take several models as {name: scores}." if name == "y_score" else ""
        raise ValueError(
            f"{name} has shape {array.shape}, but one value a row is needed. If it came from "
            f"predict_proba, pass the positive class's column, such as {name}[:, 1].{models}"
        )
    if not len(array):
        raise ValueError(f"{name} is empty. Pass at least one row.")
    missing = _missing(values, array)
    if missing is not None and missing.any():
        raise ValueError(
            f"{name} has a missing value {locate(values, missing)}. "
            "Fill it in, or drop that row from every input."
        )
    return array


def numbers(values: ArrayLike, name: str) -> Floats:
    """Return `values` as a 1-D array of finite floats, each exactly as given."""
    array = column(values, name)
    if array.dtype.kind not in "biuf":
        wrong = np.array([not isinstance(value, Real | Decimal | np.bool_) for value in array])
        if wrong.any():
            other = ", or pass predicted classes to from_labels" if "y_score" in name else ""
            raise TypeError(
                f"{name} must hold numbers, but has {plain(array[wrong][0])!r} "
                f"{locate(values, wrong)}. Convert it to numbers first{other}."
            )
    floats = array.astype(np.float64, copy=False)
    largest = max(floats.max(), -floats.min())
    if largest == np.inf:
        raise ValueError(
            f"{name} is infinite {locate(values, np.isinf(floats))}. "
            "Replace it with a finite number."
        )
    if largest >= _LARGEST_EXACT_INTEGER and array.dtype.kind in "iuO":
        rounded = np.array([isinstance(v, Integral) and int(v) != float(v) for v in array])
        if rounded.any():
            raise ValueError(
                f"{name} has an integer too large to keep exactly {locate(values, rounded)}. "
                "Subtract the smallest value from all of them, or pass their ranks."
            )
    return floats


def weights(values: ArrayLike, name: str = "sample_weight") -> Floats:
    """Return `values` as weights: none negative, and not all zero."""
    floats = numbers(values, name)
    if floats.min() < 0:
        raise ValueError(
            f"{name} is negative {locate(values, floats < 0)}. Weights must be zero or more."
        )
    if not floats.any():
        raise ValueError(f"{name} is zero in every row. Give at least one row some weight.")
    return floats


def number(value: object, name: str, low: float = -np.inf, high: float = np.inf) -> float:
    """Return `value` as one finite float from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    result = float(value)
    if not (np.isfinite(result) and low <= result <= high):
        wanted = "a finite number"
        if low > -np.inf:
            wanted = f"from {low:g} to {high:g}" if high < np.inf else f"{low:g} or more"
        raise ValueError(f"{name} must be {wanted}, not {result:g}.")
    return result


def positive_number(value: object, name: str) -> float:
    """Return `value` as a finite float above 0."""
    result = number(value, name)
    if result <= 0:
        raise ValueError(f"{name} must be above 0, not {result:g}.")
    return result


def fraction(value: object, name: str) -> float:
    """Return `value` as a float strictly between 0 and 1."""
    result = number(value, name)
    if not 0 < result < 1:
        meant = result if 1 < result < 100 else 5
        raise ValueError(
            f"{name} must lie strictly between 0 and 1, not {result:g}. "
            f"Write {meant:g}% as {meant / 100:g}."
        )
    return result


def whole_number(value: object, name: str, low: int = 0) -> int:
    """Return `value` as an int of at least `low`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < low:
        raise ValueError(f"{name} must be {low} or more, not {value}.")
    return int(value)


def check_rows_match(inputs: Mapping[str, Any]) -> None:
    """Raise unless the named inputs (None aside) describe the same rows in the same order."""
    given = {name: values for name, values in inputs.items() if values is not None}
    (first, first_length), *lengths = ((name, row_count(v)) for name, v in given.items())
    for name, length in lengths:
        if length != first_length:
            raise ValueError(
                f"{first} has {first_length} rows but {name} has {length}. "
                "Pass one value a row in each."
            )
    indexed = [(name, values.index) for name, values in given.items() if has_index(values)]
    for name, index in indexed[1:]:
        if not index.equals(indexed[0][1]):
            raise ValueError(
                f"{indexed[0][0]} and {name} have different indexes, so their rows may not "
                "correspond. Align them with .reindex(), or pass .to_numpy() to pair by position."
            )


def by_model(values: Any, name: str) -> dict[str, Any]:
    """Return one input, a dict of them or a DataFrame as {model name: input}."""
    if not (isinstance(values, Mapping) or hasattr(values, "columns")):
        own_name = getattr(values, "name", None) if has_index(values) else None
        return {own_name if isinstance(own_name, str) and own_name else "model": values}
    pairs = [(str(key), value) for key, value in values.items()]
    if not pairs:
        raise ValueError(f"{name} holds no model. Pass at least one.")
    names = [key for key, _ in pairs]
    if repeated := [key for key in names if names.count(key) > 1]:
        raise ValueError(f"{name} has two models named {repeated[0]!r}. Rename one.")
    return dict(pairs)


def row_count(values: Any) -> int:
    """Count rows, also of a sparse matrix, which has no len()."""
    return int(values.shape[0]) if hasattr(values, "shape") else len(values)


def has_index(values: object) -> bool:
    """Recognise a pandas object without importing pandas."""
    return hasattr(getattr(values, "index", None), "equals")


def locate(values: Any, wrong: Bools) -> str:
    """Say where the first wrong row is, and how many more there are."""
    rows = np.flatnonzero(wrong)
    place = f"at row {rows[0]} (counting from 0"
    if has_index(values) and (label := plain(values.index[rows[0]])) != int(rows[0]):
        place += f"; index {label!r}"
    return place + (f") and {len(rows) - 1:,} more" if len(rows) > 1 else ")")


def plain(value: Any) -> Any:
    """Unwrap a numpy scalar, so that messages show 1 rather than np.int64(1)."""
    return value.item() if isinstance(value, np.generic) else value


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Return a copy that neither the caller's later edits nor ours can change."""
    copy = array.copy()
    copy.flags.writeable = False
    return copy


def divide(numerator: Any, denominator: Any) -> Any:
    """Divide, giving NaN rather than a warning for 0/0."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.divide(numerator, denominator)


def _missing(values: Any, array: NDArray[Any]) -> Bools | None:
    if hasattr(values, "isna"):
        return np.asarray(values.isna(), dtype=bool).ravel()
    missing = None
    if array.dtype.kind == "f":
        missing = np.isnan(array)
    elif array.dtype.kind == "O":
        missing = np.array([_is_missing(value) for value in array])
    if (mask := getattr(values, "mask", None)) is not None:  # a masked array
        mask = np.broadcast_to(mask, values.shape).ravel()
        missing = mask if missing is None else missing | mask
    return missing


def _is_missing(value: object) -> bool:
    return value is None or type(value).__name__ == "NAType" or value != value
