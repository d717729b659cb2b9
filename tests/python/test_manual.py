"""The examples of the manual and the README, as they are printed."""

import doctest
import os
import pathlib
import re
import subprocess

import pytest

ROOT = pathlib.Path(__file__).parents[2]
GRAPHS = pathlib.Path(os.environ["BFS_GRAPHS"]).resolve() if "BFS_GRAPHS" in os.environ else None


def blocks_of(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.fixture(autouse=True)
def _folder_with_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = "bfs generate kron 10 graph.sg && bfs generate circuit in1 in2 in3 in4"
    subprocess.run(commands, shell=True, check=True, capture_output=True)


def check_examples(page):
    text = "\n".join(blocks_of(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(examples)
    assert failed == 0
    assert attempted > 15


def test_the_manual():
    check_examples("docs/python.md")


def test_the_analysis_of_a_public_network():
    if GRAPHS is None:
        pytest.skip("BFS_GRAPHS does not name the folder of public graphs")
    pytest.importorskip("matplotlib").use("agg")
    pathlib.Path("facebook_combined.txt").symlink_to(GRAPHS / "facebook_combined.txt")
    check_examples("docs/analysis.md")
    assert pathlib.Path("facebook.png").read_bytes().startswith(b"\x89PNG")


def test_the_manuals_gpu_example(gpu):
    pytest.importorskip("torch")
    names = {}
    exec(*blocks_of("docs/python.md", "python"), names)
    assert names["depth"].is_cuda
    assert names["depth"].tolist() == [0, 1, 2, -1]


def test_the_readme():
    names = {}
    exec(*blocks_of("README.md", "python"), names)
    assert len(names["closeness"]) == 1024


def test_the_tutorial_quotes_the_kernels():
    files = [*ROOT.glob("lib/src/step/*.c*"), ROOT / "app/lab/textbook.cu"]
    source = {line.strip() for file in files for line in file.read_text().splitlines()}
    blocks = blocks_of("docs/tutorial.md", "cpp")
    assert len(blocks) == 7
    quoted = {line.strip() for block in blocks for line in block.splitlines()}
    assert quoted - source == {"// ..."}


def test_the_tutorials_commands(gpu):
    commands = [line for block in blocks_of("docs/tutorial.md", "sh") for line in block.split("./")]
    runs = [command for command in commands if command.startswith("bfs ")]
    assert len(runs) > 7
    for command in runs:
        subprocess.run(command, shell=True, check=True, capture_output=True)


def test_the_tutorials_race_has_the_answer_that_it_says():
    files = sorted(ROOT.glob("docs/examples/race/input?.raw"))
    subprocess.run(["bfs", "sequential", *files, "out", "next"], check=True, capture_output=True)
    assert pathlib.Path("out").read_text().split() == ["5", "1", "0", "1", "1", "0"]
