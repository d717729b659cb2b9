#!/usr/bin/env bash
# Packs the report, and the source that builds the programs, under the names that the lab asks for.
# Usage: GROUP=9 [REPORT_NAME=...] submit.sh PDF|--check
set -euo pipefail

if ! [[ ${GROUP:-} =~ ^[0-9]{1,6}$ ]]; then
  echo "Give the group's number: make submission GROUP=9 MEMBERS='NAME:ID; NAME:ID'" >&2
  exit 2
fi
name=$(printf 'Group_%02d_Lab_3' "$((10#$GROUP))")
report=${REPORT_NAME:-${name}_Report.pdf}
report=${report%.pdf}.pdf
if [[ $report == */* ]]; then
  echo "REPORT_NAME must be a file name, with no folder." >&2
  exit 2
fi
if [ "$1" = --check ]; then exit; fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/$name"
tar -cf - --exclude={app/python,app/mpi,app/demo.sh,lib/src/mpi,.clang-tidy} \
  app lib third_party CMakeLists.txt | tar -xf - -C "$stage/$name"
cp "$(dirname "$0")"/submission/* "$stage/$name"
cp "$1" "$stage/$report"
(cd "$stage" && cmake -E tar cf "$name.zip" --format=zip -- "$name" "$report")
mv "$stage/$name.zip" "$stage/$report" .
echo "Wrote $name.zip and $report"
