# What every stage shares: settings, and ways to install what it needs.
export ROOT=$PWD
export TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/tilt2048-ci
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
# For release builds of the tests, where only this project's code needs optimising.
export QUICK_DEPENDENCIES='--config=profile.release.package."*".opt-level=0'

# Outside the checkout, so that nothing there can lean on it.
RUN_FOLDER=$(mktemp -d)
trap 'rm -rf "$RUN_FOLDER"' EXIT

# Waits until no other stage is installing. The lock lasts until the calling subshell ends.
take_turn() { exec 9>"$RUN_FOLDER/install.lock" && flock 9; }

# need_debian PACKAGE...
need_debian() (
    take_turn
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
)

# need_conda NAME SPEC... installs into $TOOLS/NAME, again whenever the specs change.
need_conda() (
    take_turn
    local prefix=$TOOLS/$1
    [[ $(cat "$prefix/.specs" 2>/dev/null) != "${*:2}" ]] || return 0
    rm -rf "$prefix"
    micromamba create -y -q -p "$prefix" -c conda-forge "${@:2}"
    echo "${*:2}" >"$prefix/.specs"
)

# need_crate NAME VERSION puts the crate's program on the PATH.
need_crate() {
    local prefix=$TOOLS/$1-$2
    [[ -x $prefix/bin/$1 ]] || cargo install -q --debug --locked "$1@$2" --root "$prefix" \
        --config 'profile.dev.package."*".opt-level=0' # Some ask for 3, which takes twice as long.
    PATH=$prefix/bin:$PATH
}

# need_other_targets PACKAGE... switches to the oldest Rust, with these of its packages too.
need_other_targets() {
    local version=1.87.0 packages=(rust rust-std-{aarch64-unknown-linux-gnu,wasm32-unknown-unknown} "$@")
    need_debian qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    command -v node >/dev/null || need_debian nodejs
    need_conda "rust-$version-$#" "${packages[@]/%/=$version}"
    export PATH=$TOOLS/rust-$version-$#/bin:$PATH CARGO_TARGET_DIR=$ROOT/target/old-rust-$#
    [[ $(rustc --version) == "rustc $version "* ]]
}
# The same, with what the stages of a full run need.
need_rare_targets() { need_other_targets rust-src rust-std-{x86_64-pc-windows-msvc,aarch64-apple-darwin}; }
# With assertions, since only one of them notices a vector step that gives up.
CROSS=(-q --locked --release "$QUICK_DEPENDENCIES" --config=profile.release.debug-assertions=true --no-default-features)
LIBRARY=("${CROSS[@]}" -p tilt2048)
on_aarch64() {
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
        cargo "$1" --target aarch64-unknown-linux-gnu "${@:2}"
}
on_wasm() {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node $ROOT/.ci/run-wasm.mjs" RUSTFLAGS="-C target-feature=+simd128" \
        cargo "$1" --target wasm32-unknown-unknown "${@:2}"
}

# fresh_environment NAME REQUIREMENT... makes the environment $SCRATCH/NAME from $PYTHON. It sees
# what conda installed for that one.
fresh_environment() {
    "${PYTHON:-python3}" -m venv --without-pip ${PYTHON:+--system-site-packages} "$SCRATCH/$1"
    python3 -m pip --python "$SCRATCH/$1/bin/python" install -q --no-compile --disable-pip-version-check "${@:2}"
}

# pytest_in ENVIRONMENT ARGUMENT...
pytest_in() { "$SCRATCH/$1/bin/python" -m pytest -q -p no:cacheprovider -rs "${@:2}"; }

# Builds the wheel into $SCRATCH/dist.
need_wheel() {
    fresh_environment builder maturin==1.16.0
    "$SCRATCH/builder/bin/maturin" build -q --release --locked \
        -m "$ROOT/bindings/python/Cargo.toml" --out "$SCRATCH/dist"
}

# Moves to a copy of the tree, which the stage may change.
enter_copy() {
    mkdir "$SCRATCH/copy"
    (cd "$ROOT" && find . \( -name '.?*' -o -name target -o -name build -o -name __pycache__ \) -prune -o -type f -print0) |
        tar -C "$ROOT" --null -T - -c | tar -x -C "$SCRATCH/copy"
    cd "$SCRATCH/copy"
}

# has_flags FLAG... asks whether this CPU has them all.
has_flags() {
    local flag
    for flag; do grep -qw "$flag" /proc/cpuinfo || return; done
}

# From the CPU's own flags and the compiler's version, not from the code under test.
native_backends() {
    local names=tables minor
    minor=$(rustc --version | cut -d. -f2)
    if has_flags ssse3; then names=ssse3,$names; fi
    if has_flags avx2; then names=avx2,$names; fi
    if has_flags avx512vbmi && ((minor >= 89)); then names=avx512,$names; fi
    echo "$names"
}
NATIVE_BACKENDS=$(native_backends)
