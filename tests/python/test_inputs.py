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
    frame = graph.edges().to_pandas()
    return set(zip(frame.source.tolist(), frame.target.tolist(), strict=True))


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
    assert arcs_of(bfs.Graph.from_edges([1, "b"], ["b", 2])) == {(1, "b"), ("b", 2)}
    ranges = bfs.Graph.from_edges([range(1), range(2)], [range(2), range(3)])
    assert ranges.search(range(2)).depth.tolist() == [-1, 0, 1]
    assert bfs.Graph.from_edges([True], ["yes"]).search([True]).depth.tolist() == [0, 1]
    grid = bfs.Graph.from_edges([(0, 0), (0, 1)], [(0, 1), (1, 1)])
    assert grid.search((0, 0)).path((1, 1)) == [(0, 0), (0, 1), (1, 1)]
    assert grid.search(((0, 0), (1, 1))).depth.tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        iter,
        np.array,
        pd.Series,
        pd.Categorical,
        pa.array,
        lambda ids: pd.Series(ids, dtype=object),
        lambda ids: pd.Series(ids, dtype="string[python]"),
        lambda ids: pd.Series(ids, dtype=pd.ArrowDtype(pa.string())),
        lambda ids: pd.Series(["unused", *ids], dtype="category")[1:],
        lambda ids: pa.array(["cut off", *ids], pa.large_string())[1:],
        lambda ids: pa.chunked_array([ids[:1], ids[1:]]).dictionary_encode(),
    ],
)
def test_text_in_any_container_is_numbered_as_it_first_appears(form):
    ends = np.random.default_rng(0).integers(0, 9000, (20_000, 2)).tolist()
    pairs = [(f"é{source}", f"é{target}") for source, target in ends]
    sources, targets = map(list, zip(*pairs, strict=True))
    graph = bfs.Graph.from_edges(form(sources), form(targets))
    assert graph.ids.tolist() == list(dict.fromkeys(name for pair in pairs for name in pair))
    assert arcs_of(graph) == {(source, target) for source, target in pairs if source != target}


def test_text_that_is_not_unicode_is_kept():
    assert bfs.Graph.from_edges(["Jos\udce9"], ["a\0"]).ids.tolist() == ["Jos\udce9", "a\0"]


@pytest.mark.parametrize(
    ("sources", "targets"),
    [
        ([1, 2], ["2", "3"]),
        (np.array([1.0, 2.0]), pd.Series(["2", "3"])),
        (["1", "2.0"], [2, 3]),
        ([b"1", b"2"], ["2", "3"]),
    ],
)
def test_one_id_in_two_types_gets_a_warning(sources, targets):
    with pytest.warns(UserWarning, match="are two nodes; give both columns one type") as caught:
        assert len(bfs.Graph.from_edges(sources, targets)) == 4
    assert caught[0].filename == __file__


PAIRS = [(10, 20), (20, 30), (50, 10)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "table",
    [
        lambda: PAIRS,
        lambda: iter(PAIRS),
        lambda: dict(PAIRS).items(),
        lambda: np.array(PAIRS),
        lambda: pd.Series(PAIRS),
        lambda: pd.DataFrame(PAIRS),
        lambda: pd.DataFrame(PAIRS, columns=["user", "friend"]),
        lambda: pd.DataFrame(PAIRS, columns=["source", "target"])[["target", "source"]],
        lambda: pd.DataFrame({"km": 1.5, "To Node": [20, 30, 10], "from_id": [10, 20, 50]}),
        lambda: pd.DataFrame({"package": [20, 30, 10], "source": [10, 20, 50]}),
        lambda: pd.DataFrame({"target": [20, 30, 10], "user": [10, 20, 50]}),
        lambda: pa.table({"dst": [20, 30, 10], "src": [10, 20, 50]}),
    ],
)
def test_edges_and_pairs_in_one_table(table):
    graph = bfs.Graph.from_edges(table())
    assert graph.ids.tolist() == [10, 20, 30, 50]
    assert arcs_of(graph) == set(PAIRS)
    assert list(graph.paths(table())) == list(map(list, PAIRS))
    assert graph.pair_distances(np.array(PAIRS).T).tolist() == [1, 1, 1]


def test_a_square_array_keeps_its_meaning_and_gets_a_warning():
    square = np.array([[0, 1], [2, 3]])
    with pytest.warns(UserWarning, match="read by columns"):
        graph = bfs.Graph.from_edges(square)
    assert arcs_of(graph) == {(0, 2), (1, 3)}
    with pytest.warns(UserWarning, match="read by rows"):
        assert graph.pair_distances(square).tolist() == [-1, -1]
    assert arcs_of(bfs.Graph.from_edges(square.tolist())) == {(0, 1), (2, 3)}


def test_an_edge_index_or_a_node_count_makes_ids_positions():
    edges = np.array([[0, 1, 1], [1, 4, 4]])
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
        (np.zeros((3, 3), int), None, None, "two columns or two rows, found the shape"),
        ([(0, 1), (2, 3, 0.5)], None, None, "row 1 is not a source and a target"),
        ("edges.csv", None, None, "expected a table or a list of pairs"),
        (pd.DataFrame({"a": [0], "b": [2], "c": [1]}), None, None, "one headed source and one"),
        (["a", "b"], ["c", ""], None, "targets: the id in row 1 is missing"),
        (pd.Categorical(["a", None]), ["a", "b"], None, "sources: the id in row 1 is missing"),
        (pa.array(["a", None]), ["a", "b"], None, "sources: the id in row 1 is missing"),
        (["a", "b"], ["c"], None, "2 sources, but 1 targets"),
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
        (lambda g: g.centrality(np.array([True, False])), TypeError, "not booleans; graph.ids"),
        (lambda g: g.search([False, False, True]), TypeError, "source: expected ids, not booleans"),
        (lambda g: g.search(True), TypeError, "not booleans"),
        (lambda g: g.subgraph([1, np.True_]), TypeError, "not booleans"),
        (lambda g: g.paths([(1, True)]), TypeError, "target: expected ids, not booleans"),
        (lambda g: bfs.Graph.from_edges([1], ["a"]).search([True]), TypeError, "not booleans"),
        (lambda g: g.search(1, target=[2, 3]), ValueError, "target must be one id, not several"),
        (lambda g: g.search(1).path(np.array([2, 3])), ValueError, "target must be one id"),
        (lambda g: g.distances(targets=[2, 9]), ValueError, "target 9 is not in the graph"),
        (lambda g: g.paths([1, 2]), ValueError, "row 0 is not a source and a target"),
        (lambda g: g.paths([[1, 1, 2], [2, 3, 3]]), ValueError, "2 x E table must be an array"),
        (lambda g: g.paths(np.ones((3, 3))), ValueError, "expected two columns"),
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
