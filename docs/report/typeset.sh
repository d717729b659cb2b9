#!/usr/bin/env bash
# Makes the report, measuring first unless there are results. GROUP and MEMBERS fill the cover.
# Usage: typeset.sh PDF [RESULTS] [LAB_DATA_FOLDER]
set -euo pipefail
pdf=$1 results=${2:-} data=${3:-}
here=$(dirname "$0")
mkdir -p "$(dirname "$pdf")"

if [ -z "$results" ]; then
  results=${pdf%.pdf}.json
  inputs=()
  if [ -n "$data" ]; then inputs=("$data"/input{1,2,3,4}.raw); fi
  ./bfs bench lab "${inputs[@]}" --study --json "$results"
  echo "The results are in $results. To typeset them again or elsewhere: make report RESULTS=$results"
fi
bash "$here/typst.sh" "$here/report.typ" "$pdf" "results=$(realpath -e "$results")" \
  "group=${GROUP:-}" "members=${MEMBERS:-}"
echo "Wrote $pdf"
