#!/usr/bin/env bash
# Builds the Python package in BUILD/python and tests it.  Usage: run.sh BUILD JOBS [PYTEST OPTIONS]
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$(realpath "$1")
python=${PYTHON:-python3}

has_tools() {
  "$1" -c "import nanobind, networkx, pandas, pyarrow, pytest, scikit_build_core, scipy${2:+, $2}" 2>/dev/null
}

# A Python that lacks only Matplotlib may be unable to install it, and skips one test.
if ! has_tools "$python"; then
  has_tools "$build/venv/bin/python" matplotlib || {
    "$python" -m venv --system-site-packages "$build/venv" &&
      "$build/venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --requirement tests/python/requirements.txt
  } || {
    echo "The Python tests need Python 3.11 or later with venv and headers (python3-venv and" \
      "python3-dev); name one in PYTHON. To test the rest alone, run make test-cpp." >&2
    exit 1
  }
  python=$build/venv/bin/python
fi

cmake -S . -B "$build" -DBFS_PYTHON=ON -DPython_EXECUTABLE="$(command -v "$python")" >/dev/null
cmake --build "$build" --parallel "$2" --target bfs_python

# The package as an installer would lay it out, without building the library a second time.
find "$build/python" -mindepth 1 -maxdepth 2 ! -name bfs ! -name '*.so' -prune -exec rm -r {} +
cp -R app/python/bfs app/python/_bfs_networkx "$build/python/"
"$python" -c 'import sys, scikit_build_core.build as b; b.prepare_metadata_for_build_wheel(sys.argv[1])' \
  "$build/python" >/dev/null

PATH=$build/bin:$PATH PYTHONPATH=$build/python PYTHONDONTWRITEBYTECODE=1 "$python" -m pytest "${@:3}"
