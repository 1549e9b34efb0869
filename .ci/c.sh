need_debian clang cmake g++ make pkg-config valgrind
need_crate cbindgen 0.29.4
need_conda cuda cuda-nvcc-impl=12.9

header=bindings/c/include/tilt2048.h
cbindgen -q bindings/c | diff -u "$header" - ||
    { echo "$header is stale: run  cbindgen bindings/c --output $header" >&2; exit 1; }

# cmake_test FOLDER SOURCE OPTION...
cmake_test() {
    cmake -B "$SCRATCH/$1" -S "${@:2}" --log-level=WARNING --no-warn-unused-cli >/dev/null
    cmake --build "$SCRATCH/$1" --parallel 2 >/dev/null
    ctest --test-dir "$SCRATCH/$1" --output-on-failure --no-tests=error | tail -n 20
}
shared_cargo=-DTILT2048_CARGO_TARGET_DIR=$ROOT/target
cmake_test c bindings/c "$shared_cargo"
memcheck=(valgrind -q --error-exitcode=1 --leak-check=full)
"${memcheck[@]}" "$SCRATCH/c/test_static" tests/cases.txt
"${memcheck[@]}" "$SCRATCH/c/search_calls_static"

echo "--- installed, then moved"
cmake --install "$SCRATCH/c" --prefix "$SCRATCH/first-prefix" >/dev/null
prefix=$SCRATCH/prefix
mv "$SCRATCH/first-prefix" "$prefix"
[[ $(readelf -d "$prefix/lib/libtilt2048_c.so") == *"soname: [libtilt2048_c.so.0]"* ]]
[[ -z $(nm -g --defined-only -j "$prefix"/lib/libtilt2048_c.{a,so} | grep -Ev '^tilt2048_|:$|^$') ]]
cmake_test found bindings/c/tests/consumer -DCMAKE_PREFIX_PATH="$prefix"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib

echo "--- every way of linking leaves the caller's maths alone"
echo 'int printf(const char *, ...); double cbrt(double); volatile double x = 27;
int main(void) { printf("%a\n", cbrt(x)); }' | cc -xc - -lm -o "$SCRATCH/alone"
for flags in "$(pkg-config --cflags --libs tilt2048) -lm" \
    "-static $(pkg-config --static --cflags --libs tilt2048)" \
    "$(sed -n 's|^cc -std=c99 \(.*\) bindings/c/examples/tilt.c \(.*libtilt2048_c.a.*\)|\1 \2|p' docs/c.md)"; do
    # shellcheck disable=SC2086
    cc bindings/c/tests/maths.c $flags -o "$SCRATCH/maths"
    [[ $("$SCRATCH/maths") == "$("$SCRATCH/alone")" ]]
done

echo "--- the inline header on GCC and Clang"
for compiler in "gcc -std=c99" "clang -std=c99" "g++ -std=c++17 -xc++" "clang++ -std=c++17 -xc++"; do
    for options in -O2 "-O3 -march=native"; do
        # shellcheck disable=SC2046,SC2086
        $compiler $options -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-align -Werror \
            bindings/c/tests/inline.c $(pkg-config --cflags --libs tilt2048) -o "$SCRATCH/inline"
        "$SCRATCH/inline"
    done
done
cc -fsyntax-only -Wall -Wextra -Wno-parentheses -Werror -Ibindings/c/include bindings/c/benches/inline.c

echo "--- CUDA, compiled but not run"
# shellcheck disable=SC2046
"$TOOLS/cuda/bin/nvcc" -std=c++17 -O3 -arch=sm_80 -Werror all-warnings bindings/c/examples/device.cu \
    $(pkg-config --cflags --libs tilt2048) -o "$SCRATCH/device"

echo "--- as a subdirectory, with CARGO_BUILD_TARGET set"
unset LD_LIBRARY_PATH
# Unoptimised, since only the paths are under test.
CARGO_BUILD_TARGET=x86_64-unknown-linux-gnu CARGO_PROFILE_RELEASE_OPT_LEVEL=0 \
    cmake_test nested bindings/c/tests/consumer -DSOURCE="$ROOT/bindings/c"
