#!/usr/bin/env bash
# Measures one part of the reference run into results/parts, or continues it. Each part takes under
# an hour on two cores. Further flags, such as --dry-run, go to kvbench.
#
#   measure.sh PART [flags]
set -euo pipefail
cd "$(dirname "$0")/../.."

part=${1:?name a part; they are listed in this script}
shift
studies=src/reference
# One binding of each engine.
engines=lmdb-agrona,leveldb,leveldb-java,rocksdb,mapdb,mvstore,xodus,je,chronicle,sqlite,mdbx,redb,sled,mmdb,bbolt,badger

bulk='--study small-values --keys bytes32 --order random --entries 1M'
# The rounds are fixed here, and none is left out afterwards. Parts that differ only in their number
# add rounds to the same charts, so they need one machine.
case $part in
  bulk-1) flags="$bulk --rounds 2" ;;
  bulk-[2-3]) flags="$bulk --rounds 3" ;;
  values) flags="--study $studies/values.toml --rounds 5" ;;
  overhead) flags="--study $studies/overhead.toml --store $engines --rounds 1" ;;
  stream) flags="--study $studies/stream.toml --store $engines --rounds 6" ;;
  highest-rate-[1-2]) flags="--study $studies/highest-rate.toml --store $engines --rounds 3" ;;
  writers) flags="--study writers --threads 1,8 --durability commit --entries 200k --seconds 2 --store $engines --rounds 6" ;;
  queue) flags="--study queue --seconds 10 --store $engines --rounds 3" ;;
  kills) flags="--study $studies/kills.toml --store $engines --rounds 3" ;;
  power-cut) flags="--study power-cut --store $engines --rounds 3" ;;
  versions) flags="--study $studies/versions.toml --rounds 6" ;;
  # Delete the kept data after each of these two. That of twice-memory does not fit on the disk.
  large | over-memory) flags="--study $studies/$part.toml --rounds 3 --keep-data target/reference-data" ;;
  twice-memory) flags="--study $studies/twice-memory.toml --rounds 1" ;;
  *) echo "measure.sh: no part is named '$part'; they are listed in this script" >&2 && exit 2 ;;
esac
# Workers that take turns are all in memory together, and these parts have 19 with 1M entries.
case $part in bulk-*) export JDK_JAVA_OPTIONS=-Xmx2g ;; esac
# Numbered parts get their number as the seed, so that they do not repeat each other's data and order.
case $part in *-[1-9]) flags="$flags --seed ${part##*-}" ;; esac
# shellcheck disable=SC2086
exec ./run-bench.sh --native benchmark $flags --out "results/parts/$part" --resume "$@"
