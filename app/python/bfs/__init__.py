"""Breadth-first search on the GPU or the CPU, with the same answer on both.

>>> graph = bfs.Graph.from_edges(["ann", "bob"], ["bob", "cy"])
>>> graph.search("ann").path("cy")
['ann', 'bob', 'cy']
"""

from bfs._core import GpuError, GpuOutOfMemory, GpuUnavailable, InputError, __version__
from bfs._graph import Graph
from bfs._lab import Circuit, Step, read_circuit, step
from bfs._reading import ReadWarning, read
from bfs._results import (
    Centrality,
    Diameter,
    Distances,
    Edges,
    Neighborhood,
    Neighborhoods,
    Paths,
    Search,
)

__all__ = [
    "Centrality",
    "Circuit",
    "Diameter",
    "Distances",
    "Edges",
    "GpuError",
    "GpuOutOfMemory",
    "GpuUnavailable",
    "Graph",
    "InputError",
    "Neighborhood",
    "Neighborhoods",
    "Paths",
    "ReadWarning",
    "Search",
    "Step",
    "__version__",
    "read",
    "read_circuit",
    "step",
]
