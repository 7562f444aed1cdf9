#!/usr/bin/env bash
# Builds the Rust and Go libraries into target/native, for the Maven profile "native".
#
#   build-native.sh [check|lint]    only look for the toolchains; or also run the linters
set -euo pipefail
cd "$(dirname "$0")"
target=$(cd ../.. && pwd)/target

refuse() {
  echo "kvbench: the native stores need $1, or leave out --native" >&2
  exit 2
}

# Whether the first version is at least the second.
at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -t. -k1,1n -k2,2n -k3,3n | head -n 1)" = "$2" ]; }

has_libclang() {
  [ -n "${LIBCLANG_PATH:-}" ] || [ "$(uname)" = Darwin ] || compgen -G '/usr/lib/llvm*/lib*/libclang.so*' ||
    compgen -G '/usr/lib*/libclang.so*' || compgen -G '/usr/local/lib*/libclang.so*'
} >/dev/null

rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' rust/Cargo.toml)
go=$(sed -n 's/^go //p' go/go.mod)
at_least "$(cargo --version 2>/dev/null | cut -d' ' -f2)" "$rust" || refuse "cargo $rust or later; install it with rustup"
# From 1.21, Go fetches the newer release that go.mod asks for.
at_least "$(go version 2>/dev/null | sed 's/^go version go\([0-9.]*\).*/\1/')" 1.21 || refuse "Go $go or later; install it"
command -v "${CC:-cc}" >/dev/null || refuse "a C compiler; install gcc or clang"
has_libclang || refuse "libclang, to build libmdbx; install libclang-dev or set LIBCLANG_PATH"
[ "${1:-}" != check ] || exit 0

suffix=$([ "$(uname)" = Darwin ] && echo dylib || echo so)
export CARGO_TARGET_DIR=$target/cargo CGO_ENABLED=1
# An engine's errors name its source files, and results must hold no local path.
export RUSTFLAGS="${RUSTFLAGS:-} --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src/="
mkdir -p "$target/native"

(cd rust && cargo build --quiet --release --locked)
cp "$CARGO_TARGET_DIR/release/libkvbench_rust.$suffix" "$target/native/kvbench-rust.lib"
go -C go build -buildmode=c-shared -buildvcs=false -trimpath -o "$target/native/kvbench-go.lib"

if [ "${1:-}" = lint ]; then
  (cd rust && cargo fmt --check && cargo clippy --quiet --release --locked -- -D warnings)
  # With other flags than the build's, vet compiles every dependency again.
  go -C go vet -buildmode=c-shared -trimpath
  diff <(gofmt -l go) /dev/null
fi
