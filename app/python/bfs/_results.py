"""Results. They own their arrays, and need neither the graph nor its searcher."""

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bfs._arrays import Array, Arrays, on_host
from bfs._ids import Ids

if TYPE_CHECKING:
    from pandas import DataFrame


def _pandas() -> Any:
    return importlib.import_module("pandas")


def _index(ids: NDArray[Any], name: str) -> Any:
    return _pandas().Index(ids, name=name, tupleize_cols=False)


class Search:
    """What one search found."""

    def __init__(self, ids: Ids, visits: Array) -> None:
        self._ids = ids
        self._visits = visits

    @property
    def depth(self) -> Array:
        """Each node's distance from the nearest source, or -1 if it was not reached."""
        return self._visits[:, 1]

    @property
    def parent(self) -> Array:
        """The position of each node's parent, or -1. A source is its own parent."""
        return self._visits[:, 0]

    def path(self, target: Any) -> list[Any]:
        """The ids from a source to `target`; empty if it was not reached."""
        path = []
        position = self._ids.position(target, "target")
        parent = self.parent
        for _ in range(int(self.depth[position]) + 1):
            path.append(position)
            position = int(parent[position])
        return list(self._ids.at(np.array(path[::-1], np.int64)).tolist())

    def to_pandas(self) -> "DataFrame":
        """The depth and the parent's id of each node that was reached, indexed by its id."""
        visits = on_host(self._visits)
        nodes = np.flatnonzero(visits[:, 1] >= 0)
        columns = {"depth": visits[nodes, 1], "parent": self._ids.at(visits[nodes, 0])}
        return _pandas().DataFrame(columns, _index(self._ids.at(nodes), "node"))

    def __repr__(self) -> str:
        return f"<bfs.Search: depth {self.depth!r}>"


class Distances:
    """A matrix with a row for each source. NumPy and DLPack take it as an array."""

    def __init__(self, ids: Ids, sources: NDArray[Any], matrix: Array) -> None:
        self._ids = ids
        self._sources = sources
        self.depth = matrix
        """-1 where a node was not reached."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._sources), len(self._ids)

    def to_pandas(self) -> "DataFrame":
        """With the sources' ids as its index, and all ids as its columns."""
        sources = _index(self._ids.at(self._sources), "source")
        return _pandas().DataFrame(on_host(self.depth), sources, _index(self._ids.array, "node"))

    def __len__(self) -> int:
        return len(self._sources)

    def __getitem__(self, key: Any) -> Array:
        return self.depth[key]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        matrix = on_host(self.depth)
        return np.array(matrix, dtype) if copy else np.asarray(matrix, dtype)

    def __dlpack__(self, **options: Any) -> Any:
        return self.depth.__dlpack__(**options)

    def __dlpack_device__(self) -> Any:
        return self.depth.__dlpack_device__()

    def __repr__(self) -> str:
        return f"<bfs.Distances: depth {self.depth!r}>"


class Neighborhoods:
    """Source i reached node[offsets[i] : offsets[i + 1]], ascending. These are NumPy arrays."""

    def __init__(
        self, ids: Ids, sources: NDArray[Any], offsets: NDArray[Any], found: NDArray[Any]
    ) -> None:
        self._ids = ids
        self._sources = sources
        self.offsets = offsets
        self.node = found[0::2]
        """Positions."""
        self.depth = found[1::2]

    def to_pandas(self) -> "DataFrame":
        """A row for each source and each node that it reached, in their ids."""
        sources = np.repeat(self._ids.at(self._sources), np.diff(self.offsets))
        columns = {"source": sources, "node": self._ids.at(self.node), "depth": self.depth}
        return _pandas().DataFrame(columns)

    def __repr__(self) -> str:
        return f"<bfs.Neighborhoods: {len(self.node)} nodes from {len(self._sources)} sources>"


class Centrality:
    """Arrays with an entry for each source."""

    _WORDS = 8  # of the C++ record
    _COLUMNS = ("reached", "eccentricity", "depth_sum", "closeness", "harmonic")

    def __init__(self, ids: Ids, sources: NDArray[Any], words: Array, arrays: Arrays) -> None:
        self._ids = ids
        self._sources = sources
        self.reached: Array = words[:, 0]
        """The source included."""
        self.eccentricity: Array = words[:, 1]
        """The greatest finite distance."""
        self.depth_sum: Array = words.view(arrays.xp.int64)[:, 1]
        self.closeness: Array = words.view(arrays.xp.float64)[:, 2]
        """Wasserman and Faust's."""
        self.harmonic: Array = words.view(arrays.xp.float64)[:, 3]
        """The sum of 1 / depth."""

    def to_pandas(self) -> "DataFrame":
        """A column for each array, indexed by the sources' ids."""
        columns = {name: on_host(getattr(self, name)) for name in self._COLUMNS}
        return _pandas().DataFrame(columns, _index(self._ids.at(self._sources), "source"))

    def __repr__(self) -> str:
        return f"<bfs.Centrality of {len(self._sources)} sources: {', '.join(self._COLUMNS)}>"


class Paths(Sequence[list[Any]]):
    """For each pair a list of ids, which is empty if there is no path."""

    def __init__(
        self, ids: Ids, ends: NDArray[Any], offsets: NDArray[Any], nodes: NDArray[Any]
    ) -> None:
        self._ids = ids
        self._ends = ends
        self._offsets = offsets
        self._nodes = nodes

    @property
    def distance(self) -> NDArray[Any]:
        """Each path's number of edges, or -1."""
        return np.diff(self._offsets) - 1

    def to_pandas(self) -> "DataFrame":
        """The columns source, target, distance and path."""
        source, target = (self._ids.at(side) for side in self._ends.T)
        return _pandas().DataFrame(
            {"source": source, "target": target, "distance": self.distance, "path": list(self)}
        )

    def __len__(self) -> int:
        return len(self._ends)

    def __getitem__(self, key: Any) -> Any:
        chosen = range(len(self))[key]
        if isinstance(chosen, range):
            return [self[i] for i in chosen]
        return self._ids.at(self._nodes[self._offsets[chosen] : self._offsets[chosen + 1]]).tolist()

    def __repr__(self) -> str:
        return f"<bfs.Paths: {self[:3]}{' and more' if len(self) > 3 else ''}>"


class Diameter(NamedTuple):
    """The ends are None only in a graph with no nodes."""

    length: int
    source: Any
    target: Any
