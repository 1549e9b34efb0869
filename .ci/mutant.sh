# A vector step that always gives up gives right answers, slowly. The suite must still notice, on
# every back end.
need_other_targets
enter_copy
# No other stage may meet the mutant's build.
export CARGO_TARGET_DIR=$SCRATCH/target
sed -i 's/!CAPPED && bits.intersects/!CAPPED || bits.intersects/' src/batch/kernel/exponents.rs
if cmp -s {.,"$ROOT"}/src/batch/kernel/exponents.rs; then echo "the mutation did not apply" >&2; exit 1; fi
must_fail() {
    if "$@" >"$SCRATCH/mutant.log" 2>&1; then echo "the mutant survived: $*" >&2; exit 1; fi
    grep -E "gave up|a test failed" "$SCRATCH/mutant.log" | head -n 1
}
must_fail cargo test "${LIBRARY[@]}" --features std --test backends
must_fail on_aarch64 test "${LIBRARY[@]}" --features std --test backends
must_fail on_wasm test "${LIBRARY[@]}" --test backends
