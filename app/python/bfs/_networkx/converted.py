"""What NetworkX keeps in a graph's cache for this backend."""

from typing import Any

from bfs._graph import Graph


def is_view(graph: Any) -> bool:
    """A view's cache is not cleared when the graph behind it changes."""
    return hasattr(graph, "_graph")


class Converted:
    __networkx_backend__ = "bfs"

    def __init__(self, original: Any) -> None:
        self.original = original
        self._kept: dict[bool, Graph] = {}

    def graph(self, inward: bool = False) -> Graph:
        """With `inward`, searches follow the arcs backward."""
        kept = {} if is_view(self.original) else self._kept
        if False not in kept:
            kept[False] = Graph(self.original)
        if inward not in kept:
            kept[True] = kept[False].reversed()
        return kept[inward]

    def is_directed(self) -> bool:
        return bool(self.original.is_directed())

    def is_multigraph(self) -> bool:
        return bool(self.original.is_multigraph())

    def __getstate__(self) -> dict[str, Any]:
        """The cache is pickled and copied with its graph, which must not double in size."""
        return {"original": self.original, "_kept": {}}
