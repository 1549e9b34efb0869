need_debian cmake g++ make valgrind
need_crate cbindgen 0.29.4

header=bindings/c/include/tilt2048.h
cbindgen -q bindings/c | diff -u "$header" - ||
    { echo "$header is stale: run  cbindgen bindings/c --output $header" >&2; exit 1; }

# The examples and tests compile it as C99 and C++17, with warnings as errors.
cmake -S bindings/c -B "$SCRATCH/c" -DTILT2048_CARGO_TARGET_DIR="$ROOT/target" --log-level=WARNING
cmake --build "$SCRATCH/c"
ctest --test-dir "$SCRATCH/c" --output-on-failure
valgrind -q --error-exitcode=1 --leak-check=full "$SCRATCH/c/test_static" tests/cases.txt
