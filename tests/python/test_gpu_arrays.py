"""CuPy arrays and PyTorch tensors, which must give what NumPy's give."""

import concurrent.futures
import gc
import importlib
import sys
import types

import numpy as np
import pytest

import bfs


@pytest.fixture(params=["cupy", "torch"])
def library(request, gpu):
    pytest.importorskip(request.param)
    xp = importlib.import_module(request.param)
    if request.param == "torch":
        return types.SimpleNamespace(
            xp=xp,
            upload=lambda array: xp.as_tensor(array, device="cuda"),
            new_stream=lambda: xp.cuda.stream(xp.cuda.Stream()),
            delay=lambda: xp.cuda._sleep(200_000_000),
        )
    spin = xp.RawKernel(
        'extern "C" __global__ void spin() {'
        "  for (long long start = clock64(); clock64() - start < 200000000;) {} }",
        "spin",
    )
    return types.SimpleNamespace(
        xp=xp,
        upload=xp.asarray,
        new_stream=lambda: xp.cuda.Stream(non_blocking=True),
        delay=lambda: spin((1,), (1,), ()),
    )


def random_edges(nodes=3000):
    return np.random.default_rng(nodes).integers(0, nodes, (2, 2 * nodes))


@pytest.mark.parametrize("undirected", [False, True])
@pytest.mark.parametrize(("stride", "offset"), [(1, 0), (3, 70_000), (2**40, -5)])
def test_every_query_matches_the_hosts(library, undirected, stride, offset):
    edges = random_edges() * stride + offset
    on_device = library.upload(edges)
    graph = bfs.Graph.from_edges(*on_device, undirected=undirected)
    expected = bfs.Graph.from_edges(*edges, undirected=undirected, device="cpu")
    sources, pairs = edges[0, :70], edges[0, :40].reshape(-1, 2)
    assert (graph.ids.tolist(), graph.arc_count) == (expected.ids.tolist(), expected.arc_count)
    for query in (
        lambda g: g.search(sources[0]),
        lambda g: g.reversed().search(on_device[0, :3], max_depth=4),
        lambda g: g.search(on_device[0, 1], target=sources[2]),
        lambda g: g.distances(sources),
        lambda g: g.centrality(on_device[0, :70]),
        lambda g: g.centrality([]),
        lambda g: g.centrality(sources, max_depth=1),
        lambda g: g.centrality(sources, max_depth=6),
        lambda g: g.distances(sources, targets=on_device[1, :5]),
        lambda g: g.distances(sources[:5], targets=sources),
        lambda g: g.edges(),
        lambda g: g.subgraph(on_device[0, :2000]).edges(),
        lambda g: g.largest_component().centrality(),
        lambda g: g.neighborhoods(sources, max_depth=2),
        lambda g: g.paths(library.upload(pairs)),
    ):
        assert query(graph).to_pandas().equals(query(expected).to_pandas())
    assert graph.pair_distances(pairs).tolist() == expected.pair_distances(pairs).tolist()
    for array_of in (
        lambda g: g.degrees(),
        lambda g: g.search(sources).nearest_source,
        lambda g: g.centrality(sources).histogram,
        lambda g: g.subgraph(sources).search(sources[0]).depth,
        lambda g: g.pair_distances(pairs),
        lambda g: g.betweenness(on_device[0, :70]),
        lambda g: g.betweenness(normalized=True, endpoints=True),
        lambda g: g.edge_betweenness(on_device[0, :70]),
        lambda g: g.components(),
        lambda g: g.components(strong=True),
    ):
        assert type(array_of(graph)) is type(on_device)
        assert array_of(graph).tolist() == array_of(expected).tolist()
    near, expected_near = (
        g.neighborhoods(sources, max_depth=2, edges=True) for g in (graph, expected)
    )
    assert np.array_equal(near[7].edge_index, expected_near[7].edge_index)
    length, source, target = expected.diameter()
    assert graph.search(source).path(target) == expected.search(source).path(target)
    assert graph.diameter().length == length
    for array in (
        graph.search(sources[0]).depth,
        graph.centrality(sources).closeness,
        library.xp.from_dlpack(graph.distances(sources)),
    ):
        assert type(array) is type(on_device)
        assert array.__dlpack_device__() == on_device.__dlpack_device__()


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int32", "uint32", "uint64", "float32"])
def test_narrow_and_strided_arrays(library, dtype):
    edges = random_edges(200)
    strided = library.upload(edges.T.astype(dtype, order="C")).T
    expected = bfs.Graph.from_edges(edges).distances().depth
    assert np.array_equal(bfs.Graph.from_edges(strided).distances(), expected)


def test_work_is_in_the_order_of_the_callers_streams(library):
    edges = random_edges(50_000)
    expected = bfs.Graph.from_edges(edges, undirected=True, device="cpu")
    with library.new_stream():
        final = library.upload(edges)
        late = final * 0
        library.delay()
        late += final
        graph = bfs.Graph.from_edges(late, undirected=True)
        graph.search(0)
        graph.distances(0)
        library.delay()
        first = graph.search(1)
        total = first.depth.sum()
        with library.new_stream():
            second = graph.search(2)
            library.delay()
            row = graph.distances(3).depth[0] + 0
            assert second.depth.tolist() == expected.search(2).depth.tolist()
            assert row.tolist() == expected.search(3).depth.tolist()
        library.delay()
        last = graph.search(4)
        del graph, late
        gc.collect()
        assert int(total) == expected.search(1).depth.sum()
        assert first.parent.tolist() == expected.search(1).parent.tolist()
        assert last.parent.tolist() == expected.search(4).parent.tolist()


def test_an_array_of_two_columns(library):
    edges = random_edges(200)
    expected = bfs.Graph.from_edges(*edges).edges().to_pandas()
    assert bfs.Graph.from_edges(library.upload(edges.T.copy())).edges().to_pandas().equals(expected)


class OnlyTheInterface:
    def __init__(self, array):
        self.array = array
        self.__cuda_array_interface__ = array.__cuda_array_interface__


def test_arrays_with_only_the_cuda_array_interface(library, monkeypatch):
    if library.xp.__name__ == "torch":
        monkeypatch.setitem(sys.modules, "cupy", None)  # as if it were not installed
    edges = random_edges(200)
    expected = bfs.Graph.from_edges(edges).search(edges[0, :3]).depth.tolist()
    whole, starts, stops, sources = (
        OnlyTheInterface(library.upload(array)) for array in (edges, *edges, edges[0, :3])
    )
    nodes = int(edges.max()) + 1
    for graph in bfs.Graph.from_edges(whole), bfs.Graph.from_edges(starts, stops, node_count=nodes):
        depth = graph.search(sources).depth
        assert type(depth) is type(whole.array)
        assert depth.tolist() == expected


def test_jaxs_arrays_are_taken_over_by_cupy(gpu, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")  # or it takes most of the card
    cupy, jax = pytest.importorskip("cupy"), pytest.importorskip("jax")
    if jax.default_backend() != "gpu":
        pytest.skip("this JAX has no GPU")
    edges = random_edges(200).astype(np.int32)
    graph = bfs.Graph.from_edges(jax.device_put(edges))
    depth = graph.search(jax.device_put(edges[0, :3])).depth
    assert type(depth) is cupy.ndarray
    assert depth.tolist() == bfs.Graph.from_edges(edges).search(edges[0, :3]).depth.tolist()


def test_managed_memory(gpu):
    cupy = pytest.importorskip("cupy")
    edges = random_edges()
    expected = bfs.Graph.from_edges(edges, device="cpu")
    with cupy.cuda.using_allocator(cupy.cuda.MemoryPool(cupy.cuda.malloc_managed).malloc):
        graph = bfs.Graph.from_edges(cupy.asarray(edges))
        for query in lambda g: g.search(5), lambda g: g.distances([5, 6]), lambda g: g.centrality():
            assert query(graph).to_pandas().equals(query(expected).to_pandas())


def test_threads_with_default_streams_of_their_own(gpu):
    cupy = pytest.importorskip("cupy")
    edges = random_edges(50_000)
    expected = bfs.Graph.from_edges(edges, undirected=True, device="cpu").distances(range(24)).depth
    with cupy.cuda.Stream.ptds:
        graph = bfs.Graph.from_edges(cupy.asarray(edges), undirected=True)

    def search(source):
        with cupy.cuda.Stream.ptds:
            cupy.ones(1 << 24).sum()  # so that the searches queue up behind other work
            if source % 4:
                return graph.search(source).depth.get()
            return graph.distances(source, progress=lambda done, total: None).depth[0].get()

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(search, range(24))), expected)


def test_bad_arrays_are_refused(library):
    good = library.upload(np.array([0, 1]))
    for bad, options, cause in (
        (library.upload(np.array([0, np.nan])), {}, "row 1 is missing"),
        (library.upload(np.array([0, 2**32])), {"node_count": 5}, "row 1 is out of range"),
        (library.upload(np.array([0, 2**63], np.uint64)), {}, "too large for the GPU"),
        (good[:1], {}, "2 sources, but 1 targets"),
        (np.array([0, 1]), {}, "different devices"),
        (good, {"device": "cpu"}, "searched there"),
    ):
        with pytest.raises(bfs.InputError, match=cause):
            bfs.Graph.from_edges(good, bad, **options)
    lone = bfs.Graph.from_edges(good[:0], good[:0], node_count=2)
    assert lone.search(1).depth.tolist() == [-1, 0]


def test_tensors_on_the_host_and_sparse_matrices_on_the_gpu(gpu, matrix):
    torch, sparse = pytest.importorskip("torch"), pytest.importorskip("cupyx.scipy.sparse")
    expected = bfs.Graph(matrix).distances()
    edge_index = torch.tensor(np.stack([matrix.row, matrix.col]))
    assert np.array_equal(
        bfs.Graph.from_edges(edge_index, node_count=matrix.shape[0]).distances(), expected
    )
    assert np.array_equal(bfs.Graph(sparse.csr_matrix(matrix.tocsr())).distances(), expected)
