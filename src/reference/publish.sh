#!/usr/bin/env bash
# Merges the parts that measure.sh made into results/reference, and writes report/ from that.
set -euo pipefail
cd "$(dirname "$0")/../.."

merged=$(mktemp -d)
trap 'rm -rf "$merged"' EXIT
# The first part leads the report, and the studies appear in this order.
./run-bench.sh merge results/parts/{bulk-{1..3},values,overhead,stream,highest-rate-{1,2},writers,queue,kills,power-cut,versions,large,over-memory,twice-memory} --out "$merged/run" >/dev/null
# The indentation is a quarter of the file.
sed 's/^ *//; s/^\("[^"]*"\) : /\1:/' "$merged/run/results.json" >results/reference/results.json
./run-bench.sh report results/reference --out report
# The page has both as downloads.
rm report/results.csv report/ratios.csv
