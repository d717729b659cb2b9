#!/usr/bin/env bash
# Runs Typst from the PATH, or from its Python package, which has no command.
# Usage: typst.sh SOURCE OUTPUT [NAME=VALUE...]
set -euo pipefail

if command -v typst >/dev/null; then
  inputs=("${@:3}")
  typst compile --root / "${inputs[@]/#/--input=}" "$1" "$2"
elif python3 -c 'import typst' 2>/dev/null; then
  python3 -c 'import sys, typst; typst.compile(sys.argv[1], output=sys.argv[2], root="/",
    sys_inputs=dict(word.split("=", 1) for word in sys.argv[3:]))' "$@"
else
  echo "This needs Typst: 'pip install typst' or 'conda install -c conda-forge typst'." >&2
  exit 2
fi
