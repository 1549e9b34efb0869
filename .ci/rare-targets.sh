# The remaining targets and checks, on the oldest supported Rust.
need_debian gcc-s390x-linux-gnu libc6-dev-s390x-cross
need_rare_targets

# inline_header ARCH TARGET OPTION... tests the inline C header against that target's library.
inline_header() {
    cargo rustc "${CROSS[@]}" -p tilt2048-c --crate-type staticlib --target "$2" "${@:3}"
    "$1-linux-gnu-gcc" -std=c99 -O2 -Wall -Wextra -Wpedantic -Wconversion -Werror -Ibindings/c/include \
        bindings/c/tests/inline.c "$CARGO_TARGET_DIR/$2/release/libtilt2048_c.a" -o "$SCRATCH/inline"
    "qemu-$1" -L "/usr/$1-linux-gnu" "$SCRATCH/inline"
}

cargo check -q --locked --all-features

echo "--- Windows, checked but not run"
RUSTFLAGS="-D warnings" cargo check -q --locked --all-features -p tilt2048 -p tilt2048-cli -p tilt2048-c \
    --target x86_64-pc-windows-msvc

echo "--- aarch64"
benches/counts/run.py aarch64 | grep -E '^\| tilt_all_capped \| [1-9]'
inline_header aarch64 aarch64-unknown-linux-gnu
on_aarch64 clippy -q --locked --no-default-features -p tilt2048 -p tilt2048-python -- -D warnings

echo "--- WebAssembly, without std"
on_wasm test "${LIBRARY[@]}" --test rule --test types
on_wasm clippy -q --locked -p tilt2048 --no-default-features -- -D warnings
# The harness cannot print there, so show that it does run the tests: a wrong expectation must fail.
if TILT2048_EXPECT_BACKENDS=tables on_wasm test "${LIBRARY[@]}" --test backends >"$SCRATCH/wasm.log" 2>&1; then
    echo "the WebAssembly suite passed with a wrong expectation" >&2
    exit 1
fi
grep -q "a test failed" "$SCRATCH/wasm.log"

echo "--- x86-64 without std, where target features choose the back end"
cat >"$SCRATCH/list.rs" <<'RUST'
fn main() {
    println!("{}", tilt2048::Backend::available().map(|b| b.name()).collect::<Vec<_>>().join(","));
}
RUST
for case in sse2:tables ssse3:ssse3,tables avx2:avx2,ssse3,tables; do
    RUSTFLAGS="-C target-feature=+${case%:*}" cargo build -q --locked -p tilt2048 --no-default-features
    rustc --edition 2024 -C linker=cc --extern "tilt2048=$CARGO_TARGET_DIR/debug/libtilt2048.rlib" \
        "$SCRATCH/list.rs" -o "$SCRATCH/list"
    [[ $(qemu-x86_64 -cpu max "$SCRATCH/list") == "${case#*:}" ]]
done

export RUSTC_BOOTSTRAP=1
echo "--- bare metal"
bare=(cargo build -q --locked -p tilt2048 --no-default-features -Zbuild-std=core --target)
RUSTFLAGS="-D warnings" "${bare[@]}" thumbv7em-none-eabi
# This target has no vector registers whatever is enabled, so it must get the tables.
RUSTC_WRAPPER=$ROOT/.ci/spare-builtins RUSTFLAGS="-C target-feature=+avx2" "${bare[@]}" x86_64-unknown-none

echo "--- big-endian"
CARGO_TARGET_S390X_UNKNOWN_LINUX_GNU_LINKER=s390x-linux-gnu-gcc \
    CARGO_TARGET_S390X_UNKNOWN_LINUX_GNU_RUNNER="qemu-s390x -L /usr/s390x-linux-gnu" \
    cargo test "${LIBRARY[@]}" --test rule --test types -Zbuild-std --target s390x-unknown-linux-gnu
inline_header s390x s390x-unknown-linux-gnu -Zbuild-std
