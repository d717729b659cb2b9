#!/usr/bin/env bash
# Builds dist/bfs-*.whl for other machines.  Usage: [PYTHON=python3.12] wheel.sh BUILD
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$(realpath -m "$1")/wheel
rm -rf "$tools"
"${PYTHON:-python3}" -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check auditwheel build patchelf

# It has its own C++ library, since conda's may be older than the compiler's. An installed libarchive
# would bring an XML parser and ICU along.
options=(-DBFS_PORTABLE=ON -DCMAKE_DISABLE_FIND_PACKAGE_LibArchive=ON)
CMAKE_ARGS="${options[*]} ${CMAKE_ARGS:-}" LDFLAGS="-static-libstdc++ -static-libgcc ${LDFLAGS:-}" \
  "$tools/bin/python" -m build --outdir "$tools/unrepaired" --config-setting build-dir=build
PATH=$tools/bin:$PATH auditwheel repair --wheel-dir "${DIST:-dist}" "$tools"/unrepaired/*.whl
