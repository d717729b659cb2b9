"""Every kind of query, against scipy.sparse.csgraph."""

import gc
import pickle

import numpy as np
import pytest
from scipy.sparse import csgraph

import bfs


def depths_by_scipy(matrix, directed=True):
    depths = csgraph.shortest_path(matrix.tocsr(), unweighted=True, directed=directed)
    return np.where(np.isfinite(depths), depths, -1).astype(int)


def test_a_search_gives_depths_and_lowest_parents(matrix, device):
    expected, arcs = depths_by_scipy(matrix), matrix.toarray() > 0
    graph = bfs.Graph(matrix.tocsr(), device=device)
    for source in matrix.row[:3]:
        found = graph.search(source)
        depth = expected[source]
        parent = np.where(depth > 0, (arcs & (depth[:, None] == depth - 1)).argmax(axis=0), -1)
        parent[source] = source
        assert found.depth.tolist() == depth.tolist()
        assert found.parent.tolist() == parent.tolist()
        near = graph.search(source, max_depth=2).depth
        assert near.tolist() == np.where(depth <= 2, depth, -1).tolist()
        farthest = depth.argmax()
        assert graph.search(source, target=farthest).path(farthest) == found.path(farthest)
    both = np.where(expected[:2] < 0, np.inf, expected[:2]).min(axis=0)
    assert graph.search([0, 1]).depth.tolist() == np.where(both < np.inf, both, -1).tolist()


@pytest.mark.parametrize("undirected", [False, True])
def test_many_searches(matrix, device, undirected):
    expected = depths_by_scipy(matrix, not undirected)
    graph = bfs.Graph(matrix, undirected=undirected, device=device)
    assert np.array_equal(graph.distances(), expected)
    assert np.array_equal(graph.reversed().distances([1, 0, 1]).depth, expected.T[[1, 0, 1]])

    near = graph.neighborhoods(max_depth=2).to_pandas()
    sources, nodes = np.nonzero((expected >= 0) & (expected <= 2))
    assert np.array_equal(near.to_numpy().T, [sources, nodes, expected[sources, nodes]])

    found = graph.centrality()
    reached, total = (expected >= 0).sum(axis=1), expected.clip(0).sum(axis=1)
    assert found.reached.tolist() == reached.tolist()
    assert found.depth_sum.tolist() == total.tolist()
    assert found.eccentricity.tolist() == expected.max(axis=1).tolist()
    assert np.allclose(found.harmonic, np.where(expected > 0, 1 / expected.clip(1), 0).sum(axis=1))
    assert np.allclose(found.closeness, (reached - 1) ** 2 / total.clip(1) / (len(graph) - 1))

    length, source, target = graph.diameter()
    assert length == expected.max() == expected[source, target]

    pairs = np.random.default_rng(0).integers(0, len(graph), (20, 2))
    paths = graph.paths(pairs)
    assert graph.pair_distances(pairs).tolist() == expected[tuple(pairs.T)].tolist()
    assert paths.distance.tolist() == expected[tuple(pairs.T)].tolist()
    assert list(paths) == [graph.search(source).path(target) for source, target in pairs]


@pytest.mark.parametrize("limit", [None, 0, 2])
def test_counts_within_a_depth_and_their_histogram(matrix, device, limit):
    expected = depths_by_scipy(matrix)
    if limit is not None:
        expected[expected > limit] = -1
    found = bfs.Graph(matrix, device=device).centrality(max_depth=limit)
    assert found.reached.tolist() == (expected >= 0).sum(axis=1).tolist()
    assert found.depth_sum.tolist() == expected.clip(0).sum(axis=1).tolist()
    counts = np.bincount(expected[expected >= 0])
    assert found.histogram.tolist() == counts.tolist()
    within = np.cumsum(counts) - counts[0]
    interpolated = np.interp(0.9 * within[-1], within, range(len(counts)))
    assert found.effective_diameter == pytest.approx(interpolated)


@pytest.mark.parametrize("shape", [(30, 4), (4, 30), (3, 0), (0, 3)])
def test_a_rectangle_of_distances(matrix, device, shape):
    expected, graph = depths_by_scipy(matrix), bfs.Graph(matrix, device=device)
    sources, targets = (np.random.default_rng(n).integers(0, len(graph), n) for n in shape)
    expected = expected[np.ix_(sources, targets)]
    found = graph.distances(sources, targets=targets)
    assert found.shape == shape
    assert np.array_equal(found, expected)
    assert found.to_pandas().columns.tolist() == targets.tolist()
    near = graph.distances(sources, targets=targets, max_depth=2)
    assert np.array_equal(near, np.where(expected <= 2, expected, -1))


def test_each_nodes_nearest_source_starts_its_path(matrix, device):
    graph = bfs.Graph(matrix, device=device)
    found = graph.search(matrix.row[:5])
    expected = [[*found.path(node), -1][0] for node in graph.ids]
    assert found.nearest_source.tolist() == expected
    assert found.to_pandas(nearest_source=True).source.tolist() == [v for v in expected if v >= 0]


@pytest.mark.parametrize("undirected", [False, True])
def test_edges_degrees_and_subgraphs(matrix, device, undirected):
    arcs = depths_by_scipy(matrix, not undirected) == 1
    graph = bfs.Graph(matrix, undirected=undirected, device=device)

    def check(part, nodes):
        own, edges = arcs[np.ix_(nodes, nodes)], part.edges()
        assert (part.ids.tolist(), part.directed) == (nodes.tolist(), not undirected)
        assert np.array_equal(
            [edges.source, edges.target], (np.triu(own) if undirected else own).nonzero()
        )
        assert part.degrees().tolist() == own.sum(axis=1).tolist()
        assert part.reversed().degrees().tolist() == own.sum(axis=0).tolist()

    check(graph, np.arange(len(graph)))
    check(graph.subgraph(matrix.row), np.unique(matrix.row))
    check(graph.subgraph([]), np.arange(0))
    labels = csgraph.connected_components(matrix, directed=False)[1]
    check(graph.largest_component(), np.flatnonzero(labels == np.bincount(labels).argmax()))

    found = graph.neighborhoods(matrix.row[:20], max_depth=2, edges=True)
    assert len(found) == len(matrix.row[:20])
    assert found[-1].source == found[::-1][0].source == matrix.row[:20][-1]
    for one in found:
        depth = graph.search(one.source, max_depth=2).depth
        assert np.array_equal(
            [one.node, one.depth], [np.flatnonzero(depth >= 0), depth[depth >= 0]]
        )
        assert np.array_equal(one.edge_index, arcs[np.ix_(one.node, one.node)].nonzero())


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "bsr"])
def test_every_sparse_format_is_the_same_graph(matrix, form):
    assert np.array_equal(bfs.Graph(matrix.asformat(form)).distances(), depths_by_scipy(matrix))


def test_results_outlive_the_next_search_and_the_graph(device):
    graph = bfs.Graph.from_edges([0, 1], [1, 2], device=device)
    first, matrix = graph.search(0), graph.distances()
    graph.search(2)
    del graph
    gc.collect()
    assert first.depth.tolist() == [0, 1, 2]
    assert first.path(2) == [0, 1, 2]
    assert np.from_dlpack(matrix)[1].tolist() == [-1, 0, 1]


def test_frames_have_the_callers_ids():
    graph = bfs.Graph.from_edges(["ann", "bob", "di"], ["bob", "cy", "ann"])
    assert graph.search("bob").to_pandas().to_dict("index") == {
        "bob": {"depth": 0, "parent": "bob"},
        "cy": {"depth": 1, "parent": "bob"},
    }
    assert graph.distances("di").to_pandas().loc["di", "cy"] == 3
    assert graph.centrality(["cy", "ann"]).to_pandas().reached.to_dict() == {"cy": 1, "ann": 3}
    assert graph.paths([("ann", "cy"), ("cy", "ann")]).to_pandas().to_numpy().tolist() == [
        ["ann", "cy", 2, ["ann", "bob", "cy"]],
        ["cy", "ann", -1, []],
    ]
    assert graph.diameter() == (3, "di", "cy")
    assert graph.subgraph(["di", "ann"]).edges().to_pandas().to_numpy().tolist() == [["di", "ann"]]
    assert graph.distances("di", targets="cy").to_pandas().to_dict() == {"cy": {"di": 3}}
    assert pickle.loads(pickle.dumps(graph)).search("di").path("bob") == ["di", "ann", "bob"]


def test_empty_graphs_and_queries(device):
    empty = bfs.Graph.from_edges([], [], device=device)
    assert empty.distances().shape == (0, 0)
    assert empty.diameter() == (0, None, None)
    graph = bfs.Graph.from_edges([], [], node_count=2, device=device)
    assert graph.search(1).depth.tolist() == [-1, 0]
    assert graph.centrality([]).to_pandas().empty
    assert graph.paths([]).to_pandas().empty
    assert graph.neighborhoods([]).to_pandas().empty
