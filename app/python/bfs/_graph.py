"""The graph, and the questions that it answers."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs import _building, _core
from bfs._arrays import Array, on_host
from bfs._calls import Progress
from bfs._columns import pair_columns
from bfs._engines import Engines
from bfs._options import NO_LIMIT, Place, depth_limit
from bfs._results import Centrality, Diameter, Distances, Neighborhoods, Paths, Search


class Graph:
    """An immutable graph. Weights are ignored, and loops and repeated edges are dropped.

    Methods take the caller's own ids. Arrays in results have a place for each node, in the order
    of `ids`. Threads may share a graph.

    Args:
        data: A square sparse matrix, in which each stored entry (i, j) is an arc from i to j,
            or a NetworkX graph.
        undirected: Make every arc go both ways.
        device: "cpu", "gpu", a card such as "gpu:1", or "auto" for the GPU where it pays off.
        threads: How many the CPU searches with; 0 for all.
        gpu_memory: The most bytes to take of the card. Rows that do not fit stay on the host.
    """

    def __init__(
        self,
        data: Any,
        *,
        undirected: bool = False,
        device: str = "auto",
        threads: int = 0,
        gpu_memory: float | None = None,
    ) -> None:
        place = Place.of(device, threads, gpu_memory)
        if hasattr(data, "tocoo"):
            self._adopt(_building.from_matrix(data, bool(undirected)), place)
        elif hasattr(data, "adjacency") and hasattr(data, "is_directed"):
            self._adopt(_building.from_networkx(data, bool(undirected)), place)
        else:
            raise TypeError(
                f"expected a sparse matrix or a NetworkX graph, found {type(data).__name__}; "
                "use Graph.from_edges for edges, bfs.read for a file, "
                "and scipy.sparse.csr_array for a dense matrix"
            )

    @staticmethod
    def from_edges(
        sources: Any,
        targets: Any = None,
        *,
        node_count: int | None = None,
        undirected: bool = False,
        device: str = "auto",
        threads: int = 0,
        gpu_memory: float | None = None,
    ) -> "Graph":
        """Edge i goes from sources[i] to targets[i].

        The nodes are the ids that occur, as in a file: integers ascending, or names in order of
        first appearance. With `node_count`, or with one 2 x E `edge_index` in place of the two
        columns, they are 0, 1, 2, ..., so that an id is its own position.

        Edges on a GPU are built into a graph there, and its results are arrays of their library.
        """
        place = Place.of(device, threads, gpu_memory)
        built = _building.from_edges(sources, targets, node_count, bool(undirected))
        return Graph._of(built, place)

    @staticmethod
    def _of(built: _building.Built, place: Place, origin: str = "") -> "Graph":
        graph = Graph.__new__(Graph)
        graph._adopt(built, place, origin)
        return graph

    def _adopt(self, built: _building.Built, place: Place, origin: str = "") -> None:
        if built.arrays.card is not None:
            if place.device == _core.Device.cpu or place.card not in (0, built.arrays.card):
                raise _core.InputError("edges on a GPU are searched there; move them first")
            if place.gpu_memory:
                raise _core.InputError("gpu_memory is for graphs on the host")
            place = Place(_core.Device.gpu, built.arrays.card, 0)
        self._ids = built.ids
        self._engines = Engines(built.rows, built.arrays, place)
        self._origin = origin

    @property
    def node_count(self) -> int:
        return self._engines.rows.node_count

    @property
    def arc_count(self) -> int:
        """An undirected edge is two arcs."""
        return self._engines.rows.arc_count

    @property
    def directed(self) -> bool:
        return self._engines.rows.directed

    @property
    def ids(self) -> NDArray[Any]:
        """Each node's id, in the order that results have."""
        return self._ids.array

    def positions(self, nodes: Any) -> Any:
        """The place in results of an id, or an array of those of several."""
        if self._ids.is_one(nodes):
            return self._ids.position(nodes, "node")
        return self._ids.positions(nodes, "node").astype(np.int64)

    def reversed(self) -> "Graph":
        """With every arc turned around, for distances to a node. Nothing is copied."""
        engines = self._engines
        if not self.directed:
            return self
        engines.require_usable()
        built = _building.Built(engines.rows.reversed(), self._ids, engines.arrays)
        return Graph._of(built, engines.place)

    def search(self, source: Any, *, max_depth: int | None = None, target: Any = None) -> Search:
        """One search, from an id or from several at once. It ends with the level of `target`."""
        ids = self._ids
        if ids.is_one(source):
            sources = [ids.position(source, "source")]
        else:
            sources = ids.positions(source, "source").tolist()
        end = NO_LIMIT if target is None else ids.position(target, "target")
        visits = self._engines.search(sources, depth_limit(max_depth), end)
        return Search(ids, visits)

    def distances(
        self, sources: Any = None, *, max_depth: int | None = None, progress: Progress = False
    ) -> Distances:
        """A row of depths for each source, by default for all. It takes 4 bytes an entry."""
        nodes, limit = self._sources(sources), depth_limit(max_depth)
        matrix = self._fill(
            lambda batch, *arguments: batch.distance_matrix(*arguments, limit),
            nodes,
            (self.node_count,),
            progress,
        )
        return Distances(self._ids, nodes, matrix)

    def neighborhoods(
        self, sources: Any = None, *, max_depth: int | None = None, progress: Progress = False
    ) -> Neighborhoods:
        """`distances` as lists of the nodes reached, which suits a low `max_depth`."""
        nodes, limit = self._sources(sources), depth_limit(max_depth)
        offsets, found = self._engines.batch(
            lambda batch, job: batch.within(job, nodes, limit), len(nodes), progress
        )
        return Neighborhoods(self._ids, nodes, offsets, found)

    def centrality(self, sources: Any = None, *, progress: Progress = False) -> Centrality:
        """Closeness and the like for each source, by default for all. Distances run outward."""
        nodes = self._sources(sources)
        records = self._fill(_core.Batch.centrality, nodes, (Centrality._WORDS,), progress)
        return Centrality(self._ids, nodes, records, self._engines.arrays)

    def pair_distances(self, pairs: Any, *, progress: Progress = False) -> Array:
        """The distance of each (source, target), or -1 where there is no path."""
        return self._fill(_core.Batch.pair_distances, self._ends(pairs), (), progress)

    def paths(self, pairs: Any, *, progress: Progress = False) -> Paths:
        """A shortest path for each (source, target): the one that `search` would give."""
        ends = self._ends(pairs)
        offsets, nodes = self._engines.batch(
            lambda batch, job: batch.paths(job, ends), len(ends), progress
        )
        return Paths(self._ids, ends, offsets, nodes)

    def diameter(self, *, progress: Progress = False) -> Diameter:
        """The greatest finite distance, and two nodes that lie so far apart."""
        if self.node_count == 0:
            return Diameter(0, None, None)
        found = self._engines.batch(_core.Batch.diameter, self.node_count, progress)
        return Diameter(
            found.length, *self._ids.at(np.array([found.source, found.target])).tolist()
        )

    def _sources(self, sources: Any) -> NDArray[np.uint32]:
        if sources is None:
            return np.arange(self.node_count, dtype=np.uint32)
        if self._ids.is_one(sources):
            return np.array([self._ids.position(sources, "source")], np.uint32)
        return self._ids.positions(sources, "source")

    def _ends(self, pairs: Any) -> NDArray[np.uint32]:
        sources, targets = pair_columns(on_host(pairs))
        ends = self._ids.positions(sources, "source"), self._ids.positions(targets, "target")
        return np.stack(ends, axis=1)

    def _fill(
        self,
        method: Callable[..., None],
        queries: NDArray[np.uint32],
        row: tuple[int, ...],
        progress: Progress,
    ) -> Array:
        """Has a method of the bindings write a row of 32-bit words for each query."""
        self._engines.require_usable()
        arrays = self._engines.arrays
        with arrays.scope():
            result = arrays.empty((len(queries), *row), "int32")
            lent, stream = arrays.lend(result), arrays.stream()[1]
        self._engines.batch(
            lambda batch, job: method(batch, job, queries, lent, stream), len(queries), progress
        )
        return result

    def __len__(self) -> int:
        return self.node_count

    def __contains__(self, node: Any) -> bool:
        return self._ids.find(node) is not None

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"<bfs.Graph: {kind}, {self.node_count} nodes, {self.arc_count} arcs{self._origin}>"

    def __getstate__(self) -> tuple[Any, ...]:
        rows, place = self._engines.rows, self._engines.place
        if not isinstance(rows, _core.Graph):
            raise TypeError("a graph that was built on a GPU cannot be pickled; send its edges")
        return *rows.rows(), self._ids, rows.directed, place

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        offsets, neighbors, ids, directed, place = state
        self._adopt(_building.from_rows(offsets, neighbors, ids, not directed), place)
