"""The graph, and the questions that it answers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs import _building, _core
from bfs._arrays import Array, on_host
from bfs._calls import Progress, call
from bfs._engines import Engines
from bfs._options import NO_LIMIT, Place, depth_limit
from bfs._results import Centrality, Diameter, Distances, Edges, Neighborhoods, Paths, Search
from bfs._tables import edge_columns


class Graph:
    """An immutable graph. Weights are ignored, and loops and repeated edges are dropped.

    Methods take the caller's own ids. Arrays in results have a place for each node, in the order
    of `ids`. Threads may share a graph.

    Args:
        data: A square sparse matrix, in which each stored entry (i, j) is an arc from i to j,
            or a NetworkX graph.
        undirected: Make every arc go both ways.
        device: "cpu", "gpu", a card such as "gpu:1", or "auto" to let each query choose.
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

        In place of the two columns there may be one table: a list of pairs, a DataFrame, an E x 2
        array, or a 2 x E `edge_index`. A 2 x 2 array is read as an `edge_index`.

        The nodes are the ids that occur, as in a file: integers ascending, or names in order of
        first appearance. With `node_count` or an `edge_index` they are 0, 1, 2, ..., so that an id
        is its own position.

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
        nodes = on_host(nodes)
        if self._ids.is_one(nodes):
            return self._ids.position(nodes, "node")
        return self._ids.positions(nodes, "node").astype(np.int64)

    def degrees(self) -> Array:
        """How many arcs leave each node. Those of `reversed()` are the arcs that enter it."""
        degrees = np.diff(self._engines.host_rows().offsets()).astype(np.int64)
        return self._engines.arrays.from_host(degrees)

    def edges(self) -> Edges:
        """An undirected edge comes once, from its end of lower position."""
        starts, stops = _building.arcs_of(self._engines.host_rows())
        kept = slice(None) if self.directed else starts < stops
        upload = self._engines.arrays.from_host
        return Edges(self._ids, upload(starts[kept]), upload(stops[kept]))

    def subgraph(self, nodes: Any) -> "Graph":
        """These nodes and the edges between them. They keep their ids, and this graph's order."""
        return self._subgraph(np.unique(self._ids.of_any(nodes, "node")))

    def largest_component(self) -> "Graph":
        """The subgraph of the most nodes that edges join, whichever way they point."""
        rows = self._engines.host_rows()
        return self._subgraph(
            call(lambda _job: rows.largest_component(), len(self) + self.arc_count)
        )

    def _subgraph(self, nodes: NDArray[Any]) -> "Graph":
        engines = self._engines
        built = _building.subgraph(engines.host_rows(), self._ids, engines.arrays, nodes)
        return Graph._of(built, engines.place)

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
        sources = ids.of_any(source, "source").tolist()
        end = NO_LIMIT if target is None else ids.position(target, "target")
        visits = self._engines.search(sources, depth_limit(max_depth), end)
        return Search(ids, visits)

    def distances(
        self,
        sources: Any = None,
        *,
        targets: Any = None,
        max_depth: int | None = None,
        progress: Progress = False,
    ) -> Distances:
        """A row of depths for each source, and a column for each target. Both are all by default.

        It takes 4 bytes an entry. With few targets the searches start from those.
        """
        nodes, limit = self._sources(sources), depth_limit(max_depth)
        if targets is None:
            return Distances(
                self._ids, nodes, self._engines.distance_matrix(nodes, limit, progress)
            )
        ends = self._ids.of_any(targets, "target")
        if len(ends) < len(nodes) / 2:
            turned = self.reversed()._engines.distance_columns(ends, nodes, limit, progress)
            matrix = np.ascontiguousarray(turned.T)
        else:
            matrix = self._engines.distance_columns(nodes, ends, limit, progress)
        return Distances(self._ids, nodes, self._engines.arrays.from_host(matrix), ends)

    def neighborhoods(
        self,
        sources: Any = None,
        *,
        max_depth: int | None = None,
        edges: bool = False,
        progress: Progress = False,
    ) -> Neighborhoods:
        """`distances` as lists of the nodes reached, which suits a low `max_depth`.

        With `edges`, each source's result also has the arcs between its nodes.
        """
        nodes, limit = self._sources(sources), depth_limit(max_depth)
        offsets, found = self._engines.batch(
            lambda batch, job: batch.within(job, nodes, limit), len(nodes), progress
        )
        if not edges:
            return Neighborhoods(self._ids, nodes, offsets, found)
        rows, sets = (
            self._engines.host_rows(),
            (offsets.astype(np.uint64), found[::2].astype(np.uint32)),
        )
        arcs = call(lambda _job: rows.subgraph_arcs(*sets), len(nodes) * self.arc_count)
        return Neighborhoods(self._ids, nodes, offsets, found, arcs)

    def centrality(
        self, sources: Any = None, *, max_depth: int | None = None, progress: Progress = False
    ) -> Centrality:
        """Closeness and the like for each source, by default for all. Distances run outward.

        Nodes beyond `max_depth` count as not reached.
        """
        nodes, limit = self._sources(sources), depth_limit(max_depth)
        found = self._engines.batch(
            lambda batch, job: batch.centrality(job, nodes, limit), len(nodes), progress
        )
        return Centrality(self._ids, nodes, found, self._engines.arrays)

    def betweenness(
        self,
        sources: Any = None,
        *,
        normalized: bool = False,
        endpoints: bool = False,
        progress: Progress = False,
    ) -> Array:
        """For each node, the share of each pair's shortest paths that run through it, added up.

        With `sources` only the paths from those count, and the sums are not scaled up. `normalized`
        divides by the number of pairs, and with `endpoints` a path counts for its two ends too.
        """
        return self._betweenness(sources, progress, False, bool(endpoints), bool(normalized))

    def edge_betweenness(
        self, sources: Any = None, *, normalized: bool = False, progress: Progress = False
    ) -> Array:
        """`betweenness` for each edge, in the order of `edges()`."""
        return self._betweenness(sources, progress, True, False, bool(normalized))

    def _betweenness(self, sources: Any, progress: Progress, *options: bool) -> Array:
        nodes = self._sources(sources)
        found = self._engines.batch(
            lambda batch, job: batch.betweenness(job, nodes, *options), 4 * len(nodes), progress
        )
        return self._engines.arrays.from_host(found)

    def components(self, *, strong: bool = False) -> Array:
        """Each node's component, numbered from 0 by falling size, and then by lowest position.

        Arcs count in either direction. With `strong`, two nodes must each reach the other.
        """
        found = self._engines.batch(
            lambda batch, job: batch.components(job, bool(strong)), 1, False
        )
        return self._engines.arrays.from_host(found)

    def pair_distances(self, pairs: Any, *, progress: Progress = False) -> Array:
        """The distance of each (source, target), or -1 where there is no path."""
        ends = self._ends(pairs)
        found = self._engines.batch(
            lambda batch, job: batch.pair_distances(job, ends), len(ends), progress
        )
        return self._engines.arrays.from_host(found)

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
        return self._ids.of_any(sources, "source")

    def _ends(self, pairs: Any) -> NDArray[np.uint32]:
        sources, targets, _ = edge_columns(on_host(pairs), "pairs", square_is_rows=True)
        ends = self._ids.positions(sources, "source"), self._ids.positions(targets, "target")
        return np.stack(ends, axis=1)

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
        return rows.offsets(), rows.neighbors(), self._ids, rows.directed, place

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        offsets, neighbors, ids, directed, place = state
        self._adopt(_building.from_rows(offsets, neighbors, ids, not directed), place)
