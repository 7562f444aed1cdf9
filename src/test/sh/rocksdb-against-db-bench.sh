#!/usr/bin/env bash
# Times for each entry over db_bench's, in alternating turns: plain Java loops on db_bench's own
# release, the same loops on ours, and kvbench. It needs "mvn -Dquick -DskipTests package" first.
#
#   rocksdb-against-db-bench.sh [turns] [db_bench's version]
set -euo pipefail
cd "$(dirname "$0")/../../.."
turns=${1:-5} version=${2:-7.8.3}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mvn --batch-mode --quiet dependency:copy -Dartifact="org.rocksdb:rocksdbjni:$version" -DoutputDirectory="$work" >&2

# The batch and the cache are those that kvbench gives a million entries of 132 bytes.
native() {
  db_bench --db="$work/db" --num=1000000 --key_size=32 --value_size=100 --compression_type=none \
    --compression_ratio=1 --disable_wal --bloom_bits=10 --cache_size=392000000 --batch_size=992 "$@" 2>/dev/null |
    awk '/micros\/op/ { nanos[$1] = 1000 * $3 } END { for (name in nanos) print name, nanos[name] }'
}

loops() {
  java --add-opens=java.base/jdk.internal.misc=ALL-UNNAMED \
    -cp "$1:target/benchmarks.jar:target/test-classes" dev.kvbench.accuracy.DbBenchInJava
}

ours() {
  rm -rf "$work/run"
  ./run-bench.sh benchmark --study small-values --store rocksdb --keys bytes32 --entries 1M --rounds 1 \
    --order "$1" --operation "$2" --out "$work/run" >/dev/null
  awk -F, '$11 == "time" { print $3 "-" $7, $12 }' "$work/run/results.csv" |
    sed 's/write-sequential/fillseq/; s/write-random/filluniquerandom/; s/readKey-random/readrandom/; s/readSeq-random/readseq/'
}

over_native() { awk -v label="$1" 'NR == FNR { native[$1] = $2; next } { print $1, label, $2 / native[$1] }' "$work/native" -; }

for _ in $(seq "$turns"); do
  {
    native --benchmarks=fillseq
    native --benchmarks=filluniquerandom,flush,waitforcompaction
    # Of two passes the later counts, which finds the cache full.
    native --benchmarks=readseq,readseq,readrandom --use_existing_db --batch_size=1
  } >"$work/native"
  sed 's/ / db_bench-ns /' "$work/native"
  loops "$work/rocksdbjni-$version.jar" | over_native "java-$version"
  loops target/benchmarks.jar | over_native java-current
  { ours sequential write && ours random write,readKey,readSeq; } | over_native kvbench
done | awk -f src/test/sh/medians.awk | sort
