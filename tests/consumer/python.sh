#!/usr/bin/env bash
# Installs the Python package as others do, outside the checkout: a wheel built from the sdist, and
# the last commit without CUDA. Each goes into an environment that has nothing else.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1 CUDAARCHS=75-virtual
export CMAKE_ARGS=-DCMAKE_CXX_FLAGS_RELEASE=-O0 # this checks the packaging, so spare the optimizer

install_and_use() {
  python3 -m venv "$1"
  "$1/bin/pip" install "${@:2}"
  printf 'from,to\nann,bob\nbob,cy\n' >in.csv
  "$1/bin/bfs" convert in.csv graph.sg.gz
  test "$("$1/bin/python" -c 'import bfs; print(*bfs.read("graph.sg.gz").search("ann").path("cy"))')" = \
    "ann bob cy"
  "$1/bin/pip" install networkx
  test "$("$1/bin/python" -c 'import networkx as n; print(n.radius(n.path_graph(9), backend="bfs"))')" = 4
  test -f "$(echo "$1"/lib/*/site-packages/bfs/py.typed)"
  echo "The package works from $1."
}

python3 -m venv builder
builder/bin/pip install build
builder/bin/python -m build --outdir dist "$checkout" >build.log
install_and_use wheel dist/*.whl
install_and_use git "git+file://$checkout" --config-settings cmake.define.BFS_CUDA=OFF
