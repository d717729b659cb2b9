"""The backend, against NetworkX's functions and under NetworkX's own tests."""

import contextlib
import copy
import gc
import io
import itertools
import json
import logging
import os
import pathlib
import pickle
import random
import subprocess
import sys
import weakref
from collections.abc import Iterator

import networkx as nx
import numpy as np
import pytest

import bfs  # noqa: F401 (once it is loaded, the backend takes small graphs too)
from _bfs_networkx import BETWEENNESS, COMPONENTS, FUNCTIONS, SEARCHES

THEIR_TESTS = [
    "../generators/tests/test_ego.py",
    "centrality/tests/test_betweenness_centrality.py",
    "centrality/tests/test_closeness_centrality.py",
    "centrality/tests/test_harmonic_centrality.py",
    "components/tests/test_connected.py",
    "components/tests/test_strongly_connected.py",
    "components/tests/test_weakly_connected.py",
    "shortest_paths/tests/test_generic.py",
    "shortest_paths/tests/test_unweighted.py",
    "tests/test_dag.py",
    "tests/test_distance_measures.py",
    "tests/test_efficiency.py",
    "tests/test_wiener.py",
    "traversal/tests/test_bfs.py",
]
REASONS_TO_DECLINE = {
    "the call is weighted",
    "the distances are given, so there is nothing to search",
}


def test_networkxs_own_tests_pass_and_reach_the_backend(tmp_path):
    here = pathlib.Path(__file__).parent
    environment = os.environ | {
        "NETWORKX_TEST_BACKEND": "bfs",
        "NETWORKX_FALLBACK_TO_NX": "true",  # for the functions that the backend does not have
        "DISPATCH_LOG": str(tmp_path / "log.json"),
        "PYTHONPATH": f"{here}:{os.environ.get('PYTHONPATH', '')}",
    }
    paths = [os.path.normpath(f"networkx/algorithms/{name}") for name in THEIR_TESTS]
    modules = [path[:-3].replace("/", ".") for path in paths]
    pytest_command = [sys.executable, "-m", "pytest", "-q", "-p", "dispatch_log"]
    run = subprocess.run(
        [*pytest_command, "-p", "no:cacheprovider", "--pyargs", *modules],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    print(run.stdout[-3000:], run.stderr)
    assert run.returncode == 0
    assert "xfail" not in run.stdout.splitlines()[-1]
    log = json.loads((tmp_path / "log.json").read_text())
    for name in FUNCTIONS:
        counts = log[name]
        print(name, counts)
        assert counts.pop("dispatched") > 0
        assert counts.pop("fell back", 0) == sum(counts.values())
        assert set(counts) <= REASONS_TO_DECLINE


def random_graph(seed):
    draw = random.Random(seed)
    size = draw.choice([0, 1, 2, 3, 9, 30, 70])
    kind = draw.choice([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
    name = draw.choice(
        [int, str, lambda i: (i, i), lambda i: range(i + 1), lambda i: frozenset([i])]
    )
    nodes = [name(i) for i in draw.sample(range(size), size)]
    graph = kind()
    graph.add_nodes_from(nodes)
    if seed % 4 == 0:
        graph.add_edges_from((draw.choice(nodes[:i]), nodes[i]) for i in range(1, size))
    else:
        graph.add_edges_from(draw.choices(nodes, k=2) for _ in range(size * draw.choice([1, 6])))
    return graph


def calls_on(graph):
    nodes = [*graph, "absent", "absent"]
    some = [nodes[0], nodes[len(nodes) // 3], "absent"]
    for name in ("center", "diameter", "periphery", "radius"):
        yield name, {}
        yield name, {"usebounds": True}
    for name in (
        "eccentricity",
        "global_efficiency",
        "wiener_index",
        "shortest_path_length",
        "shortest_path",
    ):
        yield name, {}
    for name in COMPONENTS:
        yield name, {"n": nodes[len(nodes) // 3]} if name.startswith("node") else {}
    for method in (None, "dijkstra", "other"):
        yield "average_shortest_path_length", {"method": method}
    yield "closeness_centrality", {}
    yield "closeness_centrality", {"wf_improved": False}
    for nbunch in (None, some, nodes[:9], []):
        yield "eccentricity", {"v": nbunch}
        for sources in (None, some, nodes[3:], nodes[5:14]):
            yield "harmonic_centrality", {"nbunch": nbunch, "sources": sources}
    for cutoff in (None, -1, 0, 1.5, 2, float("inf")):
        yield "all_pairs_shortest_path_length", {"cutoff": cutoff}
    yield "all_pairs_shortest_path", {"cutoff": 3}
    for node in some:
        for name in ("ancestors", "descendants", "shortest_path_length", "shortest_path"):
            yield name, {"source": node}
        yield "shortest_path_length", {"target": node}
        yield "single_source_shortest_path_length", {"source": node, "cutoff": 2}
        yield "single_target_shortest_path_length", {"target": node}
        yield "shortest_path", {"target": node}
        yield "single_source_shortest_path", {"source": node, "cutoff": 2}
        yield "single_target_shortest_path", {"target": node}
        yield "ego_graph", {"n": node, "radius": 2, "center": False}
        yield "ego_graph", {"n": node, "undirected": True}
        yield "closeness_centrality", {"u": node}
        yield "eccentricity", {"v": node}
        for distance in (-1, 0, 2, 2.0, 2.5):
            yield "descendants_at_distance", {"source": node, "distance": distance}
        for target in some:
            for name in ("has_path", "shortest_path_length", "shortest_path"):
                yield name, {"source": node, "target": target}
    for source, target in zip(nodes[:20], nodes[::-1], strict=False):
        yield "bidirectional_shortest_path", {"source": source, "target": target}


def outcome(name, graph, options, backend):
    try:
        value = getattr(nx, name)(graph, **options, backend=backend)
        if isinstance(value, nx.Graph):
            return type(value), nx.to_dict_of_dicts(value)
        return (Iterator, list(value)) if isinstance(value, Iterator) else (type(value), value)
    except (nx.NetworkXException, KeyError, ValueError, ZeroDivisionError) as error:
        return type(error), None


@pytest.mark.parametrize("seed", range(48))
def test_values_types_and_exceptions_are_networkxs(seed):
    graph = random_graph(seed)
    for name, options in calls_on(graph):
        kind, value = outcome(name, graph, options, "networkx")
        if name in ("harmonic_centrality", "global_efficiency") and value is not None:
            expected = pytest.approx(value, rel=1e-12)  # NetworkX adds in the order of a set
        else:
            expected = value
        found = outcome(name, graph, options, "bfs")
        assert found == (kind, expected), (name, options)
        if kind is dict:
            assert {node: type(x) for node, x in found[1].items()} == {
                node: type(x) for node, x in value.items()
            }
        if name in SEARCHES and name != "ego_graph" and kind is not Iterator:
            assert repr(found[1]) == repr(value)  # the order too


@pytest.mark.parametrize("seed", range(48))
def test_betweenness_has_networkxs_sample_scale_and_keys(seed):
    graph = random_graph(seed)
    if seed % 3 == 0:
        graph = graph.subgraph(list(graph)[:: 1 + seed % 9 // 2])
    for k, normalized in itertools.product((None, 0, 1, 2, 5, len(graph), 99), (False, True)):
        for name, more in (
            *((name, {}) for name in BETWEENNESS),
            ("betweenness_centrality", {"endpoints": True}),
        ):
            options = {"k": k, "normalized": normalized, "seed": seed, **more}
            kind, expected = outcome(name, graph, options, "networkx")
            found = outcome(name, graph, options, "bfs")
            close = expected and pytest.approx(expected, 1e-12, nan_ok=True)
            assert found == (kind, close), (name, options)
            assert list(found[1] or ()) == list(expected or ())


@pytest.mark.parametrize("name", BETWEENNESS)
@pytest.mark.parametrize("generator", [random.Random, np.random.default_rng, np.random.RandomState])
def test_a_generator_gives_the_same_samples_one_after_another(name, generator):
    def scores(backend):
        graph, seed = nx.karate_club_graph(), generator(5)
        return [getattr(nx, name)(graph, k, seed=seed, backend=backend) for k in (3, 34, 20)]

    assert scores("bfs") == [pytest.approx(each, 1e-12) for each in scores("networkx")]


@pytest.mark.parametrize("seed", range(30))
def test_components_come_in_networkxs_order(seed):
    graph = nx.gnm_random_graph(60, 30 + 10 * seed, seed, directed=True)
    for each in graph, graph.subgraph(range(0, 60, 1 + seed % 3)):
        for function in nx.strongly_connected_components, nx.weakly_connected_components:
            assert list(function(each, backend="bfs")) == list(function(each, backend="networkx"))


def test_components_of_a_long_path_and_of_a_graph_that_changes_meanwhile():
    graph = nx.path_graph(100_000, nx.DiGraph)
    assert nx.number_strongly_connected_components(graph, backend="bfs") == len(graph)
    for function in nx.strongly_connected_components, nx.weakly_connected_components:
        graph = nx.empty_graph(4, nx.DiGraph)
        components = function(graph, backend="bfs")
        next(components).clear()
        graph.add_edges_from([(1, 2), (2, 1)])
        assert next(components) == {1, 2}
        graph.add_node(4)
        with pytest.raises(RuntimeError, match="changed size"):
            next(components)


@pytest.fixture
def is_taken(caplog):
    def call(function, *args, **options):
        caplog.clear()
        with (
            caplog.at_level(logging.DEBUG, "networkx"),
            nx.config(backend_priority=["bfs"]),
            contextlib.suppress(nx.NetworkXException),
        ):
            function(*args, **options)
        return f"Using backend 'bfs' for call to '{function.__name__}'" in caplog.text

    return call


def test_by_priority_it_takes_measures_that_need_many_searches(is_taken):
    graph = nx.grid_2d_graph(20, 20)
    assert not is_taken(nx.harmonic_centrality, graph, [(0, 0), (1, 1)])
    assert not is_taken(nx.closeness_centrality, nx.path_graph(5))
    assert not is_taken(nx.wiener_index, nx.path_graph(50), weight="w")
    assert not is_taken(nx.radius, nx.path_graph(200), usebounds=True)
    assert is_taken(nx.closeness_centrality, graph)
    assert is_taken(nx.radius, graph)
    for function in nx.betweenness_centrality, nx.edge_betweenness_centrality:
        assert is_taken(function, graph)
        assert is_taken(function, graph, k=30)
        assert not is_taken(function, graph, k=2)
        assert not is_taken(function, graph, k=30, weight="w")


def test_by_priority_it_takes_the_long_searches_of_a_loop(is_taken):
    graph = nx.grid_2d_graph(30, 30, create_using=nx.DiGraph)
    graph.add_edge("leaf", (0, 0))
    taken = [is_taken(nx.ancestors, graph, (i, i)) for i in range(8)]
    assert not taken[0]
    assert all(taken[3:])
    for _ in range(30):
        assert not is_taken(nx.single_source_shortest_path_length, graph, (9, 9), cutoff=2)
        assert not is_taken(nx.ancestors, graph, "leaf")
        assert not is_taken(nx.bidirectional_shortest_path, graph, (0, 0), (0, 1))
        assert not is_taken(nx.descendants, graph, "absent")
    assert is_taken(nx.bidirectional_shortest_path, graph, (0, 0), (29, 29))
    assert is_taken(nx.shortest_path, graph, target=(0, 0))
    assert is_taken(nx.weakly_connected_components, graph)
    assert is_taken(nx.number_strongly_connected_components, graph)
    view = graph.reverse(copy=False)
    assert not any(is_taken(nx.descendants, view, (0, 0)) for _ in range(5))


def test_networkx_lists_what_the_backend_offers():
    assert set(nx.utils.backends.backend_info["bfs"]["functions"]) == set(FUNCTIONS)
    assert all("bfs" in getattr(nx, name).backends for name in FUNCTIONS)
    assert "bfs : Unweighted" in nx.diameter.__doc__


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize(
    ("change", "items"),
    [
        ("add_edges_from", [(0, 5), (2, 20), (20, 7)]),
        ("add_nodes_from", [20, 21]),
        ("remove_edges_from", [(0, 1), (6, 7)]),
        ("remove_nodes_from", [1, 7]),
    ],
)
def test_a_query_amid_a_change_sees_the_graph_as_it_is(kind, change, items):
    graph = kind(nx.cycle_graph(12))

    def check():
        for name, options in (
            ("shortest_path", {"source": 0}),
            ("shortest_path", {"target": 0}),
            ("shortest_path", {"source": 0, "target": 6}),
            ("closeness_centrality", {}),
            ("diameter", {}),
        ):
            assert outcome(name, graph, options, "bfs") == outcome(name, graph, options, "networkx")

    def checked():
        for item in items:
            check()
            yield item
        raise InterruptedError  # after which NetworkX does not clear its cache

    with pytest.raises(InterruptedError):
        getattr(graph, change)(checked())
    check()


def test_all_pairs_follows_a_graph_that_changes_between_its_nodes():
    def lengths(backend):
        graph, found = nx.path_graph(6), []
        for node, row in nx.all_pairs_shortest_path_length(graph, backend=backend):
            found.append(row)
            graph.remove_edges_from(list(graph.edges(node))[:1])
            graph.add_edge(node, (node + 3) % 6)
        return found

    assert lengths("bfs") == lengths("networkx")


def test_any_hashable_is_a_node():
    nodes = [range(i) for i in range(1, 5)]
    assert nx.center(nx.path_graph(nodes), backend="bfs") == nodes[1:3]
    graph = nx.path_graph(3)
    nx.descendants(graph, 1.0, backend="bfs")
    assert repr(nx.shortest_path(graph, 0, 2, backend="bfs")) == "[0, 1, 2]"


def test_a_node_may_search_while_it_is_hashed():
    class Node:
        pending = 0

        def __hash__(self):
            if Node.pending > 0:
                Node.pending -= 1
                assert nx.descendants(graph, 9, backend="bfs") == {10}
            return 0

    graph = nx.DiGraph([(0, 1), (1, node := Node()), (node, 2), (9, 10)])
    Node.pending = 2
    assert nx.shortest_path_length(graph, 0, backend="bfs") == {0: 0, 1: 1, node: 2, 2: 3}


def test_a_searched_graph_is_freed_even_if_its_nodes_refer_to_it():
    class Agent:
        pass

    agents = [Agent(), Agent()]
    agents[0].graph = nx.path_graph(agents)
    assert nx.diameter(agents[0].graph, backend="bfs") == 1
    assert nx.has_path(agents[0].graph, *agents, backend="bfs")
    alive = weakref.ref(agents[0].graph)
    del agents
    gc.collect()
    assert alive() is None


@pytest.mark.filterwarnings("error")
def test_a_pickle_of_a_searched_graph_needs_only_networkx():
    class WithoutBfs(pickle.Unpickler):
        def find_class(self, module, name):
            assert "bfs" not in module
            return super().find_class(module, name)

    graph = nx.path_graph(50)
    with nx.config(backend_priority=["bfs"]):
        assert [nx.diameter(graph), nx.diameter(graph)] == [49, 49]
        loaded = WithoutBfs(io.BytesIO(pickle.dumps(graph))).load()
        assert nx.diameter(loaded) == 49


def test_a_pickle_from_an_earlier_release_is_still_searched():
    graph = nx.path_graph(4)
    old = pickle.loads(b"cbfs._networkx.converted\nConverted\n)\x81.")
    old.original = graph
    graph.__networkx_cache__["backends"] = {"bfs": {(False, False): old}}
    assert b"Converted" not in pickle.dumps(graph)
    assert nx.diameter(graph, backend="bfs") == 3


def test_a_script_beside_its_own_bfs_py_runs_and_imports_little(tmp_path):
    (tmp_path / "bfs.py").write_text("print('mine')")
    script = """
import sys, networkx as nx
star = nx.star_graph(600)
print(nx.diameter(star), len(nx.descendants(star, 0, backend="bfs")), "numpy" in sys.modules)
try:
    nx.diameter(star, backend="bfs")
except ImportError as error:
    print(error)
import bfs
print(nx.radius(star))
"""
    environment = os.environ | {"NETWORKX_BACKEND_PRIORITY": "bfs"}
    command = [sys.executable, "-W", "error", "-c", script]
    assert subprocess.check_output(command, cwd=tmp_path, env=environment, text=True) == (
        f"2 600 False\n{tmp_path}/bfs.py hides the package bfs; give it another name\nmine\n1\n"
    )


def test_the_package_is_imported_only_for_work_that_repays_it():
    script = """
import sys, networkx as nx
forest = nx.Graph((v, v ^ 1) for v in range(2000))
nx.closeness_centrality(forest), nx.wiener_index(forest)
nx.harmonic_centrality(nx.path_graph(2000), range(30))
print("numpy" in sys.modules)
nx.closeness_centrality(nx.star_graph(2000))
print("bfs._graph" in sys.modules)
"""
    environment = os.environ | {"NETWORKX_BACKEND_PRIORITY": "bfs"}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output.split() == ["False", "True"]


def test_changed_copied_and_viewed_graphs_are_not_searched_stale():
    graph = nx.path_graph(6)
    view = graph.subgraph(range(5))
    assert [nx.diameter(each, backend="bfs") for each in (graph, view)] == [5, 4]
    copies = [copy.deepcopy(graph), pickle.loads(pickle.dumps(graph))]
    graph.add_edge(0, 4)
    assert [nx.diameter(each, backend="bfs") for each in (graph, view, *copies)] == [3, 2, 5, 5]
