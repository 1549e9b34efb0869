# The calls on one board that change when a build names its CPU.
need_debian qemu-user
export CARGO_TARGET_DIR=$ROOT/target/named-cpus
# With a target given, build scripts do not get the flags, and so run on any machine.
options=(-q --locked -p tilt2048 --no-default-features --target x86_64-unknown-linux-gnu)

echo "--- pext and AVX2"
has_flags bmi2 vaes || export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu max"
RUSTFLAGS=-Ctarget-feature=+bmi2,+vaes cargo test "${options[@]}" --test rule --test types

echo "--- AVX-512"
export RUSTFLAGS=-Ctarget-feature=+avx512bw,+avx512vbmi
if has_flags avx512vbmi; then
    cargo test "${options[@]}" --test types
else
    echo "NOT TESTED: one board's canonical form with AVX-512, which this machine cannot run"
fi

# Without std the back end is a constant, which shows in the compiled code.
cargo build "${options[@]}" --release
echo '#[unsafe(no_mangle)] fn is_avx512() -> bool { tilt2048::Backend::active().name() == "avx512" }' |
    rustc - -O "$RUSTFLAGS" --edition 2024 --crate-type lib --emit llvm-ir -o "$SCRATCH/chosen.ll" \
        --extern "tilt2048=$CARGO_TARGET_DIR/x86_64-unknown-linux-gnu/release/libtilt2048.rlib"
grep -q 'ret i1 true' "$SCRATCH/chosen.ll"
