#!/usr/bin/env bash
# Checks what traffic and loads give on a busy machine. Run nothing else meanwhile.
# Usage: busy-machine.sh OUT throughput|loads|tails|highest-rate|gates|turns|turns-in-one-jvm|timer|known-delays
# NEIGHBOUR may name another command that keeps the machine busy until it is killed.
# FIRST, LAST, GATES and STORES choose a part of the gates or of the turns.
set -euo pipefail
root=$(cd "$(dirname "$0")/../../.." && pwd)
java=(java --add-opens=java.base/jdk.internal.misc=ALL-UNNAMED -cp "$root/target/benchmarks.jar:$root/target/test-classes")
mkdir -p "$1" && cd "$1"
mix=(--entries 200k --read 80 --update 20)
three=lmdb-agrona,rocksdb,sqlite
groups=${STORES:-lmdb-bb,lmdb-agrona,lmdb-jni lmdb-lwjgl,leveldb,leveldb-java rocksdb,chronicle,sqlite mapdb,je mvstore,xodus}

busy() {
  local command=("${java[@]}" dev.kvbench.accuracy.NoisyNeighbour)
  [ -z "${NEIGHBOUR:-}" ] || read -ra command <<<"$NEIGHBOUR"
  "${command[@]}" &
  neighbour=$!
  trap 'kill "$neighbour"' EXIT
  "$@"
  trap - EXIT
  kill "$neighbour"
}

run() {
  local started=$SECONDS
  "${java[@]}" dev.kvbench.cli.Main run --mode benchmark --out "$@" >"$1.log" 2>&1
  echo "$1 took $((SECONDS - started)) s"
}

figures() { "${java[@]}" dev.kvbench.accuracy.Disturbance "$@"; }

answer() { sed -n '/"text"/p; /"causes"/,/}/p' "$1/answer.json"; }

case $2 in
throughput)
  busy run throughput "${mix[@]}" --seconds 2 --store $three --budget 10m
  figures throughput throughput
  ;;
loads)
  busy run loads --study small-values --operation write --keys bytes32 --order random --entries 1M \
    --store lmdb-agrona,rocksdb,mvstore,chronicle --budget 10m
  figures loads time
  ;;
tails)
  busy run tails-busy "${mix[@]}" --rate 20k --seconds 2 --store $three --budget 5m
  run tails-idle "${mix[@]}" --rate 20k --seconds 2 --store $three --budget 3m
  figures tails-busy p50 p99 p999
  figures tails-idle p50 p99 p999
  ;;
highest-rate)
  busy run search "${mix[@]}" --slo 'p99<10ms' --store lmdb-agrona,rocksdb --budget 10m
  figures search maxRate
  for store in lmdb-agrona rocksdb; do
    for factor in 0.8 1.3; do
      rate=$(awk -F, -v store=$store -v factor=$factor \
        '$2 == store && $11 == "maxRate" { printf "%d", $12 * factor }' search/results.csv)
      run "$store-$factor" "${mix[@]}" --slo 'p99<10ms' --rate "$rate" --store $store --rounds 1
      answer "$store-$factor"
    done
  done
  ;;
gates)
  busy "$root/src/test/sh/gates.sh" . "${GATES:-10}" "${FIRST:-1}"
  ;;
turns)
  # A store that is measured alone takes no turns. The two ways alternate, so that both meet any drift.
  for seed in $(seq "${FIRST:-1}" "${LAST:-5}"); do
    for stores in $groups; do
      run "turns-$seed-$stores" "${mix[@]}" --seconds 2 --rounds 1 --seed "$seed" --store "$stores" >/dev/null
      for store in ${stores//,/ }; do
        run "whole-$seed-$store" "${mix[@]}" --seconds 2 --rounds 1 --seed "$seed" --store "$store" >/dev/null
      done
    done
  done
  "${java[@]}" dev.kvbench.accuracy.TurnsAgainstWhole turns-*/ whole-*/
  ;;
turns-in-one-jvm)
  for stores in $groups; do
    IFS=, read -ra together <<<"$stores"
    "${java[@]}" dev.kvbench.accuracy.TurnsInOneJvm "${together[@]}"
  done
  ;;
timer)
  busy run timer "${mix[@]}" --seconds 2 --rounds 20 --store undelayed,timer
  figures timer throughput
  busy run timer-reads --study small-values --operation readKey --keys bytes32 --order random --entries 200k \
    --rounds 20 --store undelayed,timer
  figures timer-reads time
  ;;
known-delays)
  busy run rare-stall "${mix[@]}" --rate 20k --slo 'max<100ms' --store rare-stall --rounds 1
  answer rare-stall
  figures rare-stall max
  slow=("${mix[@]}" --rate 1k --slo 'p95<1ms' --seconds 5 --rounds 3 --store "slow-commit,garbage,takes-every-core")
  busy run causes-busy "${slow[@]}"
  run causes-idle "${slow[@]}"
  for machine in busy idle; do
    answer causes-$machine
    figures causes-$machine time p99 | grep observed
  done
  ;;
*)
  echo "There is no check named $2." >&2
  exit 2
  ;;
esac
