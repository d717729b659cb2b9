"""NetworkX's functions that list what one search finds, with its results, order and exceptions."""

import math
from collections.abc import Iterator
from typing import Any

import networkx as nx

from _bfs_networkx.kept import each_node, searches_of

Lengths = dict[Any, int]
Paths = dict[Any, list[Any]]

WEIGHTED_METHODS = ("dijkstra", "bellman-ford")


def require_node(G: Any, node: Any, message: str = "Source {} is not in G") -> None:
    if node not in G:
        raise nx.NodeNotFound(message.format(node))


def require_method(method: str, known: tuple[str, ...] = WEIGHTED_METHODS) -> None:
    if method not in known:
        raise ValueError(f"method not supported: {method}")


def _limit(cutoff: Any) -> Any:
    return math.inf if cutoff is None else cutoff


def single_source_shortest_path_length(G: Any, source: Any, cutoff: Any = None) -> Lengths:
    require_node(G, source)
    return searches_of(G).lengths(source, False, _limit(cutoff))


def single_target_shortest_path_length(G: Any, target: Any, cutoff: Any = None) -> Lengths:
    require_node(G, target, "Target {} is not in G")
    return searches_of(G).lengths(target, True, _limit(cutoff))


def single_source_shortest_path(G: Any, source: Any, cutoff: Any = None) -> Paths:
    require_node(G, source, "Source {} not in G")
    return searches_of(G).paths(source, False, _limit(cutoff))


def single_target_shortest_path(G: Any, target: Any, cutoff: Any = None) -> Paths:
    require_node(G, target, "Target {} not in G")
    return searches_of(G).paths(target, True, _limit(cutoff))


def all_pairs_shortest_path_length(G: Any, cutoff: Any = None) -> Iterator[tuple[Any, Lengths]]:
    for node, searches in each_node(G):
        yield node, searches.lengths(node, False, _limit(cutoff))


def all_pairs_shortest_path(G: Any, cutoff: Any = None) -> Iterator[tuple[Any, Paths]]:
    for node, searches in each_node(G):
        yield node, searches.paths(node, False, _limit(cutoff))


def _path(G: Any, source: Any, target: Any) -> list[Any]:
    require_node(G, source)
    require_node(G, target, "Target {} is not in G")
    return searches_of(G).path(source, target)


def has_path(G: Any, source: Any, target: Any) -> bool:
    return bool(_path(G, source, target))


def bidirectional_shortest_path(G: Any, source: Any, target: Any) -> list[Any]:
    if path := _path(G, source, target):
        return path
    raise nx.NetworkXNoPath(f"No path between {source} and {target}.")


def shortest_path(
    G: Any, source: Any = None, target: Any = None, weight: None = None, method: str = "dijkstra"
) -> Any:
    require_method(method)
    if target is None:
        return (
            all_pairs_shortest_path(G) if source is None else single_source_shortest_path(G, source)
        )
    if source is None:
        return single_target_shortest_path(G, target)
    return bidirectional_shortest_path(G, source, target)


def shortest_path_length(
    G: Any, source: Any = None, target: Any = None, weight: None = None, method: str = "dijkstra"
) -> Any:
    require_method(method)
    if target is None:
        if source is None:
            return all_pairs_shortest_path_length(G)
        return single_source_shortest_path_length(G, source)
    if source is None:
        require_node(G, target)
        return single_target_shortest_path_length(G, target)
    return len(bidirectional_shortest_path(G, source, target)) - 1


def descendants(G: Any, source: Any) -> set[Any]:
    G.neighbors(source)  # raises for a node that is not there
    return searches_of(G).nodes(source, False, math.inf, 1)


def ancestors(G: Any, source: Any) -> set[Any]:
    G.neighbors(source)
    return searches_of(G).nodes(source, True, math.inf, 1)


def descendants_at_distance(G: Any, source: Any, distance: Any) -> set[Any]:
    if source not in G:
        raise nx.NetworkXError(f"The node {source} is not in the graph.")
    if distance not in range(len(G)):
        return set()
    return searches_of(G).nodes(source, False, int(distance), int(distance))


def ego_graph(
    G: Any,
    n: Any,
    radius: Any = 1,
    center: bool = True,
    undirected: bool = False,
    distance: None = None,
) -> Any:
    searched = G.to_undirected(as_view=True) if undirected and G.is_directed() else G
    ego = G.subgraph(single_source_shortest_path_length(searched, n, radius)).copy()
    if not center:
        ego.remove_node(n)
    return ego
