"""From edges, a sparse matrix or a NetworkX graph to rows of node numbers, and their ids."""

import itertools
from typing import Any, NamedTuple

import numpy as np

from bfs import _core
from bfs._arrays import HOST, Array, Arrays, arrays_of
from bfs._calls import call
from bfs._columns import id_column, refuse_any
from bfs._core import InputError
from bfs._ids import Ids, NamedIds, RangeIds, SortedIds
from bfs._names import ROWS_AT_ONCE, number_names, number_text, warn_of_twins
from bfs._options import checked_count
from bfs._tables import edge_columns

_MAX_NODES = 2**31 - 2


class Built(NamedTuple):
    rows: _core.Graph | _core.DeviceGraph
    ids: Ids
    arrays: Arrays = HOST


def _number_integers(arrays: Arrays, sources: Array, targets: Array) -> tuple[Ids, Array, Array]:
    """Ascending, as in a file."""
    xp, count = arrays.xp, len(sources)
    if count == 0:
        return RangeIds(0), sources, targets
    low = min(int(sources.min()), int(targets.min()))
    high = max(int(sources.max()), int(targets.max()))
    if high >= 2**63:
        dtype = "uint64" if low >= 0 and high < 2**64 else "object"
        sources, targets = sources.astype(dtype), targets.astype(dtype)
    if high - low >= min(8 * count, _MAX_NODES) or low < -(2**63) or high >= 2**63:
        values, numbers = xp.unique(xp.concatenate((sources, targets)), return_inverse=True)
        return SortedIds(arrays.to_host(values)), numbers[:count], numbers[count:]

    # Ids that lie close together are marked in a table, which is much faster than sorting them.
    first = 0 if 0 <= low <= high - low else low
    if first != 0:
        sources, targets = (arrays.cast(side, "int64") - first for side in (sources, targets))
    occurs = arrays.empty((high - first + 1,), "bool")
    occurs[...] = False
    occurs[sources] = True
    occurs[targets] = True
    values = xp.where(occurs)[0]
    if len(values) == len(occurs):
        return RangeIds(len(values), first), sources, targets
    number = arrays.cast(xp.cumsum(occurs, 0) - 1, "int32")
    return SortedIds(arrays.to_host(values + first)), number[sources], number[targets]


def _check_positions(
    arrays: Arrays, sources: Array, targets: Array, node_count: int | None
) -> tuple[Ids, Array, Array]:
    most = _MAX_NODES if node_count is None else node_count
    highest = -1
    for column, what in ((sources, "sources"), (targets, "targets")):
        if not _has_integers(arrays, column):
            raise InputError(f"{what}: with node_count or an edge_index, ids are integers from 0")
        if len(column) > 0:
            highest = max(highest, int(column.max()))
            if int(column.min()) < 0 or highest >= most:
                cause = f"is out of range for {most} nodes"
                refuse_any(arrays, column, (column < 0) | (column >= most), what, cause)
    return RangeIds(highest + 1 if node_count is None else node_count), sources, targets


def _has_integers(arrays: Arrays, column: Array) -> bool:
    return arrays.dtype_name(column) != "object" or all(type(value) is int for value in column)


def _host_rows(rows: _core.Graph, undirected: bool) -> _core.Graph:
    return rows.undirected() if undirected else rows


def from_edges(sources: Any, targets: Any, node_count: int | None, undirected: bool) -> Built:
    is_edge_index = False
    if node_count is not None:
        node_count = checked_count(node_count, "node_count", _MAX_NODES)
    if targets is None:
        sources, targets, is_edge_index = edge_columns(sources, "edges", square_is_rows=False)
    are_positions = is_edge_index or node_count is not None
    arrays = arrays_of(sources)
    if arrays_of(targets).card != arrays.card:
        raise InputError("the sources and the targets are on different devices")

    def build(_job: _core.Job | None = None) -> Built:
        if arrays is HOST and not are_positions and (text := number_text(sources, targets)):
            names, edges = text
            return Built(_host_rows(_core.Graph.from_edges(len(names), edges), undirected), names)
        ends = id_column(sources, "sources", arrays), id_column(targets, "targets", arrays)
        if len(ends[0]) != len(ends[1]):
            raise InputError(f"there are {len(ends[0])} sources, but {len(ends[1])} targets")
        if are_positions:
            ids, starts, stops = _check_positions(arrays, *ends, node_count)
        elif all(_has_integers(arrays, column) for column in ends):
            ids, starts, stops = _number_integers(arrays, *ends)
        else:
            ids, starts, stops = number_names(*ends)
        return from_positions(arrays, ids, starts, stops, undirected)

    if arrays is not HOST:
        with arrays.scope():  # on the caller's thread, which has the stream
            return build()
    size = len(sources) if hasattr(sources, "__len__") else 0
    built = call(build, steps=50 * size + 5 * (node_count or 0))
    if isinstance(built.ids, NamedIds):
        warn_of_twins(built.ids)
    return built


def from_positions(
    arrays: Arrays, ids: Ids, starts: Array, stops: Array, undirected: bool
) -> Built:
    if arrays.card is None:
        edges = np.empty((len(starts), 2), np.uint32)
        edges[:, 0], edges[:, 1] = starts, stops
        return Built(_host_rows(_core.Graph.from_edges(len(ids), edges), undirected), ids)
    with arrays.scope():
        ends = arrays.lend(starts), arrays.lend(stops)
        rows = _core.DeviceGraph.from_edges(
            len(ids), *ends, undirected, arrays.card, arrays.stream()
        )
    return Built(rows, ids, arrays)


def arcs_of(rows: _core.Graph) -> tuple[Array, Array]:
    degrees = np.diff(rows.offsets()).astype(np.int64)
    return np.repeat(np.arange(len(degrees), dtype=np.int32), degrees), rows.neighbors().astype(
        np.int32
    )


def subgraph(whole: _core.Graph, ids: Ids, arrays: Arrays, nodes: Array) -> Built:
    """It lies where the whole graph was built."""
    rows = call(lambda _job: whole.subgraph(nodes), steps=whole.node_count + whole.arc_count)
    if arrays is HOST:
        return Built(rows, ids.subset(nodes))
    starts, stops = map(arrays.from_host, arcs_of(rows))
    return from_positions(arrays, ids.subset(nodes), starts, stops, not rows.directed)


def from_rows(offsets: Array, neighbors: Array, ids: Ids, undirected: bool) -> Built:
    def build(_job: _core.Job) -> Built:
        rows = _core.Graph.from_rows(offsets.astype(np.uint64), neighbors.astype(np.uint32))
        return Built(_host_rows(rows, undirected), ids)

    return call(build, steps=10 * (len(offsets) + len(neighbors)))


def from_matrix(matrix: Any, undirected: bool) -> Built:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"the matrix is not square: its shape is {matrix.shape}")
    node_count = checked_count(matrix.shape[0], "the matrix's size", _MAX_NODES)
    if matrix.format == "csr" and arrays_of(matrix.indices) is HOST:
        neighbors = matrix.indices[: matrix.nnz]
        return from_rows(matrix.indptr, neighbors, RangeIds(node_count), undirected)
    entries = matrix.tocoo()
    kept = entries.data != 0 if matrix.format == "bsr" else slice(None)  # zeros fill its blocks
    return from_edges(entries.row[kept], entries.col[kept], node_count, undirected)


def from_networkx(graph: Any, undirected: bool) -> Built:
    ids = NamedIds(graph)
    return from_adjacency(graph, ids.index, ids, undirected)


def from_adjacency(graph: Any, places: dict[Any, int], ids: Ids, undirected: bool) -> Built:
    adjacency = dict(graph.adjacency())
    rows = [adjacency[node] for node in places]
    offsets = np.cumsum([0, *map(len, rows)])
    neighbors = np.empty(offsets[-1], np.uint32)
    found = map(places.__getitem__, itertools.chain.from_iterable(rows))
    for first in range(0, len(neighbors), ROWS_AT_ONCE):
        piece = neighbors[first : first + ROWS_AT_ONCE]
        piece[:] = np.fromiter(found, np.uint32, len(piece))
    return from_rows(offsets, neighbors, ids, undirected or not graph.is_directed())
