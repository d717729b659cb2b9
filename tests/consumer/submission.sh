#!/usr/bin/env bash
# Makes the lab's report and its zip, and builds the programs from the zip as the marker would.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$checkout"

make report
make report RESULTS=tests/released/lab.json MEMBERS=$'A\xf4\x8f\xbf\xbc:1' 2>&1 | grep "no font here has"
bash docs/report/typst.sh docs/results/chart.typ "$work/chart.svg"
make submission RESULTS=docs/results/lab-h100.json GROUP=9
mv Group_09_Lab_3.zip Group_09_Lab_3_Report.pdf "$work"

cd "$work"
cmake -E tar tf Group_09_Lab_3.zip | grep -x Group_09_Lab_3_Report.pdf
cmake -E tar xf Group_09_Lab_3.zip
cd Group_09_Lab_3
cmake -S . -B build -DBFS_TESTS=OFF -DBFS_WERROR=ON >/dev/null # the flags of the objects in ccache
CCACHE_BASEDIR=$work make >make.log
"$checkout/bfs" generate circuit in1 in2 in3 in4
./sequential in1 in2 in3 in4 out next
"$checkout/bfs" verify --exact in1 in2 in3 in4 out next
