#!/usr/bin/env bash
# Runs the GPU tests, shortened, under compute-sanitizer's tools.  Usage: sanitize.sh TESTS JOBS
# A tool spends most of its time on one core of the host, so each test gets a process of its own.
set -euo pipefail
export BFS_REQUIRE_GPU=1 BFS_QUICK_TESTS=1 TESTS=$1
"$TESTS" --count --test-suite=gpu >/dev/null # fails at once without a GPU

# Prints a line for each test that a tool gets: the tool, the suites and the test's number in them.
list() {
  local count
  count=$("$TESTS" --count --test-suite="$2" | sed -n 's/.*current filters: //p')
  seq -f "$1 '$2' %g" "$count"
}

check() {
  local log name verdict=passed
  log=$(compute-sanitizer --tool "$1" --error-exitcode 1 "$TESTS" --test-suite="$2" --first="$3" \
    --last="$3" --duration 2>&1) || verdict=FAILED
  name=$(grep -E '^[0-9.]+ s: ' <<<"$log") || verdict=FAILED
  echo "$1 $verdict in $name"
  [ "$verdict" = passed ] || { echo "$log" && return 1; }
}
export -f check

{
  list racecheck gpu
  list memcheck 'gpu,gpu: no racecheck'
  list synccheck 'gpu,gpu: no racecheck'
} | xargs -L 1 -P "$2" bash -c 'check "$@"' check
echo "The sanitizers found nothing."
