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
if ! complaint=$(bash "$here/typst.sh" "$here/check_names.typ" "$pdf.names.pdf" "names=${MEMBERS:-}" 2>&1); then
  echo "Warning: no font here has $(grep -m1 -oP 'no font has <\K[^">]+' <<<"$complaint"), so the cover shows" \
    "empty boxes. Install one, such as Noto, or name its folder in TYPST_FONT_PATHS." >&2
fi
rm -f "$pdf.names.pdf"
echo "Wrote $pdf"
