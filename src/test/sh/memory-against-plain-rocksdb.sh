#!/usr/bin/env bash
# The peak memory of 40 RocksDBs in kvbench and in a plain program, with the same settings and
# JVM flags. It needs "mvn -Dquick -DskipTests package" first.
#
#   memory-against-plain-rocksdb.sh true|false RATE SECONDS
#
# The first word says whether they share their memory. The plain program needs enough calls to fill
# its write buffers: "true 20000 300", or "false 100000 360".
set -euo pipefail
cd "$(dirname "$0")/../../.."
shared=$1 rate=$2 seconds=$3
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

plain() {
  java -XX:+AlwaysPreTouch -XX:MaxRAM=8g -XX:InitialRAMPercentage=0.39 -Djava.io.tmpdir="$work" \
    -cp target/benchmarks.jar:target/test-classes dev.kvbench.accuracy.PlainInstances "$work/plain" "$shared" "$@"
}

# As in kvbench, the program that is measured starts on files that another one wrote.
mkdir "$work/plain"
plain 0 0
plain "$rate" "$seconds"
rm -r "$work/plain"

./run-bench.sh benchmark --store rocksdb --instances 40 --option "rocksdb.sharedMemory=$shared" --cache-budget 512M \
  --entries 4M --read 50 --update 50 --durability none --rate 20k --slo 'memory<8G' --rounds 1 --out "$work/run" | grep '^Answer'
