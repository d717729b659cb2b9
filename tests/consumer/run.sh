#!/usr/bin/env bash
# Uses the project as others do, outside the checkout: the programs and the library from a tarball,
# and the library through FetchContent from the last commit.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make -C "$checkout" install package PREFIX="$work/installed" >"$work/install.log"
cd "$work"
mkdir unpacked
tar -xf "$checkout"/build/bfs-*.tar.gz -C unpacked --strip-components=1
diff <(cd installed && find . | sort) <(cd unpacked && find . | sort)
for library in CLI11 fmt nlohmann_json libarchive zlib libpng cub thrust; do
  grep -qi copyright "unpacked/share/doc/bfs/notices/$library.txt"
done
grep -q "PACKAGE_VERSION \"$(unpacked/bin/bfs --version | cut -d ' ' -f 2)\"" unpacked/lib*/cmake/bfs/*Version.cmake

installed/bin/bfs generate circuit in1 in2 in3 in4
installed/bin/sequential in1 in2 in3 in4 out next
unpacked/bin/bfs verify --exact in1 in2 in3 in4 out next

c++ -std=c++20 -fsyntax-only -Iinstalled/include "$checkout/tests/released/program.cpp"

printf 'from,to\nann,bob\nbob,cy\n' >graph.csv
cp -R "$checkout/docs/examples" examples
build_examples() {
  cmake -S examples -B "$1" "${@:2}" >"$1.log"
  cmake --build "$1" --parallel "$(nproc)" >>"$1.log"
  test "$("$1/search" graph.csv ann cy)" = "ann -> bob -> cy"
  echo "The example works by $1."
}
build_examples find_package -DCMAKE_PREFIX_PATH="$work/unpacked"
if unpacked/bin/bfs devices >/dev/null 2>&1; then
  test "$(find_package/search_on_device)" = "3 nodes reached"
  echo "The CUDA example works."
fi
# With the flags and the relative paths of the checkout's own build, ccache has the objects already.
git clone --quiet "$checkout" clone
CCACHE_BASEDIR=$work build_examples FetchContent -DBFS_REPOSITORY="file://$checkout" -DBFS_TAG=HEAD \
  -DFETCHCONTENT_SOURCE_DIR_BFS="$work/clone" -DFETCHCONTENT_BASE_DIR="$work/clone" \
  -DCMAKE_BUILD_TYPE=Release -DBFS_WERROR=ON
