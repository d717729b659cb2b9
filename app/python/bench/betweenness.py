"""Times betweenness beside igraph, NetworKit and rustworkx. Results are checked first.

Every library has the graph already, and may use the threads that OMP_NUM_THREADS gives.
"""

import argparse
import importlib
import os
from collections.abc import Callable
from typing import Any

import numpy as np
from compare import timed

import bfs

Work = Callable[[], Any]


def by_igraph(nodes: int, edges: Any, sources: list[int] | None) -> Work:
    graph = importlib.import_module("igraph").Graph(nodes, edges.tolist())
    return lambda: graph.betweenness(sources=sources)


def by_networkit(nodes: int, edges: Any, sources: list[int] | None) -> Work:
    """It draws its own sample, and weighs that in another way, so only the time compares."""
    networkit = importlib.import_module("networkit")
    graph = networkit.Graph(nodes)
    graph.addEdges(tuple(np.ascontiguousarray(edges.T, np.uint64)))

    def of_all() -> Any:
        return np.array(networkit.centrality.Betweenness(graph).run().scores()) / 2

    def of_sample() -> None:
        networkit.centrality.EstimateBetweenness(graph, len(sources or ()), False, True).run()

    return of_all if sources is None else of_sample


def by_rustworkx(nodes: int, edges: Any, sources: list[int] | None) -> Work | None:
    if sources is not None:
        return None
    rustworkx = importlib.import_module("rustworkx")
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.extend_from_edge_list(list(map(tuple, edges.tolist())))
    return lambda: list(rustworkx.betweenness_centrality(graph, normalized=False).values())


PEERS = {"igraph": by_igraph, "networkit": by_networkit, "rustworkx": by_rustworkx}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", help="any file that bfs reads; it is made undirected")
    parser.add_argument("--sample", type=int, help="this many random sources, in place of all")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--runs", type=int, default=3, help="to take the median of")
    arguments = parser.parse_args()
    if "OMP_NUM_THREADS" in os.environ:
        os.environ["RAYON_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"]  # rustworkx's

    found = (file := bfs.read(arguments.graph, undirected=True)).edges()
    nodes, edges = len(file), np.stack([found.source, found.target], axis=1)
    sources = None
    if arguments.sample is not None:
        sources = np.random.default_rng(1).choice(nodes, arguments.sample, replace=False).tolist()

    # Each run has a graph of its own, so that none gains from what an earlier one measured of it.
    graphs = [
        bfs.Graph.from_edges(edges, node_count=nodes, undirected=True, device="cpu")
        for _ in range(arguments.runs)
    ]
    our_ms, ours = timed(lambda: graphs.pop().betweenness(sources), arguments.runs)
    print(f"bfs {our_ms:.0f} ms for {arguments.sample or nodes} sources", flush=True)
    for peer in arguments.peers:
        if (work := PEERS[peer](nodes, edges, sources)) is None:
            print(f"{peer} cannot take a sample")
            continue
        peer_ms, theirs = timed(work, arguments.runs)
        if theirs is not None and not np.allclose(theirs, ours, rtol=1e-9, atol=1e-9):
            raise SystemExit(f"the results differ from {peer}'s")
        checked = "" if theirs is not None else "; its scores were not compared"
        print(f"{peer} {peer_ms:.0f} ms: {peer_ms / our_ms:.1f} times{checked}", flush=True)


if __name__ == "__main__":
    main()
