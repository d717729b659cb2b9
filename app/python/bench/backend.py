"""Times every function of the NetworkX backend by priority, beside the same calls declined.

It prints the ratio of the two CPU times, the best of several runs on fresh graphs, so that below 1
is a gain. A name with a star is a loop of calls, and the others are one call.
"""

import argparse
import collections
import contextlib
import gc
import math
import random
import time
from collections.abc import Callable, Iterator
from typing import Any

import networkx as nx

import bfs
from _bfs_networkx import BETWEENNESS, COMPONENTS, MEASURES, SEARCHES, backend

Job = Callable[[Any, list[Any]], Any]

MOST_RATIO = 1.3
LOOP_CALLS = 60


def shapes(size: int, real: bfs.Graph) -> dict[str, Any]:
    """The real graph's part is the nodes nearest to its greatest hub."""
    forest = nx.Graph((v, v - 1 - v % 7 % (v % 20)) for v in range(size) if v % 20 > 0)
    hub = real.ids[real.degrees().argmax()]
    nearest = real.search(hub).to_pandas().depth.sort_values(kind="stable").index[:size]
    edges = real.subgraph(nearest).edges().to_pandas()
    return {
        "path": nx.path_graph(size),
        "grid": nx.grid_2d_graph(math.isqrt(size), math.isqrt(size)),
        "forest": forest,
        "star": nx.star_graph(size - 1),
        "real": nx.from_pandas_edgelist(edges),
    }


def directed(graph: Any) -> Any:
    """Two edges in three go both ways."""
    arcs = nx.DiGraph(graph)
    arcs.remove_edges_from(list(graph.edges)[::3])
    return arcs


def finish(function: str, *args: Any, **options: Any) -> Any:
    with contextlib.suppress(nx.NetworkXException):  # a forest has no diameter
        result = getattr(nx, function)(*args, **options)
        if isinstance(result, Iterator):
            collections.deque(result, 0)


def once(function: str, **options: Any) -> Job:
    return lambda graph, _nodes: finish(function, graph, **options)


def repeated(function: str) -> Job:
    return lambda graph, nodes: [finish(function, graph) for _ in nodes]


def loop(function: str, *args: Any, **options: Any) -> Job:
    return lambda graph, nodes: [finish(function, graph, v, *args, **options) for v in nodes]


def loop_of_pairs(function: str) -> Job:
    return lambda graph, nodes: [
        finish(function, graph, *pair) for pair in zip(nodes, nodes[::-1], strict=True)
    ]


def changing(graph: Any, nodes: list[Any]) -> None:
    for node in nodes:
        graph.add_edge(node, node)
        finish("single_source_shortest_path_length", graph, node, cutoff=2)


def jobs() -> dict[str, Job]:
    paired = ("bidirectional_shortest_path", "has_path", "shortest_path", "shortest_path_length")
    every = {name: once(name) for name in MEASURES}
    for name in SEARCHES:
        if name.startswith("all_pairs"):
            every[f"{name}, cutoff 1"] = once(name, cutoff=1)
        elif name in paired:
            every[f"{name} *"] = loop_of_pairs(name)
        else:
            every[f"{name} *"] = loop(name, 2) if name.endswith("distance") else loop(name)
    for name in ("center", "diameter", "periphery", "radius"):
        every[f"{name}, usebounds"] = once(name, usebounds=True)
    for name in BETWEENNESS:
        every[name] = once(name)
        every[f"{name}, k 16"] = once(name, k=16, seed=1)
    for name in COMPONENTS:
        every[f"{name} *"] = loop(name) if name.startswith("node") else repeated(name)
    every |= {name: once(name) for name in COMPONENTS if not name.startswith("node")}
    single = "single_source_shortest_path_length"
    return every | {
        "all_pairs_shortest_path_length": once("all_pairs_shortest_path_length"),
        "closeness_centrality *": loop("closeness_centrality"),
        "eccentricity *": loop("eccentricity"),
        "harmonic_centrality, half": lambda graph, _nodes: finish(
            "harmonic_centrality", graph, sources=list(graph)[::2]
        ),
        "harmonic_centrality, 10": lambda graph, nodes: finish(
            "harmonic_centrality", graph, nodes[:10]
        ),
        single: lambda graph, nodes: finish(single, graph, nodes[0]),
        f"{single}, cutoff 2 *": loop(single, cutoff=2),
        "the same, as the graph changes *": changing,
    }


def ratio(job: Job, graph: Any, seconds: float) -> float:
    """The two kinds of run take turns. A long one is not repeated."""
    nodes = random.Random(1).choices(list(graph), k=LOOP_CALLS)
    usual = backend.should_run
    best = {usual: math.inf, (lambda *_: False): math.inf}
    end = time.process_time() + seconds
    while time.process_time() < end:
        for rule in best:
            backend.should_run = rule
            graph.__networkx_cache__.clear()
            start = time.process_time()
            job(graph, nodes)
            best[rule] = min(best[rule], time.process_time() - start)
    backend.should_run = usual
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    taken, declined = best.values()
    return taken / declined


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", help="a real graph, in any file that bfs reads")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000], help="in nodes")
    parser.add_argument("--only", default="", help="the jobs whose names hold this")
    parser.add_argument("--seconds", type=float, default=0.05, help="to repeat each job for")
    arguments = parser.parse_args()
    real = bfs.read(arguments.graph, undirected=True)
    nx.config.backend_priority.algos = ["bfs"]
    chosen = {name: job for name, job in sorted(jobs().items()) if arguments.only in name}
    for size in arguments.sizes:
        graphs = shapes(size, real)
        digraphs = [directed(graph) for graph in graphs.values()]
        gc.freeze()
        print(f"{size} nodes".ljust(48), *(name.rjust(7) for name in graphs))
        for name, job in chosen.items():
            inputs = digraphs if "ly_connected" in name else graphs.values()
            ratios = [ratio(job, graph, arguments.seconds) for graph in inputs]
            mark = "slower" * (max(ratios) > MOST_RATIO)
            print(name.ljust(48), *(f"{each:7.3f}" for each in ratios), mark, flush=True)


if __name__ == "__main__":
    main()
