"""Results. They own their arrays, and need neither the graph nor its searcher."""

import dataclasses
import functools
import importlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bfs import _core
from bfs._arrays import Array, Arrays, arrays_of, on_host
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

    @functools.cached_property
    def nearest_source(self) -> Array:
        """The position of the source at which each node's path starts, or -1."""
        return arrays_of(self._visits).from_host(_core.nearest_sources(on_host(self._visits)))

    def path(self, target: Any) -> list[Any]:
        """The ids from a source to `target`; empty if it was not reached."""
        path = []
        position = self._ids.position(target, "target")
        parent = self.parent
        for _ in range(int(self.depth[position]) + 1):
            path.append(position)
            position = int(parent[position])
        return list(self._ids.at(np.array(path[::-1], np.int64)).tolist())

    def to_pandas(self, *, nearest_source: bool = False) -> "DataFrame":
        """The depth and the parent's id of each node that was reached, indexed by its id.

        `nearest_source` adds the column `source`.
        """
        visits = on_host(self._visits)
        nodes = np.flatnonzero(visits[:, 1] >= 0)
        columns = {"depth": visits[nodes, 1], "parent": self._ids.at(visits[nodes, 0])}
        if nearest_source:
            columns["source"] = self._ids.at(on_host(self.nearest_source)[nodes])
        return _pandas().DataFrame(columns, _index(self._ids.at(nodes), "node"))

    def __repr__(self) -> str:
        return f"<bfs.Search: depth {self.depth!r}>"


class Distances:
    """A matrix with a row for each source. NumPy and DLPack take it as an array."""

    _targets: NDArray[Any] | None = None

    def __init__(
        self, ids: Ids, sources: NDArray[Any], matrix: Array, targets: NDArray[Any] | None = None
    ) -> None:
        self._ids = ids
        self._targets = targets
        self._sources = sources
        self.depth = matrix
        """-1 where a node was not reached."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._sources), self.depth.shape[1]

    def to_pandas(self) -> "DataFrame":
        """With the sources' ids as its index, and the targets' as its columns."""
        sources = _index(self._ids.at(self._sources), "source")
        targets = self._ids.array if self._targets is None else self._ids.at(self._targets)
        return _pandas().DataFrame(on_host(self.depth), sources, _index(targets, "node"))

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


@dataclasses.dataclass(frozen=True, eq=False)
class Neighborhood:
    """What one source reached."""

    source: int
    """A position."""
    node: NDArray[Any]
    """Positions, ascending."""
    depth: NDArray[Any]
    edge_index: NDArray[Any] | None
    """With `edges=True`, a column for each arc between these nodes, as places in `node`."""


class Neighborhoods:
    """Source i reached node[offsets[i] : offsets[i + 1]], ascending. These are NumPy arrays."""

    _arcs: list[NDArray[Any]] | None = None

    def __init__(
        self,
        ids: Ids,
        sources: NDArray[Any],
        offsets: NDArray[Any],
        found: NDArray[Any],
        arcs: list[NDArray[Any]] | None = None,
    ) -> None:
        self._ids = ids
        self._sources = sources
        self._arcs = arcs
        self.offsets = offsets
        self.node = found[0::2]
        """Positions."""
        self.depth = found[1::2]

    def to_pandas(self) -> "DataFrame":
        """A row for each source and each node that it reached, in their ids."""
        sources = np.repeat(self._ids.at(self._sources), np.diff(self.offsets))
        columns = {"source": sources, "node": self._ids.at(self.node), "depth": self.depth}
        return _pandas().DataFrame(columns)

    def __len__(self) -> int:
        return len(self._sources)

    def __getitem__(self, key: Any) -> Any:
        i = range(len(self))[key]
        if isinstance(i, range):
            return [self[each] for each in i]
        own = slice(self.offsets[i], self.offsets[i + 1])
        edge_index = None if self._arcs is None else self._arcs[i].reshape(-1, 2).T
        return Neighborhood(int(self._sources[i]), self.node[own], self.depth[own], edge_index)

    def __iter__(self) -> Iterator[Neighborhood]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return f"<bfs.Neighborhoods: {len(self.node)} nodes from {len(self._sources)} sources>"


class Centrality:
    """Arrays with an entry for each source."""

    _COLUMNS = ("reached", "eccentricity", "depth_sum", "closeness", "harmonic")

    def __init__(
        self, ids: Ids, sources: NDArray[Any], found: dict[str, Any], arrays: Arrays
    ) -> None:
        self._ids = ids
        self._sources = sources
        self.reached: Array = arrays.from_host(found["reached"])
        """The source included."""
        self.eccentricity: Array = arrays.from_host(found["eccentricity"])
        """The greatest finite distance."""
        self.depth_sum: Array = arrays.from_host(found["depth_sum"])
        self.closeness: Array = arrays.from_host(found["closeness"])
        """Wasserman and Faust's."""
        self.harmonic: Array = arrays.from_host(found["harmonic"])
        """The sum of 1 / depth."""
        self.histogram: Array = arrays.from_host(found["histogram"])
        """Entry d is how many nodes all the searches found at depth d."""
        self.effective_diameter: float = found["effective_diameter"]
        """Nine tenths of the pairs that have a path lie within this distance, interpolated."""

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


class Edges:
    """Edge i goes from source[i] to target[i]. These are positions, in ascending order."""

    def __init__(self, ids: Ids, source: Array, target: Array) -> None:
        self._ids = ids
        self.source = source
        self.target = target

    def to_pandas(self) -> "DataFrame":
        """The columns source and target, in ids."""
        ends = {"source": self.source, "target": self.target}
        return _pandas().DataFrame({end: self._ids.at(on_host(ends[end])) for end in ends})

    def __len__(self) -> int:
        return len(self.source)

    def __repr__(self) -> str:
        return f"<bfs.Edges: {len(self)} edges>"


class Diameter(NamedTuple):
    """The ends are None only in a graph with no nodes."""

    length: int
    source: Any
    target: Any
