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
