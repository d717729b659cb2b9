"""Ids in the forms that callers have them, files, and what is refused."""

import csv
import os
import pathlib
import subprocess
import warnings

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import scipy.sparse

import bfs


def arcs_of(graph):
    frame = graph.neighborhoods(max_depth=1).to_pandas().query("depth == 1")
    return set(zip(frame.source.tolist(), frame.node.tolist(), strict=True))


def read_only(values):
    array = np.array(values)
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "form",
    [
        list,
        iter,
        read_only,
        pd.Series,
        pd.Index,
        pa.array,
        lambda ids: np.array(ids, np.int8),
        lambda ids: np.array(ids, np.uint16),
        lambda ids: np.array(ids, ">u8"),
        lambda ids: np.array(ids, np.float32),
        lambda ids: np.repeat(ids[::-1], 2)[::-2],
        lambda ids: pd.Series(ids, dtype="Int64", index=[5, 3, 4]),
        lambda ids: pd.Series(ids, dtype="category"),
        lambda ids: pa.chunked_array([ids[:1], ids[1:]]),
    ],
)
def test_integers_in_any_container(form):
    graph = bfs.Graph.from_edges(form([9, 5, 127]), form([5, 127, 3]))
    assert graph.ids.tolist() == [3, 5, 9, 127]
    assert arcs_of(graph) == {(9, 5), (5, 127), (127, 3)}
    assert graph.positions(form([127, 3, 9])).tolist() == [3, 0, 2]


@pytest.mark.parametrize(
    "ids",
    [
        [1, 2, 3],
        [1001, 1002, 1004],
        [-2, -1, 1],
        [-(2**63), 0, 2**63 - 1],
        [2**53 + 1, 2**53 + 2, 2**53 + 3],
        [2**63 - 3, 2**63 - 2, 2**63 - 1],
        [7, 2**63, 2**64 - 1],
        [-1, 2**63, 2**70],
        ["zoe", "05", "5"],
        ["Zoë", "=1+1", "a b"],
    ],
)
def test_ids_are_kept_exactly_and_as_a_file_has_them(ids, tmp_path):
    a, b, c = ids
    (tmp_path / "g.csv").write_text(f"source,target\n{a},{b}\n{b},{c}\n")
    for graph in (
        bfs.Graph.from_edges([a, b], [b, c]),
        bfs.Graph.from_edges(pd.Series([a, b]), pd.Series([b, c])),
        bfs.read(tmp_path / "g.csv"),
    ):
        assert graph.ids.tolist() == ids
        assert graph.search(a).path(c) == ids
        assert graph.paths([(a, c)])[0] == ids
        assert graph.search(b).to_pandas().parent.tolist() == [b, b]
        assert 4 not in graph


def test_names_of_any_kind():
    assert arcs_of(bfs.Graph.from_edges(pa.array(["a"]), np.array(["b"]))) == {("a", "b")}
    assert arcs_of(bfs.Graph.from_edges([1, "1"], ["1", 2])) == {(1, "1"), ("1", 2)}
    grid = bfs.Graph.from_edges([(0, 0), (0, 1)], [(0, 1), (1, 1)])
    assert grid.search((0, 0)).path((1, 1)) == [(0, 0), (0, 1), (1, 1)]
    assert grid.search(((0, 0), (1, 1))).depth.tolist() == [0, 1, 0]


def test_an_edge_index_or_a_node_count_makes_ids_positions():
    edges = np.array([[0, 1], [1, 4]])
    assert bfs.Graph.from_edges(edges).search(0).depth.tolist() == [0, 1, -1, -1, 2]
    assert bfs.Graph.from_edges(*edges, node_count=6).ids.tolist() == list(range(6))


@pytest.mark.parametrize(
    ("sources", "targets", "node_count", "cause"),
    [
        ([1, 2], [1], None, "2 sources, but 1 targets"),
        ([1.0, np.nan], [1, 2], None, "sources: the id in row 1 is missing"),
        ([1, 2], ["a", None], None, "targets: the id in row 1 is missing"),
        (pd.Series(["a", None]), ["a", "b"], None, "row 1 is missing"),
        (pd.Series(["a", None], dtype="string"), ["a", "b"], None, "row 1 is missing"),
        (pd.Series([1, None], dtype="Int64"), [1, 2], None, "row 1 is missing"),
        (pa.array([1, None]), [1, 2], None, "row 1 is missing"),
        (np.ma.array([1, 2], mask=[0, 1]), [1, 2], None, "row 1 is missing"),
        ([1.5], [1], None, "not a whole number: 1.5"),
        (np.array([2.0**60]), [1], None, "too large to be exact as float64"),
        (np.array([2**24 + 1], np.float32), [1], None, "too large to be exact as float32"),
        ([0, 3], [1, 1], 3, "row 1 is out of range for 3 nodes: 3"),
        ([0], [-1], 3, "targets: the id in row 0 is out of range"),
        ([2**32], [0], 3, "out of range"),
        (["a"], ["b"], 3, "ids are integers from 0"),
        ([0], [0], -1, "node_count must be from 0"),
        (np.zeros((2, 2)), [1, 2], None, "one dimension"),
        (np.zeros((3, 2), int), None, None, "2 x E array; found ndarray of shape"),
        ([(0, 1), (2, 3)], None, None, "2 x E array; found list"),
        (pd.DataFrame({"a": [0, 1], "b": [2, 3]}), None, None, "found DataFrame"),
    ],
)
def test_bad_edges_are_refused_with_the_cause(sources, targets, node_count, cause):
    with pytest.raises(bfs.InputError, match=cause):
        bfs.Graph.from_edges(sources, targets, node_count=node_count)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda g: g.search(7), ValueError, "source 7 is not in the graph"),
        (lambda g: g.search("1"), ValueError, "'1' is not in the graph; its ids are like 1"),
        (lambda g: g.search(1.5), ValueError, "1.5 is not in the graph"),
        (lambda g: g.search(1, target=2**32 + 1), ValueError, "target 4294967297 is not"),
        (lambda g: g.search(1, max_depth=-1), ValueError, "max_depth must be from 0"),
        (lambda g: g.distances([1, -1]), ValueError, "source -1 is not"),
        (lambda g: g.centrality(np.array([True, False])), TypeError, "not bool"),
        (lambda g: g.paths([1, 2]), ValueError, "row 0 is not a source and a target"),
        (lambda g: g.paths(np.ones((2, 3))), ValueError, "expected two columns"),
        (lambda g: bfs.Graph(scipy.sparse.csr_array((2, 3))), ValueError, "not square"),
        (lambda g: bfs.Graph(np.eye(2)), TypeError, "csr_array for a dense matrix"),
        (lambda g: bfs.Graph.from_edges([1], [2], device="tpu"), ValueError, "device must be"),
        (lambda g: bfs.read("/no/such.mtx"), FileNotFoundError, "such.mtx"),
        (lambda g: bfs.read(__file__, format="gml"), ValueError, "format must be one of"),
    ],
)
def test_bad_calls_are_refused_with_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call(bfs.Graph.from_edges([1, 2], [2, 3]))


def test_reading_has_the_commands_options_warnings_and_errors(tmp_path):
    path = tmp_path / "g.txt"
    path.write_bytes(b"id;a;b\n1;Jos\xe9;x\n2;x;y\n3;y;z\n")
    with pytest.warns(bfs.ReadWarning, match=r"read as (the|an) edge"):
        bfs.read(path)
    graph = bfs.read(path, columns=("a", "b"), delimiter=";", undirected=True)
    assert graph.search("y").path("Jos\udce9") == ["y", "x", "Jos\udce9"]
    assert "columns 2 and 3" in repr(graph)
    assert bfs.read(path, columns=(2, 3), header=False).node_count == 6
    path.write_bytes(b"1 2\n\xff\n")
    with pytest.raises(bfs.InputError, match=r"g\.txt:2: expected two node ids"):
        bfs.read(path)


def test_a_search_is_the_commands(tmp_path):
    commands = "bfs generate web 12 g.mtx.gz && bfs run g.mtx.gz --source 9 --output out.csv"
    subprocess.run(commands, shell=True, cwd=tmp_path, check=True, capture_output=True)
    expected = pd.read_csv(tmp_path / "out.csv", index_col="node")
    found = bfs.read(tmp_path / "g.mtx.gz").search(9).to_pandas()
    assert len(found) > 100
    assert found.to_dict() == expected[["depth", "parent"]].to_dict()


@pytest.mark.skipif("BFS_GRAPHS" not in os.environ, reason="BFS_GRAPHS is not set")
def test_public_graphs():
    folder = pathlib.Path(os.environ["BFS_GRAPHS"])
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    rows = [row for row in rows if row["flags"] in ("", "--undirected")]
    assert rows
    for row in rows:
        if row["reached"] == "refuse":
            with pytest.raises(bfs.InputError):
                bfs.read(folder / row["file"])
            continue
        with warnings.catch_warnings(action="ignore"):
            graph = bfs.read(folder / row["file"], undirected=bool(row["flags"]))
        found = graph.centrality(int(row["source"]))
        assert [found.reached[0], found.depth_sum[0]] == [
            int(row["reached"]),
            int(row["depth_sum"]),
        ]
