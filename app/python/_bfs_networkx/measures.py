"""NetworkX's functions that sum up many searches, with its arguments, types and exceptions."""

import math
from typing import TYPE_CHECKING, Any

import networkx as nx

from _bfs_networkx.components import is_strongly_connected
from _bfs_networkx.kept import converted, searches_of, size_of
from _bfs_networkx.searches import WEIGHTED_METHODS, require_method, require_node

if TYPE_CHECKING:
    from bfs import Graph

NETWORKX = tuple(int(part) for part in nx.__version__.split(".")[:2] if part.isdigit())

SEARCHES_THAT_REPAY = 8
"""Converting a graph takes about a quarter of the time that NetworkX needs for so many."""

_ENTRIES_AT_ONCE = 1 << 22


def _is_connected(G: Any) -> bool:
    """Strongly. That is known sooner than the whole graph could be converted."""
    if G.is_directed() or _is_null(G):
        return is_strongly_connected(G)
    return searches_of(G).totals(next(iter(G)), False, math.inf)[0] == len(G)


def _depth_total(G: Any) -> int:
    return sum(converted(G).outward.centrality().depth_sum.tolist())


def average_shortest_path_length(G: Any, weight: None = None, method: Any = None) -> float:
    others = ("unweighted", "floyd-warshall", "floyd-warshall-numpy")
    require_method("unweighted" if method is None else method, WEIGHTED_METHODS + others)
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("the null graph has no paths, so they have no average")
    if len(G) == 1:
        return 0
    if not _is_connected(G):
        raise nx.NetworkXError(f"Graph is not {'strongly ' * G.is_directed()}connected.")
    return _depth_total(G) / (len(G) * (len(G) - 1))


def wiener_index(G: Any, weight: None = None) -> float:
    if not _is_connected(G):
        return math.inf
    return _depth_total(G) if G.is_directed() else _depth_total(G) / 2


def global_efficiency(G: Any) -> float:
    if len(G) < 2:
        return 0
    return math.fsum(converted(G).outward.centrality().harmonic) / (len(G) * (len(G) - 1))


def _disconnected(G: Any) -> Exception:
    cause = "the digraph is not strongly" if G.is_directed() else "the graph is not"
    error: Exception = nx.NetworkXError(f"Found infinite path length because {cause} connected")
    return error


def _eccentricity(G: Any, node: Any) -> int:
    reached, eccentricity, _ = searches_of(G).totals(node, False, math.inf)
    if reached < len(G):
        raise _disconnected(G)
    return eccentricity


def _require_connected(G: Any) -> None:
    """Fails about as soon as NetworkX would, which begins with a search from the first node."""
    _eccentricity(G, next(iter(G)))
    if G.is_directed() and not is_strongly_connected(G):
        raise _disconnected(G)


def _eccentricities(G: Any, nodes: list[Any]) -> dict[Any, int]:
    if len(nodes) < SEARCHES_THAT_REPAY:
        return {node: _eccentricity(G, node) for node in nodes}
    whole = converted(G)
    found = whole.outward.centrality(whole.places_of(nodes))
    if (found.reached < len(G)).any():
        raise _disconnected(G)
    return dict(zip(nodes, found.eccentricity.tolist(), strict=True))


def _is_null(G: Any) -> bool:
    """A view counts its nodes to give its length."""
    return next(iter(G), None) is None


def eccentricity(G: Any, v: Any = None, sp: None = None, weight: None = None) -> Any:
    if _is_null(G):
        if NETWORKX >= (3, 7):
            raise nx.NetworkXPointlessConcept("Cannot compute eccentricity of a null graph.")
    elif v is None:
        _require_connected(G)
    elif v in G:
        return _eccentricity(G, v)
    nodes = list(G.nbunch_iter(v))
    if v is not None and len(nodes) >= SEARCHES_THAT_REPAY:
        _eccentricity(G, nodes[0])  # it may fail before the graph is converted
    return _eccentricities(G, nodes)


def _require_extremes(G: Any, usebounds: bool) -> None:
    """That there is a least and a greatest eccentricity."""
    if not _is_null(G):
        return _require_connected(G)
    if not usebounds or G.is_directed():
        eccentricity(G)
    raise ValueError("the graph has no nodes")


def diameter(G: Any, e: None = None, usebounds: bool = False, weight: None = None) -> int:
    _require_extremes(G, usebounds)
    return converted(G).outward.diameter().length


def has_edges_of_tree(G: Any) -> bool:
    return not G.is_directed() and size_of(G)[1] == 2 * (len(G) - 1)


def _longest_path(G: Any) -> list[int]:
    """In a tree its middle is the center, which NetworkX too finds in linear time."""
    graph = converted(G).outward
    return list(graph.paths([graph.diameter()[1:]])[0])


def radius(G: Any, e: None = None, usebounds: bool = False, weight: None = None) -> int:
    _require_extremes(G, usebounds)
    if has_edges_of_tree(G):
        return len(_longest_path(G)) // 2
    return min(_eccentricities(G, list(G)).values())


def _nodes_at(extreme: Any, G: Any) -> list[Any]:
    by_node = _eccentricities(G, list(G))
    wanted = extreme(by_node.values())
    return [node for node, value in by_node.items() if value == wanted]


def center(G: Any, e: None = None, usebounds: bool = False, weight: None = None) -> list[Any]:
    if _is_null(G) and not usebounds and not G.is_directed():
        raise nx.NetworkXPointlessConcept("G has no nodes.")
    _require_extremes(G, usebounds)
    if not has_edges_of_tree(G):
        return _nodes_at(min, G)
    nodes, path = list(G), _longest_path(G)
    return [nodes[place] for place in sorted(path[(len(path) - 1) // 2 : len(path) // 2 + 1])]


def periphery(G: Any, e: None = None, usebounds: bool = False, weight: None = None) -> list[Any]:
    _require_extremes(G, usebounds)
    return _nodes_at(max, G)


def closeness_centrality(
    G: Any, u: Any = None, distance: None = None, wf_improved: bool = True, sp: None = None
) -> Any:
    def closeness(reached: Any, depth_sum: Any) -> Any:
        """In NetworkX's order of operations, for the same last bit."""
        others = reached - 1.0
        value = others / (depth_sum + (depth_sum == 0))
        return value * (others / max(len(G) - 1, 1)) if wf_improved else value

    if u is not None:
        require_node(G, u)
        reached, _, depth_sum = searches_of(G).totals(u, True, math.inf)
        return closeness(reached, depth_sum)
    whole = converted(G)
    found = whole.inward.centrality()
    return dict(zip(whole.nodes, closeness(found.reached, found.depth_sum).tolist(), strict=True))


def _inverse_sums(graph: "Graph", starts: list[int], ends: list[int], by_start: bool) -> Any:
    """Of 1 / distance between the two lists, for each start or else for each end."""
    import numpy as np

    if by_start and len(ends) == len(graph):
        return graph.centrality(starts).harmonic
    is_end = np.zeros(len(graph), bool)
    is_end[ends] = True
    sums = np.zeros(len(starts) if by_start else len(graph))
    at_once = max(64, _ENTRIES_AT_ONCE // len(graph))
    first = 0
    while first < len(starts):
        found = graph.neighborhoods(starts[first : first + at_once])
        inverses = (is_end[found.node] & (found.depth > 0)) / found.depth.clip(1)
        if by_start:
            sums[first : first + at_once] = np.add.reduceat(inverses, found.offsets[:-1])
        else:
            np.add.at(sums, found.node, inverses)
        first += at_once
    return sums if by_start else sums[ends]


def harmonic_centrality(
    G: Any, nbunch: Any = None, distance: None = None, sources: Any = None
) -> dict[Any, float]:
    nodes, origins = set(G.nbunch_iter(nbunch)), set(G.nbunch_iter(sources))
    sums: dict[Any, float] = dict.fromkeys(nodes, 0)
    inward = len(nodes) < len(origins) or len(origins) == len(G)
    starts, ends = (list(nodes), origins) if inward else (list(origins), nodes)

    # Only the searches themselves can tell whether a few of them repay converting the whole graph.
    searches, reached, enough = searches_of(G), 0, 2 * SEARCHES_THAT_REPAY * len(G)
    while starts and 4 * len(starts) < len(G) and reached < enough:
        start = starts.pop()
        lengths = searches.lengths(start, inward, math.inf)
        for end, length in lengths.items():
            if length > 0 and end in ends:
                sums[start if inward else end] += 1 / length
        reached += len(lengths)
    if starts:
        whole = converted(G)
        graph = whole.inward if inward else whole.outward
        found = _inverse_sums(graph, whole.places_of(starts), whole.places_of(ends), inward)
        for node, value in zip(starts if inward else ends, found.tolist(), strict=True):
            sums[node] += value or 0
    return sums
