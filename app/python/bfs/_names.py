"""Numbers two columns of names in order of first appearance, as in a file."""

import numbers
import sys
from collections.abc import Hashable, Sized
from typing import Any

import numpy as np

from bfs import _core
from bfs._arrays import HOST, Array
from bfs._columns import is_missing, refuse_any
from bfs._ids import Ids, NamedIds
from bfs._options import warn

ROWS_AT_ONCE = 1 << 18  # Ctrl-C is only seen between such pieces of Python objects

TextColumn = tuple[Array, Array, Array | None]
"""Offsets into UTF-8 bytes, and for categories each row's code."""


def _arrow_text(column: Any) -> TextColumn | None:
    pa = sys.modules["pyarrow"]
    if not isinstance(column, pa.Array | pa.ChunkedArray):
        column = pa.array(column)
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if kind not in (pa.string(), pa.large_string()):
        return None
    column = column.cast(pa.large_string())
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if column.null_count > 0:
        return None
    _, offsets, text = column.buffers()
    own = np.frombuffer(offsets, np.int64, len(column) + 1, 8 * column.offset)
    return own, np.frombuffer(text or b"", np.uint8), None


def _text(column: Any) -> TextColumn | None:
    """None unless the column holds only strings, in a form that can be read more than once."""
    column = getattr(column, "array", column)  # of a pandas Series or Index
    if hasattr(column, "categories"):
        text = _text(column.categories) if column.codes.min() >= 0 else None
        return text and (text[0], text[1], column.codes.astype(np.int32))
    is_arrow = type(column).__module__.startswith("pyarrow")
    if is_arrow or getattr(getattr(column, "dtype", None), "storage", "") == "pyarrow":
        return _arrow_text(column)
    if hasattr(column, "__array__") and not np.ma.is_masked(column):
        column = np.asarray(column)
        column = column.tolist() if column.ndim == 1 and column.dtype.kind in "OUT" else None
    elif isinstance(column, tuple):
        column = list(column)
    packed = _core.pack_text(column) if type(column) is list else None
    return packed and (*packed, None)


def number_text(sources: Any, targets: Any) -> tuple[Ids, Array] | None:
    """The quick way, for two columns of strings. None for others, and for those with a fault."""
    is_flat = all(
        isinstance(one, Sized) and getattr(one, "ndim", 1) == 1 for one in (sources, targets)
    )
    if not is_flat or not 0 < len(sources) == len(targets):
        return None
    if (starts := _text(sources)) is None or (stops := _text(targets)) is None:
        return None
    edges = np.empty((len(sources), 2), np.uint32)
    names = _core.number_text(starts, stops, edges)
    return None if "" in names else (NamedIds(names), edges)


def number_names(sources: Array, targets: Array) -> tuple[Ids, Array, Array]:
    """For any hashable objects."""
    names = np.stack([sources.astype(object), targets.astype(object)], axis=1)
    numbered = np.empty(names.shape, np.uint32)
    index: dict[Hashable, int] = {}
    for first in range(0, len(names), ROWS_AT_ONCE):
        piece = names[first : first + ROWS_AT_ONCE].ravel().tolist()
        found = [index.setdefault(name, len(index)) for name in piece]
        numbered[first : first + ROWS_AT_ONCE] = np.reshape(found, (-1, 2))
    for name, number in index.items():
        if is_missing(name):
            for side, what in enumerate(("sources", "targets")):
                refuse_any(HOST, names[:, side], numbered[:, side] == number, what, "is missing")
    return NamedIds(index), numbered[:, 0], numbered[:, 1]


def _spellings(name: Any) -> list[str]:
    if isinstance(name, bytes):
        return [name.decode(errors="replace")]
    if isinstance(name, numbers.Real) and name % 1 == 0:
        return [str(name), f"{name // 1}".removesuffix(".0"), f"{name}.0"]
    return [] if isinstance(name, str) else [str(name)]


def warn_of_twins(ids: NamedIds) -> None:
    """Columns of different types often spell one node in two ways, such as 2 and "2"."""
    names = ids.array.tolist()
    kinds = set(map(type, names))
    if len(kinds) < 2 or not any(issubclass(kind, str) for kind in kinds):
        return
    for name in names:
        for twin in filter(ids.index.__contains__, _spellings(name)):
            warn(f"the ids {name!r} and {twin!r} are two nodes; give both columns one type")
            return
