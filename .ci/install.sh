# Installs whichever tools are missing.
set -euo pipefail

missing=()
for package in bsdutils cmake g++ make valgrind qemu-user gcc-aarch64-linux-gnu \
    libc6-dev-arm64-cross gcc-s390x-linux-gnu libc6-dev-s390x-cross; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
        missing+=("$package")
done
command -v node >/dev/null || missing+=(nodejs)
if ((${#missing[@]})); then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
fi

if [[ ! -e $OLD_RUST/.complete ]]; then
    rm -rf "$OLD_RUST"
    micromamba create -y -q -p "$OLD_RUST" -c conda-forge \
        {rust,rust-src,rust-std-aarch64-unknown-linux-gnu,rust-std-wasm32-unknown-unknown}="$OLD_RUST_VERSION"
    touch "$OLD_RUST/.complete"
fi

if [[ ! -x $CBINDGEN_ROOT/bin/cbindgen ]]; then
    cargo install -q --debug --locked cbindgen --version "$CBINDGEN_VERSION" --root "$CBINDGEN_ROOT"
fi
