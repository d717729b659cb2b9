"""Which calls the backend declines. A reason in place of True is logged by NetworkX."""

import functools
import inspect
from collections.abc import Sized
from typing import Any

from bfs._networkx import functions
from bfs._networkx.converted import is_view

# Converting takes as long as one or two of NetworkX's searches, and a call here as long as
# NetworkX takes for some hundred nodes.
_FEWEST_SEARCHES = 4
_FEWEST_VISITS = 1000

_ONE_SEARCH = ("source", "target", "u")
_SEARCHES = ("v", "nbunch", "sources")


@functools.cache
def parameters(name: str) -> list[str]:
    return list(inspect.signature(getattr(functions, name)).parameters)


def _given(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    named = dict(zip(parameters(name), args, strict=False)) | kwargs
    return {key: value for key, value in named.items() if value is not None}


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    given = _given(name, args, kwargs)
    if len(args) > len(parameters(name)) or not set(given) <= set(parameters(name)):
        return "an argument is unknown to this backend"
    if "weight" in given or ("distance" in given and name.endswith("centrality")):
        return "the call is weighted"
    if "e" in given or "sp" in given:
        return "the distances are given, so there is nothing to search"
    if name == "single_target_shortest_path_length" and functions.NETWORKX < (3, 5):
        return "this NetworkX returns an iterator"
    return True


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    given = _given(name, args, kwargs)
    graph = given["G"]
    searches = len(graph)
    for key, nodes in given.items():
        if key in _ONE_SEARCH or (key in _SEARCHES and nodes in graph):
            searches = 1
        elif key in _SEARCHES and isinstance(nodes, Sized):
            searches = min(searches, len(nodes))
    if searches * len(graph) < _FEWEST_VISITS:
        return "the graph is small"
    cache = getattr(graph, "__networkx_cache__", None) or {}
    is_converted = cache.get("backends", {}).get("bfs") and not is_view(graph)
    if (searches < _FEWEST_SEARCHES or given.get("cutoff", 2) <= 1) and not is_converted:
        return "converting the graph costs more than it saves"
    return True
