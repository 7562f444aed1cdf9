#!/usr/bin/env bash
# A worker's figure over that of the same cell in plain forked JMH, in alternating pairs.
#
#   worker-against-jmh.sh [pairs] [stores]
set -euo pipefail
cd "$(dirname "$0")/../../.."
pairs=${1:-5} stores=${2:-lmdb-agrona,rocksdb,mvstore}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for pair in $(seq "$pairs"); do
  for store in ${stores//,/ }; do
    ./run-bench.sh benchmark --study small-values --keys bytes32 --order random --entries 1M --rounds 1 \
      --operation write,readKey --store "$store" --out "$work/$store-$pair" >/dev/null
    ./run-bench.sh 'AnyStore.(write|readKey)' -p store="$store" -p sequential=false -bm avgt -tu ms \
      -wi 2 -i 2 -w 1 -r 1 -rf csv -rff "$work/jmh.csv" >/dev/null
    for operation in write readKey; do
      # At a million entries, milliseconds a pass are nanoseconds an entry.
      plain=$(awk -F, -v name="$operation" '$1 ~ "\\." name "\"$" { print $5 }' "$work/jmh.csv")
      awk -F, -v name="$operation" -v plain="$plain" \
        '$3 == name && $11 == "time" { print $2, name, $12 / plain }' "$work/$store-$pair/results.csv"
    done
  done
done | awk -f src/test/sh/medians.awk
