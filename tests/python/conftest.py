import os

import numpy as np
import pytest
import scipy.sparse

import bfs


@pytest.fixture(scope="session")
def gpu():
    try:
        bfs.Graph.from_edges([0], [1], device="gpu").search(0)
    except bfs.GpuUnavailable as error:
        if os.environ.get("BFS_REQUIRE_GPU"):
            raise
        pytest.skip(str(error))


@pytest.fixture(params=["cpu", "gpu"])
def device(request):
    if request.param == "gpu":
        request.getfixturevalue("gpu")
    return request.param


@pytest.fixture(params=range(12))
def matrix(request):
    """Sparse enough to have nodes that cannot be reached, with loops and repeats."""
    random = np.random.default_rng(request.param)
    nodes = int(random.integers(2, 400))
    rows, columns = random.integers(0, nodes, (2, int(nodes * random.uniform(0.5, 4))))
    return scipy.sparse.coo_array((np.ones(len(rows)), (rows, columns)), shape=(nodes, nodes))
