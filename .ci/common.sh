# Settings that every stage shares.
export ROOT=$PWD
export TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/tilt2048-ci
export OLD_RUST_VERSION=1.87.0
export OLD_RUST=$TOOLS/rust-$OLD_RUST_VERSION
export CBINDGEN_VERSION=0.29.4
export CBINDGEN_ROOT=$TOOLS/cbindgen-$CBINDGEN_VERSION
export CARGO_INCREMENTAL=0
export QUICK_DEPENDENCIES=--config=$ROOT/.ci/quick-dependencies.toml

# Outside the checkout, so that nothing there can lean on it.
SCRATCH=$(mktemp -d)
export SCRATCH
trap 'rm -rf "$SCRATCH"' EXIT

# From the CPU's own flags and the compiler's version, not from the code under test.
native_backends() {
    local names=tables minor
    minor=$(rustc --version | cut -d. -f2)
    if grep -qw ssse3 /proc/cpuinfo; then names=ssse3,$names; fi
    if grep -qw avx2 /proc/cpuinfo; then names=avx2,$names; fi
    if grep -qw avx512vbmi /proc/cpuinfo && ((minor >= 89)); then names=avx512,$names; fi
    echo "$names"
}
NATIVE_BACKENDS=$(native_backends)
export NATIVE_BACKENDS
