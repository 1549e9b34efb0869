# Miri rejects inline assembly, so a build with its `cfg` must have none. Miri itself needs a nightly Rust.
export CARGO_TARGET_DIR=$SCRATCH/target
count_assembly() {
    cargo rustc -q --locked -p tilt2048 --lib -- --emit "mir=$SCRATCH/library.mir"
    grep -c 'asm!(' "$SCRATCH/library.mir" || true
}
(($(count_assembly) > 0))
export RUSTFLAGS="--cfg miri"
[[ $(count_assembly) == 0 ]]
TILT2048_EXPECT_BACKENDS=tables cargo test -q --locked -p tilt2048 --tests
