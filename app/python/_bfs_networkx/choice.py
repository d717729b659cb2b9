"""Which calls the backend takes by priority. Each rule has its function's own parameters.

NetworkX needs longer to hand a call over than to have it declined, by more than a small
search takes. So the rules are quick, and decline all that is small. A function that
NetworkX builds from others is often declined too, since those come here in their turn.
"""

import sys
from collections.abc import Callable, Sized
from math import inf
from typing import Any

from _bfs_networkx import loading
from _bfs_networkx.kept import SEARCHES_KEY, cache_of, is_plain, searches_of, size_of
from _bfs_networkx.measures import NETWORKX, SEARCHES_THAT_REPAY, has_edges_of_tree

_CALLS_KEY = "bfs calls"

_FEWEST_NODES = 40
_FEWEST_NODES_TO_IMPORT = 600  # NetworkX searches from all of them in the time that importing takes
_FEWEST_NODES_TO_READ_ONCE = 200
_CALLS_BEFORE_TRYING = 3  # a graph that changes between its calls would repay nothing


def _searches(G: Any) -> Any:
    """None for a graph's first calls, and where nothing can be kept."""
    cache = G.__networkx_cache__
    searches = cache.get(SEARCHES_KEY)
    if searches is None:
        calls = cache[_CALLS_KEY] = cache.get(_CALLS_KEY, 0) + 1
        if calls > _CALLS_BEFORE_TRYING and cache_of(G) is not None:
            return searches_of(G)
    return searches


def _from_source(G: Any, source: Any, cutoff: Any = None) -> Any:
    searches = _searches(G)
    return searches and searches.spread_repays(source, False, inf if cutoff is None else cutoff)


def _to_target(G: Any, target: Any, cutoff: Any = None) -> Any:
    searches = _searches(G)
    return searches and searches.spread_repays(target, True, inf if cutoff is None else cutoff)


def _between(G: Any, source: Any, target: Any) -> Any:
    searches = _searches(G)
    return searches and searches.path_repays(source, target)


def _from_all(G: Any, cutoff: Any = None) -> bool:
    return len(G) >= _FEWEST_NODES


def _shortest(G: Any, source: Any = None, target: Any = None, *_: Any, **_named: Any) -> Any:
    """Towards a target NetworkX would search a reversed view, of which nothing can be kept."""
    return source is None and target is not None and _to_target(G, target)


def _repays_converting(G: Any, searches: int, least_reach: int = 0) -> bool:
    """`least_reach` is how many nodes each of the searches is known to cost NetworkX."""
    if "bfs._graph" in sys.modules:
        return searches * len(G) >= _FEWEST_NODES**2 and hasattr(sys.modules.get("bfs"), "_graph")
    work = (_FEWEST_NODES_TO_IMPORT // (2 if "numpy" in sys.modules else 1)) ** 2
    if searches * len(G) < work or loading.hiding_module() is not None:
        return False
    return searches * least_reach >= work or any(
        searches * searches_of(G).totals(node, False, inf)[0] >= work
        for node in list(G)[:: len(G) // 3 + 1]
    )


def _if_connected(G: Any, *_: Any, **_named: Any) -> bool:
    """If it is not, the first search shows that, before anything is imported or converted."""
    size = len(G)
    return _repays_converting(G, size, size)


def _by_bounds(G: Any, e: None = None, usebounds: bool = False, weight: None = None) -> bool:
    """With bounds NetworkX may need only a few searches, where this backend would run all."""
    return not (usebounds and not G.is_directed()) and _if_connected(G)


def _center(G: Any, e: None = None, usebounds: bool = False, weight: None = None) -> bool:
    """NetworkX finds a tree's center in less time than converting takes."""
    return _by_bounds(G, e, usebounds) and not has_edges_of_tree(G)


def _eccentricity(G: Any, v: Any = None, *_: Any, **_named: Any) -> Any:
    if v is None:
        return _if_connected(G)
    if v in G:
        return _from_source(G, v)
    return isinstance(v, Sized) and len(v) >= SEARCHES_THAT_REPAY and _if_connected(G)


def _closeness(G: Any, u: Any = None, *_: Any, **_named: Any) -> Any:
    if u is None:
        return _repays_converting(G, len(G))
    if G.is_directed():  # NetworkX would copy it
        return len(G) >= _FEWEST_NODES
    return _from_source(G, u)


def _harmonic(G: Any, nbunch: Any = None, distance: None = None, sources: Any = None) -> bool:
    given = [nodes for nodes in (nbunch, sources) if nodes is not None]
    if any(nodes in G or not isinstance(nodes, Sized) for nodes in given):
        return False
    searches = min(map(len, [G, *given]))
    return searches >= SEARCHES_THAT_REPAY and _repays_converting(G, searches)


def _betweenness(G: Any, k: Any = None, *_: Any, **_named: Any) -> bool:
    """However little a source reaches, NetworkX goes over all nodes for it."""
    if k is None:
        return _repays_converting(G, len(G), len(G) // 4)
    if k < SEARCHES_THAT_REPAY:
        return False
    nodes, arcs = size_of(G)
    return (k - SEARCHES_THAT_REPAY) * nodes >= arcs and _repays_converting(G, k, nodes // 4)


def _from_first(G: Any) -> Any:
    """The caller may want no more than the first component."""
    searches = _searches(G)
    return searches and len(G) > 0 and searches.component_repays(next(iter(G)))


def _all_strong(G: Any) -> bool:
    return is_plain(G) and len(G) >= _FEWEST_NODES_TO_READ_ONCE


def _some_strong(G: Any) -> bool:
    """From 3.7 on NetworkX may give the first at once, and the caller may want no more."""
    return NETWORKX < (3, 7) and _all_strong(G)


RULES: dict[str, Callable[..., Any]] = {
    "all_pairs_shortest_path": _from_all,
    "all_pairs_shortest_path_length": _from_all,
    "ancestors": lambda G, source: _to_target(G, source),
    "average_shortest_path_length": _if_connected,
    "betweenness_centrality": _betweenness,
    "bidirectional_shortest_path": _between,
    "center": _center,
    "closeness_centrality": _closeness,
    "connected_components": _from_first,
    "descendants": _from_source,
    "descendants_at_distance": lambda G, source, distance: _from_source(G, source, distance),
    "diameter": _if_connected,
    "eccentricity": _eccentricity,
    "edge_betweenness_centrality": _betweenness,
    "global_efficiency": lambda G: _repays_converting(G, len(G)),
    "harmonic_centrality": _harmonic,
    "node_connected_component": lambda G, n: _from_source(G, n),
    "number_strongly_connected_components": _all_strong,
    "periphery": _by_bounds,
    "radius": _by_bounds,
    "shortest_path": _shortest,
    "shortest_path_length": _shortest,
    "single_source_shortest_path": _from_source,
    "single_source_shortest_path_length": _from_source,
    "single_target_shortest_path": _to_target,
    "single_target_shortest_path_length": _to_target,
    "strongly_connected_components": _some_strong,
    "weakly_connected_components": _from_first,
    "wiener_index": _if_connected,
}
