"""A caller's column of ids becomes an array of integers, or of names, with none missing."""

import numbers
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from bfs._arrays import HOST, Array, Arrays
from bfs._core import InputError

_EXACT_BITS = {"bfloat16": 8, "float16": 11, "float32": 24}


def is_missing(name: Hashable) -> bool:
    """None, NaN, NaT, pandas' NA or an empty string."""
    try:
        return name is None or name == "" or bool(name != name)
    except TypeError:
        return True


def refuse_any(arrays: Arrays, column: Array, is_bad: Array, what: str, cause: str) -> None:
    if is_bad.any():
        row = int(arrays.xp.where(is_bad)[0][0])
        value = column[row : row + 1].tolist()[0]
        raise InputError(f"{what}: the id in row {row} {cause}: {value!r}")


def _from_floats(arrays: Arrays, column: Array, what: str) -> Array:
    dtype = arrays.dtype_name(column)
    refuse_any(arrays, column, column != column, what, "is missing")
    is_too_large = abs(column) >= 2 ** _EXACT_BITS.get(dtype, 53)
    refuse_any(arrays, column, is_too_large, what, f"is too large to be exact as {dtype}")
    refuse_any(arrays, column, column != arrays.xp.floor(column), what, "is not a whole number")
    return arrays.cast(column, "int64")


def _from_objects(column: Array, what: str) -> Array:
    """Numbers become an array of integers, if they fit one."""
    kinds = set(map(type, column))
    if bool in kinds or not all(issubclass(kind, numbers.Real) for kind in kinds):
        return column
    if not all(issubclass(kind, numbers.Integral) for kind in kinds):
        is_float = np.array([not isinstance(value, numbers.Integral) for value in column])
        _from_floats(HOST, np.where(is_float, column, 0).astype(np.float64), what)
    integers = np.array([int(value) for value in column], dtype=object)
    if len(column) == 0 or (integers.min() >= -(2**63) and integers.max() < 2**63):
        return integers.astype(np.int64)
    is_unsigned = integers.min() >= 0 and integers.max() < 2**64
    return integers.astype(np.uint64) if is_unsigned else integers


def _host_array(values: Any, what: str) -> Array:
    if np.ma.is_masked(values):
        refuse_any(HOST, values, values.mask, what, "is missing")
    if hasattr(values, "__array__"):
        return np.asarray(values)
    if hasattr(values, "__dlpack__"):
        return np.from_dlpack(values)
    if isinstance(values, range):
        return np.arange(values.start, values.stop, values.step)
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{what}: expected an array or a list of ids, found {values!r}")
    return np.fromiter(values, dtype=object)  # NumPy would turn [1, "a"] into strings


def id_column(values: Any, what: str, arrays: Arrays = HOST) -> Array:
    """int32 or int64; on the host also uint64 for ids from 2^63, and objects for the rest."""
    column = _host_array(values, what) if arrays is HOST else arrays.adopt(values)
    if column.ndim != 1:
        raise InputError(f"{what}: expected one dimension, found the shape {tuple(column.shape)}")
    dtype = arrays.dtype_name(column)
    if dtype == "object":
        return _from_objects(column, what)
    if "float" in dtype:
        return _from_floats(arrays, column, what)
    if dtype == "uint64":
        signed = arrays.cast(column, "int64")
        if arrays is not HOST:
            refuse_any(arrays, column, signed < 0, what, "is too large for the GPU")
        return column if (signed < 0).any() else signed
    if "int" in dtype:
        return arrays.cast(column, "int64" if dtype in ("int64", "uint32") else "int32")
    if dtype.startswith(("str", "bytes", "String")):
        return column.astype(object)
    raise TypeError(f"{what}: ids must be integers or names, not {dtype}")
