"""The backend, against NetworkX's functions and under NetworkX's own tests."""

import copy
import json
import logging
import os
import pathlib
import pickle
import random
import subprocess
import sys
from collections.abc import Iterator

import networkx as nx
import pytest

from bfs._networkx import functions

THEIR_TESTS = [
    "centrality/tests/test_closeness_centrality.py",
    "centrality/tests/test_harmonic_centrality.py",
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
    modules = ["networkx.algorithms." + name[:-3].replace("/", ".") for name in THEIR_TESTS]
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
    for name in functions.__all__:
        counts = log[name]
        print(name, counts)
        assert counts.pop("dispatched") > 0
        assert counts.pop("fell back", 0) == sum(counts.values())
        assert set(counts) <= REASONS_TO_DECLINE


def random_graph(seed):
    draw = random.Random(seed)
    size = draw.choice([0, 1, 2, 3, 9, 30, 70])
    kind = draw.choice([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
    name = draw.choice([int, str, lambda i: (i, i)])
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
    for name in ("eccentricity", "global_efficiency", "wiener_index", "shortest_path_length"):
        yield name, {}
    for method in (None, "dijkstra", "other"):
        yield "average_shortest_path_length", {"method": method}
    yield "closeness_centrality", {}
    yield "closeness_centrality", {"wf_improved": False}
    for nbunch in (None, some, nodes[:9], []):
        yield "eccentricity", {"v": nbunch}
        for sources in (None, some, nodes[3:]):
            yield "harmonic_centrality", {"nbunch": nbunch, "sources": sources}
    for cutoff in (None, -1, 0, 1.5, 2, float("inf")):
        yield "all_pairs_shortest_path_length", {"cutoff": cutoff}
    for node in some:
        for name in ("ancestors", "descendants", "shortest_path_length"):
            yield name, {"source": node}
        yield "shortest_path_length", {"target": node}
        yield "single_source_shortest_path_length", {"source": node, "cutoff": 2}
        yield "single_target_shortest_path_length", {"target": node}
        yield "closeness_centrality", {"u": node}
        yield "eccentricity", {"v": node}
        for distance in (-1, 0, 2, 2.0, 2.5):
            yield "descendants_at_distance", {"source": node, "distance": distance}
        for target in some:
            yield "has_path", {"source": node, "target": target}
            yield "shortest_path_length", {"source": node, "target": target}


def outcome(name, graph, options, backend):
    try:
        value = getattr(nx, name)(graph, **options, backend=backend)
        return (Iterator, list(value)) if isinstance(value, Iterator) else (type(value), value)
    except (nx.NetworkXException, ValueError) as error:
        return type(error), None


@pytest.mark.parametrize("seed", range(60))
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


def test_by_priority_it_takes_the_calls_that_repay_converting(caplog):
    def is_taken(function, *args, **options):
        caplog.clear()
        with caplog.at_level(logging.DEBUG, "networkx"), nx.config(backend_priority=["bfs"]):
            function(*args, **options)
        return f"Using backend 'bfs' for call to '{function.__name__}'" in caplog.text

    graph = nx.grid_2d_graph(35, 35)
    assert not is_taken(nx.descendants, graph, (0, 0))
    assert not is_taken(nx.eccentricity, graph, (0, 0))
    assert not is_taken(nx.harmonic_centrality, graph, [(0, 0), (1, 1)])
    assert not is_taken(nx.closeness_centrality, nx.path_graph(5))
    assert not is_taken(nx.wiener_index, nx.path_graph(50), weight="w")
    assert is_taken(nx.closeness_centrality, graph)
    assert is_taken(nx.descendants, graph, (0, 0))  # the graph is converted by now


def test_changed_copied_and_viewed_graphs_are_not_searched_stale():
    graph = nx.path_graph(6)
    view = graph.subgraph(range(5))
    assert [nx.diameter(each, backend="bfs") for each in (graph, view)] == [5, 4]
    copies = [copy.deepcopy(graph), pickle.loads(pickle.dumps(graph))]
    graph.add_edge(0, 4)
    assert [nx.diameter(each, backend="bfs") for each in (graph, view, *copies)] == [3, 2, 5, 5]
