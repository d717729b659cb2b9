"""Threads, forks, progress and Ctrl-C."""

import concurrent.futures
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import bfs


def random_graph(device="cpu"):
    """Large enough for the CPU to search it on several threads."""
    edges = np.random.default_rng(1).integers(0, 100_000, (2, 800_000))
    return bfs.Graph.from_edges(edges, device=device, threads=2)


def endless_job():
    """All searches of this take hours."""
    nodes = np.arange(2_000_000)
    return bfs.Graph.from_edges(nodes, np.roll(nodes, 1), undirected=True, device="cpu")


def test_threads_share_a_graph(device):
    graph = random_graph(device)
    expected = random_graph().distances(range(16)).depth

    def search(source):
        return graph.search(source).depth if source % 4 else graph.distances(source)[0]

    with concurrent.futures.ThreadPoolExecutor(6) as pool:
        assert np.array_equal(list(pool.map(search, range(16))), expected)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_limit_on_gpu_memory_changes_no_result(gpu):
    edges = np.random.default_rng(2).integers(0, 20_000, (2, 5_000_000))
    expected = bfs.Graph.from_edges(edges, device="cpu").distances(range(8)).depth
    graph = bfs.Graph.from_edges(edges, device="gpu", gpu_memory=9e6)
    for source in (0, 1):
        assert np.array_equal(graph.distances(range(8)), expected)
        assert np.array_equal(graph.search(source).depth, expected[source])
    with pytest.raises(bfs.GpuOutOfMemory, match="left of the limit"):
        bfs.Graph.from_edges(edges, device="gpu", gpu_memory=1e5).search(0)
    pinned = bfs.Graph.from_edges(edges, gpu_memory=9e6)
    pinned.search(0)
    assert np.array_equal(in_forked_child(lambda: pinned.search(1).depth), expected[1])


def in_forked_child(work):
    """What `work` returns or raises there."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def run():
        try:
            sender.send(work())
        except Exception as error:
            sender.send(error)

    child = context.Process(target=run)
    child.start()
    try:
        assert receiver.poll(60), "the child hangs"
        return receiver.recv()
    finally:
        child.kill()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_searches_or_says_why_not(device):
    graph = random_graph(device)

    def work(searched):
        return int(searched.search(0).depth.sum()), searched.centrality(range(99)).reached.tolist()

    expected = work(graph)
    assert in_forked_child(lambda: work(random_graph("auto"))) == expected
    outcome = in_forked_child(lambda: work(graph))
    if device == "cpu":
        assert outcome == expected
    else:
        assert isinstance(outcome, bfs.GpuUnavailable)
        assert "spawn" in str(outcome)
        assert isinstance(in_forked_child(lambda: work(random_graph("gpu"))), bfs.GpuError)
    assert work(graph) == expected


def test_ctrl_c_stops_a_call_and_the_graph_stays_usable(request):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))
    graph = endless_job()
    interrupt = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    interrupt.start()
    with pytest.raises(KeyboardInterrupt):
        graph.centrality()
    assert graph.centrality(0).eccentricity.tolist() == [1_000_000]


def test_the_process_exits_well_while_daemon_threads_search(device):
    script = f"""
import threading, time, numpy as np, bfs
nodes = np.arange(200_000)
large = bfs.Graph.from_edges(nodes, np.roll(nodes, 1), device="{device}")
small = bfs.Graph.from_edges(nodes[:2000], nodes[1:2001], device="{device}")
small.search(0)

def repeat(query):
    while True:
        query()

for query in large.centrality, small.diameter, lambda: small.search(0), small.edges:
    threading.Thread(target=repeat, args=[query], daemon=True).start()
time.sleep(0.1)
"""
    for _ in range(2):
        run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
        assert (run.returncode, run.stderr) == (0, b"")


def test_progress_is_reported_and_may_stop_the_call(capsys):
    reports = []
    random_graph().centrality(range(9), progress=lambda *report: reports.append(report))
    assert reports[-1] == (9, 9)
    random_graph().distances([0], progress=True)
    assert capsys.readouterr().err.endswith("100%\n")
    with pytest.raises(ZeroDivisionError):
        endless_job().centrality(progress=lambda done, total: done / 0)
