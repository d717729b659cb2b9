"""The caller's own ids for the nodes 0, 1, 2, ..., which are their positions in results."""

import abc
import functools
import numbers
import operator
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs._arrays import on_host
from bfs._columns import id_column
from bfs._core import InputError

_NO_MASKS = "expected ids, not booleans; graph.ids[mask] gives the ids that a mask chooses"


class Ids(abc.ABC):
    @abc.abstractmethod
    def __len__(self) -> int: ...

    @abc.abstractmethod
    def at(self, positions: NDArray[Any]) -> NDArray[Any]: ...

    @abc.abstractmethod
    def find(self, node: Any) -> int | None: ...

    def _find_all(self, column: NDArray[Any]) -> NDArray[Any]:
        """-1 for an id that is not in the graph."""
        found = map(self.find, column.tolist())
        return np.fromiter((-1 if place is None else place for place in found), np.int64)

    @functools.cached_property
    def array(self) -> NDArray[Any]:
        ids = self.at(np.arange(len(self)))
        ids.flags.writeable = False
        return ids

    def position(self, node: Any, what: str) -> int:
        position = self.find(node)
        if _is_bool(node) and (position is None or not _is_bool(self.at(np.array([position]))[0])):
            raise TypeError(f"{what}: {_NO_MASKS}")
        if position is None:
            if not self.is_one(node):
                raise InputError(f"{what} must be one id, not several")
            example = f"; its ids are like {self.at(np.array([0])).tolist()[0]!r}" if self else ""
            raise InputError(f"{what} {node!r} is not in the graph{example}")
        return position

    def positions(self, nodes: Any, what: str) -> NDArray[np.uint32]:
        column = self._column(on_host(nodes), what)
        if column.dtype == object and {bool, np.bool_} & set(map(type, column)):
            return np.array([self.position(node, what) for node in column], np.uint32)
        positions = self._find_all(column)
        if (positions < 0).any():
            self.position(column[positions < 0].tolist()[0], what)
        return positions.astype(np.uint32)

    def of_any(self, nodes: Any, what: str) -> NDArray[np.uint32]:
        """The positions of one id or of several."""
        nodes = on_host(nodes)
        if self.is_one(nodes):
            return np.array([self.position(nodes, what)], np.uint32)
        return self.positions(nodes, what)

    def subset(self, positions: NDArray[Any]) -> "Ids":
        """The positions must ascend."""
        return SortedIds(self.at(positions)) if len(positions) > 0 else RangeIds(0)

    def _column(self, nodes: Any, what: str) -> NDArray[Any]:
        if str(getattr(nodes, "dtype", "")).endswith(("bool", "boolean")):
            raise TypeError(f"{what}: {_NO_MASKS}")
        return np.asarray(id_column(nodes, f"{what}s"))

    def is_one(self, nodes: Any) -> bool:
        """Whether this is one id. Any hashable in the graph is one, even a tuple or a range."""
        if isinstance(nodes, int | str | bytes) or not isinstance(nodes, Iterable):
            return getattr(nodes, "ndim", 0) == 0
        return bool(nodes.ndim == 0) if hasattr(nodes, "ndim") else self.find(nodes) is not None


def _plain(node: Any) -> Any:
    """An element of a GPU array is an array itself."""
    return node.item() if hasattr(node, "__dlpack__") and getattr(node, "ndim", 1) == 0 else node


def _is_bool(node: Any) -> bool:
    return isinstance(_plain(node), bool | np.bool_)


def _integer(node: Any) -> int | None:
    node = _plain(node)
    try:
        return operator.index(node)
    except TypeError:
        is_whole = isinstance(node, numbers.Real) and abs(float(node)) < 2**53 and node % 1 == 0
        return int(float(node)) if is_whole else None


class RangeIds(Ids):
    def __init__(self, count: int, first: int = 0) -> None:
        self._count = count
        self._first = first

    def __len__(self) -> int:
        return self._count

    def at(self, positions: NDArray[Any]) -> NDArray[Any]:
        return positions.astype(np.int64) + self._first

    def find(self, node: Any) -> int | None:
        value = _integer(node)
        if value is None or not 0 <= value - self._first < self._count:
            return None
        return value - self._first

    def _find_all(self, column: NDArray[Any]) -> NDArray[Any]:
        if column.dtype.kind != "i":
            return super()._find_all(column)
        wide = column.astype(np.int64)
        is_inside = (wide >= self._first) & (wide <= self._first + self._count - 1)
        return np.where(is_inside, wide - self._first, -1)


class SortedIds(Ids):
    """At least one integer, ascending."""

    def __init__(self, values: NDArray[Any]) -> None:
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    def at(self, positions: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(self._values[positions])

    def find(self, node: Any) -> int | None:
        value, values = _integer(node), self._values
        if value is None or not int(values[0]) <= value <= int(values[-1]):
            return None
        position = int(values.searchsorted(np.array(value, values.dtype)))
        return position if int(values[position]) == value else None

    def _find_all(self, column: NDArray[Any]) -> NDArray[Any]:
        if column.dtype.kind != "i" or self._values.dtype.kind != "i":
            return super()._find_all(column)
        positions = np.minimum(self._values.searchsorted(column), len(self) - 1)
        return np.where(self._values[positions] == column, positions, -1)


class NamedIds(Ids):
    """Any distinct hashable objects."""

    def __init__(self, names: Iterable[Hashable]) -> None:
        self._names = np.fromiter(names, dtype=object)

    def __len__(self) -> int:
        return len(self._names)

    @functools.cached_property
    def index(self) -> dict[Hashable, int]:
        return dict(zip(self._names.tolist(), range(len(self)), strict=True))

    def at(self, positions: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(self._names[positions])

    def find(self, node: Any) -> int | None:
        try:
            return self.index.get(_plain(node))
        except TypeError:
            return None

    def subset(self, positions: NDArray[Any]) -> Ids:
        return NamedIds(self.at(positions))

    def _column(self, nodes: Any, what: str) -> NDArray[Any]:
        return np.fromiter(np.asarray(nodes) if hasattr(nodes, "__array__") else nodes, object)
