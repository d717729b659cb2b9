"""NetworkX's betweenness, with its sample of sources and its scaling."""

import math
from typing import Any

from _bfs_networkx.kept import converted
from _bfs_networkx.measures import NETWORKX


def _sample(G: Any, k: int | None, seed: Any) -> list[int] | None:
    """Places. By now NetworkX has made a generator of the seed, which picks by place alone."""
    return None if k is None else list(seed.sample(list(range(len(G))), k))


def betweenness_centrality(
    G: Any,
    k: int | None = None,
    normalized: bool = True,
    weight: None = None,
    endpoints: bool = False,
    seed: Any = None,
) -> dict[Any, float]:
    size = len(G)
    sources = None if k == size and NETWORKX >= (3, 5) else _sample(G, k, seed)
    whole = converted(G)
    scores = whole.outward.betweenness(sources, normalized=normalized, endpoints=endpoints)
    if sources is not None and size > (1 if endpoints else 2):
        drawn = len(sources)
        if NETWORKX < (3, 5):
            scores *= size / drawn if normalized or not G.is_directed() else 1
        elif endpoints:
            scores *= size / drawn
        else:  # a source is on none of its own paths, so its estimate has one source less
            own = scores[sources] * ((size - 1) / (drawn - 1) if drawn > 1 else math.nan)
            scores *= (size - 1) / drawn
            scores[sources] = own
    return dict(zip(whole.nodes, scores.tolist(), strict=True))


def edge_betweenness_centrality(
    G: Any, k: int | None = None, normalized: bool = True, weight: None = None, seed: Any = None
) -> dict[Any, float]:
    sources = _sample(G, k, seed)
    whole = converted(G)
    scores = whole.outward.edge_betweenness(sources, normalized=normalized)
    if sources is not None and len(G) > 1 and NETWORKX >= (3, 6):
        scores *= len(G) / len(sources)
    edges = whole.outward.edges()
    starts, stops = (
        map(whole.nodes.__getitem__, end.tolist()) for end in (edges.source, edges.target)
    )

    # NetworkX too names an undirected edge from its earlier node. A loop keeps its 0.
    by_edge = dict.fromkeys(G.edges(), 0.0)
    by_edge.update(zip(zip(starts, stops, strict=True), scores.tolist(), strict=True))
    if G.is_multigraph():
        return {(u, v, key): by_edge[u, v] / len(G._adj[u][v]) for u, v, key in G.edges}
    return by_edge
