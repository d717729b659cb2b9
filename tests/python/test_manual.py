"""The examples of the manual and the README, as they are printed."""

import doctest
import pathlib
import re
import subprocess

import pytest

ROOT = pathlib.Path(__file__).parents[2]


def blocks_of(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.fixture(autouse=True)
def _folder_with_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = "bfs generate kron 10 graph.sg && bfs generate circuit in1 in2 in3 in4"
    subprocess.run(commands, shell=True, check=True, capture_output=True)


def test_the_manual():
    text = "\n".join(blocks_of("docs/python.md", "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(examples)
    assert failed == 0
    assert attempted > 20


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
