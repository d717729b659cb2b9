"""NetworkX's functions, with its arguments, types and exceptions. All of them are unweighted."""

import math
from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from bfs._graph import Graph
from bfs._networkx.converted import Converted
from bfs._results import Centrality

__all__ = [
    "all_pairs_shortest_path_length",
    "ancestors",
    "average_shortest_path_length",
    "center",
    "closeness_centrality",
    "descendants",
    "descendants_at_distance",
    "diameter",
    "eccentricity",
    "global_efficiency",
    "harmonic_centrality",
    "has_path",
    "periphery",
    "radius",
    "shortest_path_length",
    "single_source_shortest_path_length",
    "single_target_shortest_path_length",
    "wiener_index",
]

Lengths = dict[Any, int]

NETWORKX = tuple(int(part) for part in nx.__version__.split(".")[:2] if part.isdigit())

_ENTRIES_AT_ONCE = 1 << 22
_WEIGHTED_METHODS = ("dijkstra", "bellman-ford")


def _require_node(G: Converted, node: Any, role: str = "Source") -> None:
    if node not in G.original:
        raise nx.NodeNotFound(f"{role} {node} is not in G")


def _require_method(method: str, known: tuple[str, ...]) -> None:
    if method not in known:
        raise ValueError(f"method not supported: {method}")


def _each_lengths(graph: Graph, sources: Any, cutoff: float | None) -> Iterator[Lengths]:
    """A level at a time, as NetworkX orders them."""
    has_limit = cutoff is not None and not cutoff >= len(graph)
    limit = (math.ceil(cutoff) if cutoff and cutoff > 0 else 0) if has_limit else None
    at_once = max(1, _ENTRIES_AT_ONCE // max(len(graph), 1))
    for first in range(0, len(sources), at_once):
        found = graph.neighborhoods(sources[first : first + at_once], max_depth=limit)
        for start, stop in zip(found.offsets[:-1], found.offsets[1:], strict=True):
            order = start + np.argsort(found.depth[start:stop], kind="stable")
            nodes = graph.ids[found.node[order]].tolist()
            yield dict(zip(nodes, found.depth[order].tolist(), strict=True))


def single_source_shortest_path_length(G: Converted, source: Any, cutoff: Any = None) -> Lengths:
    _require_node(G, source)
    return next(_each_lengths(G.graph(), [source], cutoff))


def single_target_shortest_path_length(G: Converted, target: Any, cutoff: Any = None) -> Lengths:
    _require_node(G, target, "Target")
    return next(_each_lengths(G.graph(inward=True), [target], cutoff))


def all_pairs_shortest_path_length(
    G: Converted, cutoff: Any = None
) -> Iterator[tuple[Any, Lengths]]:
    graph = G.graph()
    yield from zip(graph.ids, _each_lengths(graph, graph.ids, cutoff), strict=True)


def _distance(G: Converted, source: Any, target: Any) -> int:
    _require_node(G, source)
    _require_node(G, target, "Target")
    return int(G.graph().pair_distances([(source, target)])[0])


def shortest_path_length(
    G: Converted,
    source: Any = None,
    target: Any = None,
    weight: None = None,
    method: str = "dijkstra",
) -> Any:
    _require_method(method, _WEIGHTED_METHODS)
    if target is None:
        if source is None:
            return all_pairs_shortest_path_length(G)
        return single_source_shortest_path_length(G, source)
    if source is None:
        _require_node(G, target)
        return single_target_shortest_path_length(G, target)
    distance = _distance(G, source, target)
    if distance < 0:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
    return distance


def has_path(G: Converted, source: Any, target: Any) -> bool:
    return _distance(G, source, target) >= 0


def _relatives(G: Converted, source: Any, inward: bool) -> set[Any]:
    G.original.neighbors(source)  # raises for a node that is not there
    graph = G.graph(inward)
    found = graph.neighborhoods([source])
    return set(graph.ids[found.node[found.depth > 0]].tolist())


def descendants(G: Converted, source: Any) -> set[Any]:
    return _relatives(G, source, inward=False)


def ancestors(G: Converted, source: Any) -> set[Any]:
    return _relatives(G, source, inward=True)


def descendants_at_distance(G: Converted, source: Any, distance: Any) -> set[Any]:
    if source not in G.original:
        raise nx.NetworkXError(f"The node {source} is not in the graph.")
    graph = G.graph()
    if distance not in range(len(graph)):
        return set()
    found = graph.neighborhoods([source], max_depth=int(distance))
    return set(graph.ids[found.node[found.depth == distance]].tolist())


def _is_connected(graph: Graph) -> bool:
    """Strongly. Two searches tell, where all of them might take long."""
    directions = (graph, graph.reversed()) if graph.directed else (graph,)
    return all(way.centrality(graph.ids[:1]).reached[0] == len(graph) for way in directions)


def _depth_total(found: Centrality) -> int:
    return sum(map(int, found.depth_sum.tolist()))


def average_shortest_path_length(G: Converted, weight: None = None, method: Any = None) -> float:
    others = ("unweighted", "floyd-warshall", "floyd-warshall-numpy")
    _require_method("unweighted" if method is None else method, _WEIGHTED_METHODS + others)
    graph = G.graph()
    if len(graph) == 0:
        raise nx.NetworkXPointlessConcept("the null graph has no paths, so they have no average")
    if len(graph) == 1:
        return 0
    if not _is_connected(graph):
        raise nx.NetworkXError(f"Graph is not {'strongly ' * graph.directed}connected.")
    return _depth_total(graph.centrality()) / (len(graph) * (len(graph) - 1))


def wiener_index(G: Converted, weight: None = None) -> float:
    graph = G.graph()
    if len(graph) == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    if not _is_connected(graph):
        return math.inf
    total = _depth_total(graph.centrality())
    return total if graph.directed else total / 2


def global_efficiency(G: Converted) -> float:
    graph = G.graph()
    if len(graph) < 2:
        return 0
    return math.fsum(graph.centrality().harmonic) / (len(graph) * (len(graph) - 1))


def _disconnected(graph: Graph) -> Exception:
    cause = "the digraph is not strongly" if graph.directed else "the graph is not"
    error: Exception = nx.NetworkXError(f"Found infinite path length because {cause} connected")
    return error


def eccentricity(G: Converted, v: Any = None, sp: None = None, weight: None = None) -> Any:
    graph = G.graph()
    if len(graph) == 0 and NETWORKX >= (3, 7):
        raise nx.NetworkXPointlessConcept("Cannot compute eccentricity of a null graph.")
    nodes = list(G.original.nbunch_iter(v))
    if v is None and nodes and not _is_connected(graph):
        raise _disconnected(graph)
    found = graph.centrality(nodes)
    if (found.reached < len(graph)).any():
        raise _disconnected(graph)
    by_node = dict(zip(nodes, found.eccentricity.tolist(), strict=True))
    return by_node[v] if v in G.original else by_node


def _eccentricities(G: Converted, usebounds: bool) -> Any:
    if len(G.original) == 0 and usebounds and not G.is_directed():
        raise ValueError("the graph has no nodes")
    return eccentricity(G)


def diameter(G: Converted, e: None = None, usebounds: bool = False, weight: None = None) -> int:
    graph = G.graph()
    if len(graph) == 0:
        return radius(G, usebounds=usebounds)  # which raises
    if not _is_connected(graph):
        raise _disconnected(graph)
    return graph.diameter().length


def radius(G: Converted, e: None = None, usebounds: bool = False, weight: None = None) -> int:
    return int(min(_eccentricities(G, usebounds).values()))


def _nodes_at(extreme: Any, G: Converted, usebounds: bool) -> list[Any]:
    by_node = _eccentricities(G, usebounds)
    wanted = extreme(by_node.values())
    return [node for node, value in by_node.items() if value == wanted]


def center(G: Converted, e: None = None, usebounds: bool = False, weight: None = None) -> list[Any]:
    if len(G.original) == 0 and not usebounds and not G.is_directed():
        raise nx.NetworkXPointlessConcept("G has no nodes.")
    graph = G.graph()
    is_tree = (
        not graph.directed and graph.arc_count == 2 * (len(graph) - 1) and _is_connected(graph)
    )
    if not is_tree:
        return _nodes_at(min, G, usebounds)
    # NetworkX takes linear time on a tree, whose center is the middle of a longest path.
    length, source, target = graph.diameter()
    middle = graph.paths([(source, target)])[0][length // 2 : (length + 1) // 2 + 1]
    return sorted(middle, key=graph.positions)


def periphery(
    G: Converted, e: None = None, usebounds: bool = False, weight: None = None
) -> list[Any]:
    return _nodes_at(max, G, usebounds)


def closeness_centrality(
    G: Converted, u: Any = None, distance: None = None, wf_improved: bool = True, sp: None = None
) -> Any:
    if u is not None:
        _require_node(G, u)
    graph = G.graph(inward=True)
    found = graph.centrality(None if u is None else [u])
    others = found.reached - 1.0
    values = others / np.maximum(found.depth_sum, 1)
    if wf_improved:  # in NetworkX's order of operations, for the same last bit
        values *= others / max(len(graph) - 1, 1)
    if u is not None:
        return values.item()
    return dict(zip(graph.ids.tolist(), values.tolist(), strict=True))


def _inverse_distances(graph: Graph, starts: list[Any], ends: list[Any]) -> Iterator[NDArray[Any]]:
    """Blocks of rows of the matrix."""
    columns = graph.positions(ends)
    at_once = max(64, _ENTRIES_AT_ONCE // len(graph))
    for first in range(0, len(starts), at_once):
        depths = graph.distances(starts[first : first + at_once]).depth[:, columns]
        yield np.where(depths > 0, 1 / np.maximum(depths, 1), 0)


def harmonic_centrality(
    G: Converted, nbunch: Any = None, distance: None = None, sources: Any = None
) -> dict[Any, float]:
    nodes = list(set(G.original.nbunch_iter(nbunch)))
    starts = list(set(G.original.nbunch_iter(sources)))
    if not nodes or not starts:
        return dict.fromkeys(nodes, 0)
    if len(starts) == len(G.original):
        sums = G.graph(inward=True).centrality(nodes).harmonic
    elif len(starts) <= len(nodes):
        sums = sum(block.sum(axis=0) for block in _inverse_distances(G.graph(), starts, nodes))
    else:
        blocks = _inverse_distances(G.graph(inward=True), nodes, starts)
        sums = np.concatenate([block.sum(axis=1) for block in blocks])
    return {node: value or 0 for node, value in zip(nodes, sums.tolist(), strict=True)}
