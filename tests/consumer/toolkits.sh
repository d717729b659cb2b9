#!/usr/bin/env bash
# How the build chooses its toolkit and its cards, with stand-ins for an old nvcc and for a GPU.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

stand_in() {
  mkdir -p "$work/$1"
  printf '#!/bin/sh\n%s\n' "$3" >"$work/$1/$2"
  chmod +x "$work/$1/$2"
}
stand_in old nvcc 'echo "Cuda compilation tools, release 11.8, V11.8.89"'
stand_in broken nvcc 'echo "release 12.0,"; echo "error: unsupported GNU version" >&2; exit 1'
stand_in l4 nvidia-smi 'echo 8.9'
stand_in none nvidia-smi 'exit 9'

# All in one build folder, so that nothing stale may stay in its cache.
expect() {
  PATH=$work/$1:$PATH cmake -S "$checkout" -B "$work/build" -DBFS_PROGRAMS=OFF "${@:3}" >"$work/log"
  grep -F "$2" "$work/log" || { cat "$work/log" && exit 1; }
}
expect old "is CUDA 11.8, which is too old"
expect broken "unsupported GNU version"
expect l4 "building for this machine's card, sm_89"
grep -q 'sm_89' "$work/build/compile_commands.json"
expect none "building for sm_75, sm_80 and sm_90"
expect l4 "building for sm_75, sm_80 and sm_90" -DBFS_PORTABLE=ON
grep -q 'sm_75.*sm_80.*sm_90' "$work/build/compile_commands.json"
