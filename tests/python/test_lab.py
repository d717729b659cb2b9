import subprocess

import numpy as np
import pytest

import bfs


def test_the_step_is_the_sequential_programs(tmp_path, device):
    commands = "bfs generate circuit 1 2 3 4 && bfs sequential 1 2 3 4 outputs next"
    subprocess.run(commands, shell=True, cwd=tmp_path, check=True, capture_output=True)
    outputs, level = (np.loadtxt(tmp_path / name, skiprows=1) for name in ("outputs", "next"))
    circuit = bfs.read_circuit(*(tmp_path / name for name in "1234"))
    on_gpu = ["fastest", "global_queue", "block_queue", "scan"]
    for strategy in on_gpu if device == "gpu" else ["fastest", "sequential"]:
        result = bfs.step(circuit, strategy, device=device)
        assert result.device == device
        assert np.array_equal(result.outputs, outputs)
        assert np.array_equal(np.sort(result.next_level), np.sort(level))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"nodes": [[1, 0, 1, 1], [0, 6, 1, -1]]}, "nodes: row 1 is out of range"),
        ({"nodes": [[1, 0, 1], [0, 0, 1]]}, "rows of visited, gate, input and output"),
        ({"neighbors": [2**32 + 1]}, "neighbors: row 0 is out of range"),
        ({"neighbors": [2]}, "out of range"),
        ({"offsets": []}, "offset"),
        ({"frontier": [1]}, "frontier"),
    ],
)
def test_a_bad_circuit_is_refused(change, cause):
    circuit = bfs.Circuit([0, 1, 1], [1], [[1, 0, 1, 1], [0, 2, 1, -1]], [0])
    assert bfs.step(circuit).outputs.tolist() == [1, 0]
    with pytest.raises(bfs.InputError, match=cause):
        bfs.step(circuit._replace(**change))
