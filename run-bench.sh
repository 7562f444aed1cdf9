#!/usr/bin/env bash
# Finds Java, builds the jar if it is stale, and hands over to it.
#
#   ./run-bench.sh [words]            passed to the jar; try --help
#   ./run-bench.sh --native [words]   also builds the engines in Rust and Go
set -euo pipefail

refuse() {
  echo "kvbench: $1" >&2
  exit 2
}

case $OSTYPE in
  msys* | cygwin*) refuse "Windows is not supported; run it in WSL 2, with a Java installed there" ;;
esac

script=${BASH_SOURCE[0]}
while [ -L "$script" ]; do
  target=$(readlink "$script")
  case $target in /*) script=$target ;; *) script=$(dirname "$script")/$target ;; esac
done
root=$(CDPATH='' cd -- "$(dirname "$script")" && pwd)
jar=$root/target/benchmarks.jar
lock=$root/.build.lock

# Under the C locale, Java cannot open a path that has other letters than ASCII's.
if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ] && [ "$(LC_ALL=C.UTF-8 locale charmap 2>/dev/null)" = UTF-8 ]; then
  export LC_ALL=C.UTF-8
fi

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || refuse "cannot find $java; install JDK 17 or later, or point JAVA_HOME at one"
version=$("$java" -version 2>&1 | sed -n 's/.* version "\(1\.\)\{0,1\}\([0-9][0-9]*\).*/\2/p' | head -n 1) || true
[ -n "$version" ] || refuse "'$java -version' gave no version; check JAVA_HOME and JAVA_TOOL_OPTIONS"
[ "$version" -ge 17 ] || refuse "Java $version is too old; install JDK 17 or later, or point JAVA_HOME at one"

native=
[ "${1:-}" != --native ] || { native=-Pnative && shift; }

stale() {
  [ ! -f "$jar" ] || [ -n "$(find "$root/pom.xml" "$root/src/main" "$root/src/contract" -newer "$jar" -print -quit)" ] ||
    { [ -n "$native" ] && ! LC_ALL=C grep -qaF kvbench-go.lib "$jar"; }
}

# Two runs may start at once, and only one may build. The lock is a link to its holder's pid.
build() (
  [ -w "$root" ] || refuse "the jar needs building, but $root is not writable; use a copy that is"
  until ln -s $$ "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || continue
    if kill -0 "$holder" 2>/dev/null; then sleep 1; else rm -f "$lock" "$jar"; fi
  done
  trap 'rm -f "$lock"' EXIT
  stale || return 0
  command -v mvn >/dev/null || refuse "cannot find mvn to build the jar; install Maven 3.8 or later"
  [ -z "$native" ] || "$root/src/main/build-native.sh" check || exit
  echo "Building $jar${native:+, which with Rust and Go takes minutes the first time} ..." >&2
  # A jar from a build that did not finish would pass for a fresh one.
  trap 'rm -f "$lock" "$jar"' EXIT
  # Removed, not overwritten, so that a run which has it open keeps reading the old one.
  rm -f "$jar"
  (cd "$root" && mvn --batch-mode --quiet -Dstyle.color=never ${native:+"$native"} -Dquick -Dmaven.test.skip=true package) >&2 ||
    refuse "the build failed; Maven's messages are above"
  trap 'rm -f "$lock"' EXIT
)
if [ -L "$lock" ] || stale; then build; fi

# The commands that the jar prints start as this one did.
KVBENCH_SCRIPT=$0 exec "$java" -jar "$jar" "$@"
