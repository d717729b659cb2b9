"""Times the package beside NetworkX and SciPy, and on GPU tensors. Results are checked first."""

import argparse
import functools
import importlib
import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import bfs


def timed(work: Callable[[], Any], runs: int) -> tuple[float, Any]:
    """The median in milliseconds, and the last result."""
    times, result = [], None
    for _ in range(runs):
        result = None  # freeing it is not timed
        start = time.perf_counter()
        result = work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), result


def report(peer: str, peer_ms: float, our_ms: float, are_equal: bool) -> None:
    if not are_equal:
        raise SystemExit(f"the results differ from {peer}'s")
    print(f"{peer} {peer_ms:.0f} ms, bfs {our_ms:.1f} ms: {peer_ms / our_ms:.1f} times")


def edges_of(path: str) -> tuple[Any, Any, int]:
    graph = bfs.read(path, undirected=True, device="cpu")
    edges = graph.edges()
    ends = (
        np.concatenate([edges.source, edges.target]),
        np.concatenate([edges.target, edges.source]),
    )
    return *ends, len(graph)


def closeness(path: str) -> None:
    nx = importlib.import_module("networkx")
    graph = nx.read_edgelist(path, nodetype=int)
    nx.config.cache_converted_graphs = False  # every run converts
    our_ms, ours = timed(lambda: nx.closeness_centrality(graph, backend="bfs"), 5)
    peer_ms, theirs = timed(lambda: nx.closeness_centrality(graph, backend="networkx"), 1)
    report("NetworkX", peer_ms, our_ms, ours == theirs)


def script(path: str) -> None:
    """Whole processes of analysis.py, with their imports, reading and plot."""

    def run(backend: str) -> Any:
        environment = os.environ | {"NETWORKX_BACKEND_PRIORITY": backend}
        with tempfile.NamedTemporaryFile(suffix=".png") as plot:
            command = [sys.executable, str(pathlib.Path(__file__).with_name("analysis.py"))]
            return json.loads(subprocess.check_output([*command, path, plot.name], env=environment))

    our_ms, ours = timed(lambda: run("bfs"), 5)
    peer_ms, theirs = timed(lambda: run("networkx"), 1)
    are_equal = all(np.allclose(ours[step], theirs[step], rtol=1e-9, atol=0) for step in theirs)
    report("NetworkX", peer_ms, our_ms, are_equal)


def distances(path: str) -> None:
    sparse = importlib.import_module("scipy.sparse")
    rows, columns, nodes = edges_of(path)
    matrix = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(nodes, nodes))
    sources = np.random.default_rng(1).choice(np.unique(rows), 1000, replace=False)
    our_ms, ours = timed(lambda: bfs.Graph(matrix, device="cpu").distances(sources), 5)
    peer_ms, theirs = timed(
        lambda: sparse.csgraph.dijkstra(matrix, indices=sources, unweighted=True), 1
    )
    theirs[np.isinf(theirs)] = -1
    report("SciPy", peer_ms, our_ms, np.array_equal(ours, theirs))


def subgraphs(path: str) -> None:
    """The edges within two hops of 5,000 seeds. SciPy is given the nodes, and we find them too."""
    sparse = importlib.import_module("scipy.sparse")
    rows, columns, nodes = edges_of(path)
    matrix = sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=(nodes, nodes))
    graph = bfs.Graph(matrix, device="cpu")
    seeds = np.random.default_rng(1).choice(nodes, 5000)
    our_ms, ours = timed(lambda: list(graph.neighborhoods(seeds, max_depth=2, edges=True)), 5)
    peer_ms, theirs = timed(lambda: [matrix[one.node][:, one.node] for one in ours], 1)
    pairs = zip(ours, theirs, strict=True)
    report(
        "SciPy", peer_ms, our_ms, all(np.array_equal(a.edge_index, b.nonzero()) for a, b in pairs)
    )


def names(path: str) -> None:
    """Writes 2M edges between 200,000 names to `path`, and loads each kind of column."""
    pd = importlib.import_module("pandas")
    ends = np.random.default_rng(1).integers(0, 200_000, (2_000_000, 2))
    ("user" + pd.DataFrame(ends, columns=["source", "target"]).astype(str)).to_csv(
        path, index=False
    )
    read_ms, expected = timed(lambda: bfs.read(path), 5)
    print(f"bfs.read {read_ms:.0f} ms")
    for dtype in ("str", "object", "category"):
        frame = pd.read_csv(path, dtype=dtype)
        milliseconds, graph = timed(functools.partial(bfs.Graph.from_edges, frame), 5)
        if not graph.edges().to_pandas().equals(expected.edges().to_pandas()):
            raise SystemExit("the graph differs from the file's")
        print(f"{dtype} {milliseconds:.0f} ms: {milliseconds / read_ms:.1f} times as long")


def tensors(path: str) -> None:
    torch = importlib.import_module("torch")
    rows, columns, nodes = edges_of(path)
    once = np.random.default_rng(1).permutation(np.flatnonzero(rows < columns))
    edges = torch.as_tensor(np.stack([rows[once], columns[once]]), device="cuda").long()
    source = int(rows[once[0]])
    expected = bfs.read(path, undirected=True, device="cpu").search(source).to_pandas()

    def first_search(*columns: Any, **options: Any) -> bfs.Search:
        found = bfs.Graph.from_edges(*columns, undirected=True, **options).search(source)
        torch.cuda.synchronize()
        return found

    print(f"{len(once)} edges; from node {source}")
    milliseconds, _ = timed(lambda: first_search(edges, node_count=nodes), 1)
    print(f"the first in a process, which loads the kernels: {milliseconds:.1f} ms")
    for name, work in (
        ("edge_index", lambda: first_search(edges, node_count=nodes)),
        ("two columns of own ids", lambda: first_search(*edges)),
    ):
        milliseconds, found = timed(work, 5)
        if not found.to_pandas().equals(expected):
            raise SystemExit("the result differs from the CPU's")
        print(f"{name}: a graph and a first search in {milliseconds:.1f} ms")
    graph = bfs.Graph.from_edges(edges, node_count=nodes, undirected=True)
    milliseconds, _ = timed(lambda: (graph.search(source), torch.cuda.synchronize()), 1001)
    print(f"a repeated search, waited for: {1000 * milliseconds:.1f} us")


def route(path: str) -> None:
    """Writes a random map to `path`. SciPy gets it in memory, and need not mind the bends."""
    sparse, image = map(importlib.import_module, ("scipy.sparse", "PIL.Image"))
    side = 2048
    is_open = np.random.default_rng(1).random((side, side)) >= 0.2
    is_open[:4, :4] = is_open[-4:, -4:] = True
    image.fromarray(is_open).convert("L").save(path)

    def by_scipy() -> int:
        cells = np.arange(side * side, dtype=np.int32).reshape(side, side)
        left = cells[:, :-1][is_open[:, :-1] & is_open[:, 1:]]
        upper = cells[:-1][is_open[:-1] & is_open[1:]]
        ends = np.concatenate([left, upper]), np.concatenate([left + 1, upper + side])
        matrix = sparse.csr_array((np.ones(len(ends[0])), ends), shape=(cells.size, cells.size))
        _, parent = sparse.csgraph.breadth_first_order(matrix, 0, directed=False)
        cell, length = cells.size - 1, 0
        while cell != 0:
            cell, length = parent[cell], length + 1
        return length

    command = ["bfs", "route", path, "--from", "0,0", "--to", f"{side - 1},{side - 1}", "--json"]
    our_ms, ours = timed(lambda: subprocess.check_output(command), 5)
    peer_ms, theirs = timed(by_scipy, 5)
    report("SciPy", peer_ms, our_ms, json.loads(ours)["length"] == theirs)


if __name__ == "__main__":
    every = closeness, distances, names, route, script, subgraphs, tensors
    jobs = {job.__name__: job for job in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("graph", help="an edge list, a graph with ids from 0, or a file to write")
    arguments = parser.parse_args()
    jobs[arguments.job](arguments.graph)
