#!/usr/bin/env bash
# Fuzzes every parser, several at a time.  Usage: run.sh FOLDER_WITH_THE_FUZZERS SECONDS_EACH
set -euo pipefail
cd "$1"

seed() {
  mkdir -p "corpus/$1" corpus/auto
  printf '%b' "$2" >"corpus/$1/seed-${#2}"
  cp "corpus/$1/seed-${#2}" "corpus/auto/$1-${#2}"
  gzip <"corpus/$1/seed-${#2}" >"corpus/auto/$1-${#2}.gz"
}
zeros='\0\0\0\0\0\0\0'
seed edges '% sym\n% 2 3 3\n1 2\n2 -3 0.5\n'
seed edges '# Nodes: 3 Edges: 2\nid,source,target\n1,"a, ""b""",c\n2,c,05\n'
seed edges '\xff\xfe1\0 \x002\0\n\0'
seed edges 'Title\nn;from_x;to_x;Type\n1;NA;1,23457E+17;Directed\n2;"\\N";-;Undirected\n'
seed edges 'a is b 1\nb is c 2\nc of a 3\n#N/A is a 4\n'
seed columns 'x\nw,b,a\n0,1,2\n1,2,3\n2,8,9\n'
seed mtx '%%MatrixMarket matrix coordinate real symmetric\n% c\n3 3 2\n2 1 .5\n3 2 1\n'
seed dimacs 'c x\np sp 3 2\na 1 2 5\na 2 3 5\n'
seed metis '3 2 11 1\n7 2 1\n7 1 1 3 1\n7 2 1\n'
seed sg "\\0\\x02$zeros\\x02$zeros\\0$zeros\\x01$zeros\\x02$zeros\\x01\\0\\0\\0\\0\\0\\0\\0"
seed ids 'bfs-ids 1\ngraph 2 1 0\nintegers\n-1\n5\n'
seed pairs ',to,from\n0,"a b",1\n1,=c,1\n'
seed sources 'id\n"a b",,\n1\n'
seed map 'type octile\nheight 2\nwidth 2\nmap\n.@\nT.\n'
seed map 'P2\n# c\n2 1 9\n0 9\n'
seed map 'P5 1 1 999\n\x01\x01'
png='\x89PNG\x0d\x0a\x1a\x0a\x00\x00\x00\x0dIHDR\x00\x00\x00\x02\x00\x00\x00\x01\x10\x00\x00\x00\x01\xf6\xde\xcc\x83'
seed map "$png"'\x00\x00\x00\x0eIDAT\x78\x9c\x63\x60\x60\x60\xf8\xff\x1f\x00\x03\x03\x01\xff\x32\x87\x03\x6a'
seed lab '3\n0\n1\n1\n&1\n1\n&2\n1,0,1,1\n0,4,1,-1\n&1\n0\n'

mkdir -p members/g
cp corpus/edges/seed-* members/g/
printf '1 2\n' | tee members/g/g.e >members/g/out.g
printf '3\n' >members/g/g.v
for kind in paxr zip; do
  cmake -E chdir members cmake -E tar cf "../corpus/auto/ldbc.$kind" --format=$kind g/g.e g/g.v
done
for letter in z j J; do
  cmake -E chdir members cmake -E tar "c${letter}f" "../corpus/auto/konect.$letter" g
done

jobs=$(nproc) # before OMP_NUM_THREADS, which nproc obeys
export OMP_NUM_THREADS=1
status=0
printf '%s\n' fuzz_* | sed 's/^fuzz_//' | xargs -P "$jobs" -I{} sh -c \
  "./fuzz_{} corpus/{} -max_total_time=$2 -timeout=10 -artifact_prefix=finding-{}- >{}.log 2>&1" ||
  status=$?
tail -n 1 ./*.log
exit $status
