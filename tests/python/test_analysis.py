"""Betweenness against exact arithmetic, and components against SciPy."""

import collections
import functools
import itertools
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csgraph

import bfs


def path_counts(graph, source):
    """With each node's depth, in the order of a search."""
    depth = nx.single_source_shortest_path_length(graph, source, backend="networkx")
    paths = collections.Counter({source: 1})
    arcs = [(u, v) for u in depth for v in graph[u] if depth[v] == depth[u] + 1]
    for u, v in arcs:
        paths[v] += paths[u]
    return paths, depth, arcs


def exact_betweenness(graph, sources):
    """Of the nodes, and of the edges in the order of `edges()`."""
    of_node, of_edge = collections.Counter(), collections.Counter()
    for source in sources:
        paths, _, arcs = path_counts(graph, source)
        through = collections.Counter()
        for u, v in reversed(arcs):
            share = Fraction(paths[u], paths[v]) * (1 + through[v])
            through[u] += share
            of_edge[(u, v) if graph.is_directed() or u < v else (v, u)] += share
        through.pop(source, None)
        of_node.update(through)
    ends = 1 if graph.is_directed() else 2
    edges = sorted(edge if ends == 1 else tuple(sorted(edge)) for edge in graph.edges)
    return (
        np.array([float(of_node[v] / ends) for v in range(len(graph))]),
        np.array([float(of_edge[u, v] / ends) for u, v in edges if u != v]),
    )


def close_to(values):
    return pytest.approx(values, rel=1e-9, abs=1e-12)


@functools.cache
def diamonds_beside_a_path(kind, rejoins):
    """Each diamond multiplies the paths from node 0, and the plain path beside them keeps one."""
    diamonds, new = 700, itertools.count(1)
    graph, waists = nx.empty_graph(1, kind), [0]
    for width in itertools.islice(itertools.cycle((2, 3, 5)), diamonds):
        waists.append(next(new))
        for middle in itertools.islice(new, width):
            nx.add_path(graph, [waists[-2], middle, waists[-1]])
    plain = [0, *itertools.islice(new, 2 * diamonds)]
    nx.add_path(graph, plain)
    if rejoins:
        nx.add_path(graph, [waists[-1], meeting := next(new), next(new)])
        graph.add_edge(plain[-1], meeting)

    paths, depth, _ = path_counts(graph, 0)
    assert depth[waists[-1]] == depth[plain[-1]]
    assert paths[waists[-1]] > 2**1100
    assert paths[plain[-1]] == 1
    sources = [0, waists[3], plain[1], waists[-1]]
    return graph, sources, exact_betweenness(graph, sources)


@pytest.mark.parametrize("repeats", [1, 20])  # many sources may share passes
@pytest.mark.parametrize("rejoins", [False, True])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_path_counts_beyond_a_double_beside_a_count_of_one(kind, rejoins, repeats, device):
    original, sources, (of_nodes, of_edges) = diamonds_beside_a_path(kind, rejoins)
    graph = bfs.Graph.from_edges(original.edges, undirected=kind is nx.Graph, device=device)
    assert graph.betweenness(sources * repeats) == close_to(of_nodes * repeats)
    assert graph.edge_betweenness(sources * repeats) == close_to(of_edges * repeats)


@pytest.mark.parametrize("undirected", [False, True])
def test_betweenness_of_some_sources_and_of_all(matrix, device, undirected):
    original = nx.from_scipy_sparse_array(
        matrix, create_using=nx.Graph if undirected else nx.DiGraph
    )
    graph = bfs.Graph(matrix, undirected=undirected, device=device)
    size, some = len(graph), matrix.row[:10].tolist()
    of_nodes, of_edges = exact_betweenness(original, some)
    assert graph.betweenness(some) == close_to(of_nodes)
    assert graph.edge_betweenness(some) == close_to(of_edges)

    # Each path has one edge more than it has inner nodes, and one node more than edges.
    totals, ends = graph.centrality(), 2 if undirected else 1
    length, pairs = totals.depth_sum.sum() / ends, (totals.reached - 1).sum() / ends
    assert graph.edge_betweenness().sum() == close_to(length)
    assert graph.betweenness().sum() == close_to(length - pairs)
    assert graph.betweenness(endpoints=True).sum() == close_to(length + pairs)
    for query, others in (graph.betweenness, size - 1), (graph.edge_betweenness, size):
        assert query(normalized=True) * others * (others - 1) / ends == close_to(query())

    alone = bfs.Graph(matrix, undirected=undirected, device="cpu", threads=1)
    assert graph.betweenness().tobytes() == alone.betweenness(graph.ids[::-1]).tobytes()


@pytest.mark.parametrize("strong", [False, True])
def test_components_are_numbered_by_size_and_then_by_lowest_node(matrix, device, strong):
    count, labels = csgraph.connected_components(matrix, connection="strong" if strong else "weak")
    members = [np.flatnonzero(labels == label).tolist() for label in range(count)]
    members.sort(key=lambda nodes: (-len(nodes), nodes))
    graph = bfs.Graph(matrix, device=device)
    found = graph.components(strong=strong)
    assert [np.flatnonzero(found == number).tolist() for number in range(count)] == members
    assert strong or graph.largest_component().ids.tolist() == members[0]


def test_graphs_with_no_paths(device):
    for nodes in 0, 1, 2:
        graph = bfs.Graph.from_edges([], [], node_count=nodes, device=device)
        assert graph.betweenness(normalized=True).tolist() == [0] * nodes
        assert graph.betweenness([]).tolist() == [0] * nodes
        assert graph.edge_betweenness(normalized=True).tolist() == []
        assert graph.components().tolist() == list(range(nodes))
        assert graph.components(strong=True).tolist() == list(range(nodes))
        assert len(graph.largest_component()) == min(nodes, 1)
