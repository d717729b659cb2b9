#!/usr/bin/env bash
# Installs the Python package as others do, outside the checkout, into environments that have nothing
# else: one wheel in two versions of Python, and the last commit without CUDA.
set -Eeuo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "$0:$LINENO failed: $BASH_COMMAND" >&2' ERR
cd "$work"
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1
# With the flags and the relative paths of the checkout's own build, ccache has most objects already.
export TMPDIR=$work CCACHE_BASEDIR=$work CMAKE_GENERATOR="Unix Makefiles" CMAKE_ARGS=-DBFS_WERROR=ON

install_and_use() {
  "$1/bin/pip" install "${@:2}"
  printf 'from,to\nann,bob\nbob,cy\n' >in.csv
  "$1/bin/bfs" convert in.csv graph.sg.gz
  test "$("$1/bin/python" -c 'import bfs; print(*bfs.read("graph.sg.gz").search("ann").path("cy"))')" = \
    "ann bob cy"
  test "$("$1/bin/python" -c 'import bfs; print("bfs", bfs.__version__)')" = "$("$1/bin/bfs" --version)"
  test -d "$(echo "$1"/lib/python3.??/site-packages/"$("$1/bin/bfs" --version | tr ' ' -)".dist-info)"
  "$1/bin/pip" install networkx
  test "$("$1/bin/python" -c 'import networkx as n; print(n.radius(n.path_graph(9), backend="bfs"))')" = 4
  test -f "$(echo "$1"/lib/python3.??/site-packages/bfs/py.typed)"
  echo "The package works from $1."
}

conda() { micromamba create --quiet --yes --channel conda-forge --prefix "$work/$1" "${@:2}"; }
conda conda python=3.12 pip libstdcxx-ng=11 # an older C++ library than the compiler's
conda newer python=3.13
PYTHON=$work/conda/bin/python DIST=$work/dist make -C "$checkout" wheel >wheel.log 2>&1 ||
  { cat wheel.log && exit 1; }
wheel=$(ls dist/bfs-*-cp312-abi3-manylinux*.whl)
install_and_use conda "$wheel"
newer/bin/python -m venv venv
install_and_use venv "$wheel"

site=$(echo venv/lib/*/site-packages)
for library in CLI11 fmt nlohmann_json libarchive nanobind robin_map cub thrust "$site"/bfs.libs/*; do
  name=$(basename "$library" | sed 's/[-.].*//; s/png16/png/')
  grep -qi copyright "$site"/bfs-*.dist-info/licenses/"$name".txt
done

python3 -m venv git
install_and_use git "git+file://$checkout" --config-settings cmake.define.BFS_CUDA=OFF \
  --config-settings build-dir=build
