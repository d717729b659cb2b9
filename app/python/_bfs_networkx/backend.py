"""What NetworkX calls. A reason in place of True declines a call, and is logged."""

import functools
from collections.abc import Callable
from typing import Any

from _bfs_networkx import (
    BETWEENNESS,
    COMPONENTS,
    MEASURES,
    SEARCHES,
    betweenness,
    components,
    measures,
    searches,
)
from _bfs_networkx.choice import RULES

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    name: getattr(module, name)
    for module, names in (
        (searches, SEARCHES),
        (measures, MEASURES),
        (betweenness, BETWEENNESS),
        (components, COMPONENTS),
    )
    for name in names
}
_PARAMETERS = {
    name: function.__code__.co_varnames[: function.__code__.co_argcount]
    for name, function in _FUNCTIONS.items()
}

_WEIGHTED = "the call is weighted"
_GIVEN = "the distances are given, so there is nothing to search"
_UNKNOWN = "an argument is unknown to this backend"
_REFUSALS = {"weight": _WEIGHTED, "distance": _WEIGHTED, "e": _GIVEN, "sp": _GIVEN}

# For each function and parameter, in order: why a value for it declines the call, or None.
_REASONS = {
    name: {key: None if name == "descendants_at_distance" else _REFUSALS.get(key) for key in keys}
    for name, keys in _PARAMETERS.items()
}
_HARMLESS_ARGS = {
    name: [*map(bool, reasons.values()), True].index(True) for name, reasons in _REASONS.items()
}
if measures.NETWORKX < (3, 5):  # it returned other types
    del _FUNCTIONS["single_target_shortest_path_length"], _FUNCTIONS["shortest_path"]


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    if len(args) > _HARMLESS_ARGS[name]:
        if len(args) > len(_PARAMETERS[name]):
            return _UNKNOWN
        kwargs = dict(zip(_PARAMETERS[name], args, strict=False)) | kwargs
    for key in kwargs:
        if (reason := _REASONS[name].get(key, _UNKNOWN)) and kwargs[key] is not None:
            return reason
    return True


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    try:
        if name in RULES and RULES[name](*args, **kwargs):
            return True
    except (KeyError, TypeError, AttributeError):
        return "NetworkX will judge these arguments"
    return "it would take no less time"


def convert_from_nx(graph: Any, **_what_to_keep: Any) -> Any:
    """Each function converts as much as it needs."""
    return graph


def convert_to_nx(result: Any, **_options: Any) -> Any:
    return result


def _run(name: str, G: Any, /, *args: Any, **kwargs: Any) -> Any:
    G = G.original if type(G).__module__ == "bfs._networkx.converted" else G
    # With no conversion to reuse, NetworkX gives no warning that it may be out of date.
    (getattr(G, "__networkx_cache__", None) or {}).get("backends", {}).pop("bfs", None)
    # A later NetworkX may add parameters. `can_run` has seen that the caller gave none of them.
    known = _PARAMETERS[name]
    kept = {key: value for key, value in kwargs.items() if key in known}
    return _FUNCTIONS[name](G, *args[: len(known) - 1], **kept)


globals().update({name: functools.partial(_run, name) for name in _FUNCTIONS})
