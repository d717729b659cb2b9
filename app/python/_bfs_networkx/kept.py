"""What the backend keeps in a graph's cache, which NetworkX clears when the graph changes.

The cache is pickled and copied with its graph, so all that lies there turns into None on the way.
"""

import functools
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, Any

import networkx as nx

from _bfs_networkx import loading

if TYPE_CHECKING:
    from bfs._core import OrderedSearches

SEARCHES_KEY = "bfs searches"
_CONVERTED_KEY = "bfs graph"

_PLAIN_NEIGHBORS = (nx.Graph.neighbors, nx.DiGraph.neighbors)


def is_plain(G: Any) -> bool:
    """Not a view, whose cache outlives changes, and not a class that makes up its neighbors."""
    return not hasattr(G, "_graph") and type(G).neighbors in _PLAIN_NEIGHBORS


def cache_of(G: Any) -> dict[str, Any] | None:
    may_keep = is_plain(G) and nx.config.cache_converted_graphs
    return getattr(G, "__networkx_cache__", None) if may_keep else None


def _as_none(_self: Any) -> tuple[Any, ...]:
    return type(None), ()


@functools.cache
def _searches_class() -> Any:
    methods = {"__reduce__": _as_none}
    return type("Searches", (loading.core().OrderedSearches,), methods)


def searches_of(G: Any) -> "OrderedSearches":
    cache = getattr(G, "__networkx_cache__", None)
    searches: Any = cache.get(SEARCHES_KEY) if cache else None
    if searches is None:
        if type(G).neighbors in _PLAIN_NEIGHBORS:
            outward, inward = G._adj, G._pred if G.is_directed() else G._adj
        else:
            outward, inward = G.adj, G.pred if G.is_directed() else G.adj
        borrowed: tuple[Any, ...] = outward, inward, {}, []
        searches = _searches_class()(*borrowed)
        searches.borrowed = borrowed
        if (cache := cache_of(G)) is not None:
            cache[SEARCHES_KEY] = searches
    return searches  # type: ignore[no-any-return]


def each_node(G: Any, without: Container[Any] = ()) -> Iterator[tuple[Any, "OrderedSearches"]]:
    """The caller may change the graph between two nodes. Searches that are not kept, as those of a
    view, see that only in the sizes of rows."""
    cache, searches = getattr(G, "__networkx_cache__", None), searches_of(G)
    kept_in = cache if cache and cache.get(SEARCHES_KEY) is searches else None
    for node in G:
        if node not in without:
            if kept_in is not None and kept_in.get(SEARCHES_KEY) is not searches:
                searches = searches_of(G)
            yield node, searches


def size_of(G: Any) -> tuple[int, int]:
    """Nodes and arcs."""
    return len(G), sum(map(len, G._adj.values()))


class Converted:
    """The whole graph, for many searches at once. Its nodes are their places in `nodes`."""

    __reduce__ = _as_none
    size: tuple[int, int]

    def __init__(self, G: Any) -> None:
        if (path := loading.hiding_module()) is not None:
            raise ImportError(f"{path} hides the package bfs; give it another name")
        from bfs import Graph, _building, _ids, _options

        self.nodes = list(G)
        self.places = dict(zip(self.nodes, range(len(self.nodes)), strict=True))
        built = _building.from_adjacency(G, self.places, _ids.RangeIds(len(self.nodes)), False)
        self.outward: Graph = Graph._of(built, _options.Place.of("auto"))
        self.inward = self.outward.reversed()

    def places_of(self, nodes: Any) -> list[int]:
        return [self.places[node] for node in nodes]


def converted(G: Any) -> Converted:
    cache = cache_of(G)
    if cache is None:
        return Converted(G)
    # NetworkX clears the cache only after a call such as add_edges_from has ended well. Until then
    # the graph only grows, or only shrinks.
    size = size_of(G)
    kept: Converted | None = cache.get(_CONVERTED_KEY)
    if kept is None or kept.size != size:
        kept = cache[_CONVERTED_KEY] = Converted(G)
        kept.size = size
    return kept
