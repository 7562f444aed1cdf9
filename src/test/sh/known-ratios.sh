#!/usr/bin/env bash
# Measures equal variants of LMDB, and variants whose lookups take 5% longer, and counts the verdicts.
# Usage: known-ratios.sh OUT [BLOCKS] [ROUNDS_IN_A_BLOCK]
set -euo pipefail
cd "$(dirname "$0")/../../.."
out=$1 blocks=${2:-2} rounds=${3:-7}
java=(java --add-opens=java.base/jdk.internal.misc=ALL-UNNAMED -cp target/benchmarks.jar:target/test-classes)
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

variants=(plain-{1..14} slowed-{1..5})
{
  echo "question = 'Are known ratios found?'"
  for id in "${variants[@]}"; do
    printf "[[variants]]\nid = '%s'\nstore = '%s'\n" "$id" "${id%-*}"
  done
  printf "[[cells]]\noperations = 'readKey'\nkeys = 'bytes32'\norder = 'random'\nvalueSize = 100\nstores = ["
  printf "'%s', " "${variants[@]}"
  echo "]"
} >"$folder/known-ratios.toml"

"${java[@]}" dev.kvbench.cli.Main run --mode benchmark --study "$folder/known-ratios.toml" \
  --entries 100k --rounds $((blocks * rounds)) --out "$out"
"${java[@]}" dev.kvbench.accuracy.KnownRatios "$out" "$rounds"
