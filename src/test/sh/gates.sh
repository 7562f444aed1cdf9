#!/usr/bin/env bash
# Gates a copy of a jar, and a build that takes 10% longer, against that jar.
# Each gate has three minutes for both. It prints each one's ratio and verdict.
# Usage: gates.sh OUT [GATES] [FIRST]
set -euo pipefail
root=$(cd "$(dirname "$0")/../../.." && pwd)
out=$1 gates=${2:-10} first=${3:-1}
mkdir -p "$out" && cd "$out"

build() {
  local files
  files=$(mktemp -d)
  mkdir -p "$files/META-INF/services" "$files/dev/kvbench/plugins"
  cp "$root"/target/test-classes/dev/kvbench/plugins/{Wrapper,SlowedStores}*.class "$files/dev/kvbench/plugins"
  echo "dev.kvbench.plugins.SlowedStores\$Built" >"$files/META-INF/services/dev.kvbench.store.StoreProvider"
  echo "$2" >"$files/slowdown"
  jar --create --file "$1" -C "$files" .
  rm -r "$files"
}
build base.jar 0
cp base.jar copy.jar
build slowed.jar 10
cp "$root/target/benchmarks.jar" .

for seed in $(seq "$first" $((first + gates - 1))); do
  java -jar benchmarks.jar run --mode benchmark --plugin base.jar --entries 200k --read 80 --update 20 \
    --store built,built@copy.jar,built@slowed.jar \
    --baseline built --fail-above 5% --budget 3m --seed "$seed" --out "gate-$seed" >"gate-$seed.log" || true
  grep -E '^mixed throughput +built' "gate-$seed.log"
done
