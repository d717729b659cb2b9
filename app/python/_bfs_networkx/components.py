"""NetworkX's components, in its order. Each is found only when it is asked for."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from _bfs_networkx import loading
from _bfs_networkx.kept import each_node, searches_of


def connected_components(G: Any) -> Iterator[set[Any]]:
    seen: set[Any] = set()
    size = len(G)
    for node, searches in each_node(G, without=seen):
        component = searches.component(node, max(size - len(seen), 0))
        seen |= component
        yield component


def strongly_connected_components(G: Any) -> Iterator[set[Any]]:
    yield from loading.core().OrderedStrongComponents(G._adj)


def node_connected_component(G: Any, n: Any) -> set[Any]:
    return searches_of(G).component(n, len(G))


def number_connected_components(G: Any) -> int:
    return sum(1 for _ in connected_components(G))


def number_strongly_connected_components(G: Any) -> int:
    return sum(1 for _ in strongly_connected_components(G))


def _is_one(G: Any, components: Iterator[set[Any]]) -> bool:
    if (first := next(components, None)) is None:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return len(first) == len(G)


def is_connected(G: Any) -> bool:
    return _is_one(G, connected_components(G))


def is_strongly_connected(G: Any) -> bool:
    return _is_one(G, strongly_connected_components(G))


# NetworkX has refused the wrong kind of graph before it calls any of these.
weakly_connected_components = connected_components
number_weakly_connected_components = number_connected_components
is_weakly_connected = is_connected
