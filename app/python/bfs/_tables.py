"""Finds the sources and the targets in one table of edges or pairs."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from bfs._arrays import HOST, arrays_of
from bfs._core import InputError
from bfs._options import warn

# The headings that a file's columns are known by.
_SOURCE = "source|src|from|origin|start|node1|nodea|id1|vertex1"
_TARGET = "target|dst|dest|destination|to|end|node2|nodeb|id2|vertex2"

_SQUARE = (
    "{}: a 2 x 2 array could hold a pair in each row or in each column, and is read by {}; "
    "to leave no doubt, pass a list of pairs"
)


class Columns(NamedTuple):
    sources: Any
    targets: Any
    is_edge_index: bool = False


def _headed(headings: list[Any], words: str) -> list[int]:
    pattern = f"({words})(vertex)?(node)?(name)?(id)?"
    plain = [re.sub(r"[-_ :.]|\(.*", "", str(heading).lower()) for heading in headings]
    return [place for place, heading in enumerate(plain) if re.fullmatch(pattern, heading)]


def _of_frame(frame: Any, what: str) -> Columns:
    headings = list(frame.column_names if hasattr(frame, "column_names") else frame.columns)
    sources, targets = _headed(headings, _SOURCE), _headed(headings, _TARGET)
    if len(sources) == len(targets) == 1:
        places = sources + targets
    elif len(headings) == 2:
        places = [1, 0] if sources == [1] or targets == [0] else [0, 1]
    else:
        raise InputError(
            f"{what}: expected two columns, or one headed source and one target; found {headings}"
        )
    if hasattr(frame, "column_names"):  # Arrow
        return Columns(*map(frame.column, places))
    table = getattr(frame, "iloc", frame)
    return Columns(table[:, places[0]], table[:, places[1]])


def _of_array(array: Any, what: str, square_is_rows: bool) -> Columns:
    shape = tuple(array.shape)
    if len(shape) != 2 or 2 not in shape:
        raise InputError(f"{what}: expected two columns or two rows, found the shape {shape}")
    if shape == (2, 2) and array[0, 1] != array[1, 0]:
        warn(_SQUARE.format(what, "rows" if square_is_rows else "columns, as an edge_index"))
    if shape[0] != 2 or (shape[1] == 2 and square_is_rows):
        return Columns(array[:, 0], array[:, 1])
    return Columns(array[0], array[1], is_edge_index=True)


def edge_columns(table: Any, what: str, square_is_rows: bool) -> Columns:
    """Of a frame, an E x 2 or 2 x E array, or any iterable of pairs."""
    if hasattr(table, "columns") and hasattr(table, "shape"):
        return _of_frame(table, what)
    if (arrays := arrays_of(table)) is not HOST:
        with arrays.scope():
            return _of_array(arrays.adopt(table), what, square_is_rows)
    is_list_of_objects = getattr(table, "ndim", 0) == 1 and getattr(table, "dtype", None) == "O"
    if hasattr(table, "shape") and not is_list_of_objects:
        return _of_array(table, what, square_is_rows)
    if isinstance(table, str | bytes) or not isinstance(table, Iterable):
        raise InputError(f"{what}: expected a table or a list of pairs, found {table!r}")
    rows = list(table)
    for row, pair in enumerate(rows):
        if isinstance(pair, str | bytes | dict) or not hasattr(pair, "__len__") or len(pair) != 2:
            hint = "; a 2 x E table must be an array" if len(rows) == 2 else ""
            raise InputError(f"{what}: row {row} is not a source and a target: {pair!r:.80}{hint}")
    return Columns([source for source, _ in rows], [target for _, target in rows])
