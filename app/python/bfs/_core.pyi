import enum
from typing import Any

from numpy.typing import NDArray

__version__: str

class InputError(ValueError): ...
class GpuError(RuntimeError): ...
class GpuUnavailable(GpuError): ...
class GpuOutOfMemory(GpuError, MemoryError): ...

class Device(enum.Enum):
    auto = 0
    cpu = 1
    gpu = 2

class Format(enum.Enum):
    auto = 0
    edges = 1
    mtx = 2
    dimacs = 3
    metis = 4
    sg = 5

class Header(enum.Enum):
    auto = 0
    present = 1
    absent = 2

class Strategy(enum.Enum):
    fastest = 0
    sequential = 1
    global_queue = 2
    block_queue = 3
    scan = 4

class Job:
    done: int
    total: int
    def cancel(self) -> None: ...

class Graph:
    node_count: int
    arc_count: int
    directed: bool
    @staticmethod
    def from_edges(nodes: int, edges: NDArray[Any], /) -> Graph: ...
    @staticmethod
    def from_rows(offsets: NDArray[Any], neighbors: NDArray[Any], /) -> Graph: ...
    def reversed(self) -> Graph: ...
    def undirected(self) -> Graph: ...
    def offsets(self) -> NDArray[Any]: ...
    def neighbors(self) -> NDArray[Any]: ...
    def subgraph(self, nodes: NDArray[Any], /) -> Graph: ...
    def subgraph_arcs(
        self, offsets: NDArray[Any], nodes: NDArray[Any], /
    ) -> list[NDArray[Any]]: ...
    def largest_component(self) -> NDArray[Any]: ...

class DeviceGraph:
    node_count: int
    arc_count: int
    directed: bool
    @staticmethod
    def from_edges(
        nodes: int, sources: Any, targets: Any, undirected: bool, card: int, stream: int, /
    ) -> DeviceGraph: ...
    def reversed(self) -> DeviceGraph: ...
    def download(self) -> Graph: ...

_TextColumn = tuple[NDArray[Any], NDArray[Any], NDArray[Any] | None]

def pack_text(strings: list[Any], /) -> tuple[NDArray[Any], NDArray[Any]] | None: ...
def number_text(
    sources: _TextColumn, targets: _TextColumn, edges: NDArray[Any], /
) -> list[str]: ...

class ReadOptions:
    format: Format
    header: Header
    undirected: bool
    from_column: str
    to_column: str
    delimiter: str
    member: str

class GraphFile:
    graph: Graph
    has_names: bool
    member: str
    columns: tuple[int, int]
    warnings: list[str]
    def ids(self) -> range | NDArray[Any] | list[str]: ...

def read(path: bytes, options: ReadOptions, job: Job, /) -> GraphFile: ...

class Searcher:
    device: Device
    fallback_reason: str
    def fork(self) -> Searcher: ...
    def search(
        self, sources: list[int], max_depth: int, target: int, visits: NDArray[Any], /
    ) -> None: ...

def nearest_sources(visits: NDArray[Any], /) -> NDArray[Any]: ...

class OrderedSearches:
    def __init__(
        self, outward: Any, inward: Any, numbers: dict[Any, int], kept: list[Any], /
    ) -> None: ...
    def lengths(self, source: Any, inward: bool, cutoff: float, /) -> dict[Any, int]: ...
    def paths(self, source: Any, inward: bool, cutoff: float, /) -> dict[Any, list[Any]]: ...
    def nodes(self, source: Any, inward: bool, cutoff: float, least_depth: int, /) -> set[Any]: ...
    def totals(self, source: Any, inward: bool, cutoff: float, /) -> tuple[int, int, int]: ...
    def path(self, source: Any, target: Any, /) -> list[Any]: ...
    def component(self, source: Any, most_nodes: int, /) -> set[Any]: ...
    def spread_repays(self, source: Any, inward: bool, cutoff: float, /) -> bool: ...
    def component_repays(self, source: Any, /) -> bool: ...
    def path_repays(self, source: Any, target: Any, /) -> bool: ...

class OrderedStrongComponents:
    def __init__(self, rows: Any, /) -> None: ...
    def __iter__(self) -> OrderedStrongComponents: ...
    def __next__(self) -> set[Any]: ...

class DeviceSearcher:
    def __init__(self, graph: DeviceGraph, stream: int, /) -> None: ...
    def search(
        self, sources: list[int], max_depth: int, target: int, visits: Any, stream: int, /
    ) -> None: ...

class Diameter:
    length: int
    source: int
    target: int

class Batch:
    device: Device
    fallback_reason: str
    def __init__(
        self, graph: Graph | DeviceGraph, device: Device, card: int, threads: int, memory: int, /
    ) -> None: ...
    def searcher(self) -> Searcher: ...
    def centrality(self, job: Job, sources: NDArray[Any], max_depth: int, /) -> dict[str, Any]: ...
    def distance_matrix(
        self, job: Job, sources: NDArray[Any], out: Any, max_depth: int, /
    ) -> None: ...
    def distance_columns(
        self,
        job: Job,
        sources: NDArray[Any],
        targets: NDArray[Any],
        out: NDArray[Any],
        max_depth: int,
        /,
    ) -> None: ...
    def pair_distances(self, job: Job, ends: NDArray[Any], /) -> NDArray[Any]: ...
    def within(
        self, job: Job, sources: NDArray[Any], max_depth: int, /
    ) -> tuple[NDArray[Any], NDArray[Any]]: ...
    def paths(self, job: Job, ends: NDArray[Any], /) -> tuple[NDArray[Any], NDArray[Any]]: ...
    def betweenness(
        self, job: Job, sources: NDArray[Any], of_edges: bool, endpoints: bool, normalized: bool, /
    ) -> NDArray[Any]: ...
    def components(self, job: Job, strong: bool, /) -> NDArray[Any]: ...
    def diameter(self, job: Job, /) -> Diameter: ...

class LaunchShape:
    def __init__(self, blocks: int, block_size: int, queue_capacity: int, /) -> None: ...

class StepResult:
    device: Device
    step_ms: float
    fallback_reason: str
    def outputs(self) -> NDArray[Any]: ...
    def next_level(self) -> NDArray[Any]: ...

def read_circuit(
    offsets: bytes, neighbors: bytes, nodes: bytes, frontier: bytes, /
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any]]: ...
def step(
    offsets: NDArray[Any],
    neighbors: NDArray[Any],
    nodes: NDArray[Any],
    frontier: NDArray[Any],
    strategy: Strategy,
    device: Device,
    card: int,
    shape: LaunchShape,
    /,
) -> StepResult: ...
