"""The lab's step: one level over a circuit of logic gates."""

import math
import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bfs import _core
from bfs._arrays import on_host
from bfs._calls import call
from bfs._options import NO_LIMIT, Place, checked_count, chosen, warn_of_fallback

_Path = str | os.PathLike[str]


class Circuit(NamedTuple):
    """The rows of the lab's input1 to input4. Each node is (visited, gate, input, output)."""

    offsets: ArrayLike
    neighbors: ArrayLike
    nodes: ArrayLike
    frontier: ArrayLike


class Step(NamedTuple):
    """Every node's output, the nodes that the step visited, and where and how fast it ran."""

    outputs: NDArray[np.int8]
    next_level: NDArray[np.int32]
    device: str
    step_ms: float


def read_circuit(input1: _Path, input2: _Path, input3: _Path, input4: _Path) -> Circuit:
    """Reads the lab's four files."""
    paths = [os.fsencode(path) for path in (input1, input2, input3, input4)]
    for path in (input1, input2, input3, input4):
        os.stat(path)  # for Python's own FileNotFoundError
    offsets, neighbors, nodes, frontier = call(lambda _job: _core.read_circuit(*paths), math.inf)
    return Circuit(offsets, neighbors, nodes.reshape(-1, 4), frontier)


def _integers(values: ArrayLike, what: str, dtype: str, low: Any, high: Any) -> NDArray[Any]:
    """A list, or rows with a column for each of the bounds."""
    array = np.asarray(on_host(values))
    if array.size == 0:
        return np.empty(0, dtype)
    if array.dtype.kind not in "biuf" or array.shape[1:] != np.shape(low) or array.ndim == 0:
        form = "rows of visited, gate, input and output" if np.shape(low) else "a list of integers"
        raise _core.InputError(f"{what}: expected {form}, found {array.dtype} {array.shape}")
    is_bad = ~((array >= low) & (array <= high) & (array % 1 == 0))
    if is_bad.any():
        row = np.argwhere(is_bad)[0][0]
        raise _core.InputError(f"{what}: row {row} is out of range: {array[row].tolist()}")
    return np.ascontiguousarray(array, dtype)


def step(
    circuit: Circuit,
    strategy: str = "fastest",
    *,
    device: str = "auto",
    blocks: int = 0,
    block_size: int = 0,
    queue_capacity: int = 0,
) -> Step:
    """Visits the frontier's unvisited neighbors. Every strategy gives the same outputs and nodes.

    Args:
        circuit: It is not changed.
        strategy: "fastest", "sequential", or on the GPU "global_queue", "block_queue" or "scan".
        device: For "fastest", as for `Graph`.
        blocks: For the two queues; 0 chooses for the card.
        block_size: Likewise.
        queue_capacity: Likewise, for "block_queue".
    """
    place = Place.of(device).here()
    how = chosen(_core.Strategy, strategy, "strategy")
    shape = _core.LaunchShape(
        checked_count(blocks, "blocks"),
        checked_count(block_size, "block_size"),
        checked_count(queue_capacity, "queue_capacity"),
    )
    arrays = (
        _integers(circuit.offsets, "offsets", "uint64", 0, 2**62),
        _integers(circuit.neighbors, "neighbors", "uint32", 0, NO_LIMIT),
        _integers(circuit.nodes, "nodes", "int8", (0, 0, 0, -1), (1, 5, 1, 1)),
        _integers(circuit.frontier, "frontier", "uint32", 0, NO_LIMIT),
    )
    result = call(
        lambda _job: _core.step(*arrays, how, place.device, place.card, shape), len(arrays[1])
    )
    warn_of_fallback(result.fallback_reason)
    return Step(result.outputs(), result.next_level(), result.device.name, result.step_ms)
