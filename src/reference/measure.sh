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

# Parts that differ only in their number add rounds to the same charts, so they need one machine.
case $part in
  bulk-[1-3]) flags="--study small-values --keys bytes32 --order random --entries 1M --rounds 2 --timeout 5m" ;;
  values) flags="--study $studies/values.toml --rounds 4" ;;
  overhead) flags="--study $studies/overhead.toml --store $engines --rounds 1" ;;
  stream-[1-3]) flags="--study $studies/stream.toml --store $engines --rounds 1" ;;
  highest-rate) flags="--study $studies/highest-rate.toml --store $engines --rounds 3" ;;
  writers) flags="--study writers --threads 1,8 --durability commit --entries 100k --seconds 5 --store $engines --rounds 3" ;;
  queue) flags="--study queue --seconds 20 --store $engines --rounds 3" ;;
  kills) flags="--study $studies/kills.toml --store $engines --rounds 3" ;;
  versions) flags="--study $studies/versions.toml --rounds 6" ;;
  large) flags="--study $studies/large.toml --rounds 1" ;;
  beyond-memory) flags="--study beyond-memory --store lmdb-agrona --rounds 1" ;;
  *) echo "measure.sh: no part is named '$part'; they are listed in this script" >&2 && exit 2 ;;
esac
# Workers that take turns are all in memory together, and these parts have many with 1M entries.
case $part in bulk-* | highest-rate) export JDK_JAVA_OPTIONS=-Xmx2g ;; esac
# Numbered parts get their number as the seed, so that they do not repeat each other's data and order.
case $part in *-[1-9]) flags="$flags --seed ${part##*-}" ;; esac
# shellcheck disable=SC2086
exec ./run-bench.sh --native benchmark $flags --out "results/parts/$part" --resume "$@"
