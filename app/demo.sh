#!/bin/sh
# Runs one step on a generated circuit with every strategy that this machine can run, and checks
# each against the sequential result. Then a whole search, and a route.
# Usage: demo.sh BFS FOLDER
set -eu
bfs=$1
folder=$2
mkdir -p "$folder"
set -- "$folder/input1.raw" "$folder/input2.raw" "$folder/input3.raw" "$folder/input4.raw"

"$bfs" generate circuit "$@"
echo
"$bfs" sequential "$@" "$folder/sequential.out" "$folder/sequential.next"
echo
if "$bfs" devices 2>&1; then
  strategies="global block scan step" device=gpu
else
  echo "Skipping global, block and scan, which need a GPU."
  strategies=step device=cpu
fi

for strategy in $strategies; do
  option=
  if [ "$strategy" = step ]; then option=--device=$device; fi
  echo
  "$bfs" "$strategy" "$@" "$folder/$strategy.out" "$folder/$strategy.next" ${option:+"$option"}
  "$bfs" compare outputs "$folder/sequential.out" "$folder/$strategy.out"
  "$bfs" compare next "$folder/sequential.next" "$folder/$strategy.next"
done
echo
echo "Every strategy that ran gave the sequential result."
echo
echo "A whole search:"
"$bfs" generate kron 18 "$folder/graph.sg"
"$bfs" run "$folder/graph.sg" --output "$folder/depths.csv"
echo
echo "A route:"
"$bfs" route "$(dirname "$0")/../docs/examples/board.map" --from 2,3 --to 116,50 --image "$folder/route.png"
echo
echo "The files are in $folder; look at route.png."
