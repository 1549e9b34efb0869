# A short run of each fuzzer, from a fixed seed.
need_debian g++
# Linting links nothing, so libFuzzer need not be compiled.
CUSTOM_LIBFUZZER_PATH=./libunused.a \
    cargo clippy -q --locked --manifest-path fuzz/Cargo.toml --examples --target-dir target -- -D warnings
for fuzzer in fuzz/examples/*.rs; do
    fuzz/run "$(basename "$fuzzer" .rs)" -seed=2048 -runs=10000 -max_len=1024 2>"$SCRATCH/fuzz.log" ||
        { tail -n 60 "$SCRATCH/fuzz.log"; exit 1; }
    echo "$fuzzer found nothing"
done
