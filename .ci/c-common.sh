# What the `c` and `toolchains` stages share.
need_debian clang cmake g++ make pkg-config
export CMAKE_BUILD_PARALLEL_LEVEL=2

# cmake_test FOLDER SOURCE OPTION...
cmake_test() {
    cmake -B "$SCRATCH/$1" -S "${@:2}" --log-level=WARNING --no-warn-unused-cli -DTILT2048_WARNINGS_ARE_ERRORS=ON >/dev/null
    cmake --build "$SCRATCH/$1" >/dev/null
    ctest --test-dir "$SCRATCH/$1" --output-on-failure --no-tests=error | tail -n 20
}

# check_prefix FOLDER checks what CMake installed there, and leaves pkg-config looking at it.
check_prefix() {
    export PKG_CONFIG_PATH=$1/lib/pkgconfig LD_LIBRARY_PATH=$1/lib
    cmake_test "found-$(basename "$1")" bindings/c/tests/consumer -DCMAKE_PREFIX_PATH="$1"
    # Every way of linking leaves the caller's maths alone.
    cc -DWITHOUT_TILT2048 bindings/c/tests/maths.c -lm -o "$SCRATCH/alone"
    for flags in "$(pkg-config --cflags --libs tilt2048) -lm" "-static $(pkg-config --static --cflags --libs tilt2048)" \
        "-Ibindings/c/include target/release/libtilt2048_c.so -lm"; do
        # shellcheck disable=SC2086
        cc bindings/c/tests/maths.c $flags -o "$SCRATCH/maths"
        [[ $("$SCRATCH/maths") == "$("$SCRATCH/alone")" ]]
    done
}

# check_hidden FOLDER: only our names are defined, and a program that only inlines costs the table.
check_hidden() {
    [[ $(readelf -d "$1/lib/libtilt2048_c.so") == *"soname: [libtilt2048_c.so.0]"* ]]
    [[ -z $(nm -g --defined-only -j "$1"/lib/libtilt2048_c.{a,so} | grep -Ev '^tilt2048_|:$|^$') ]]
    printf '#include <tilt2048_inline.h>\nint main(int n, char **_) { return tilt2048_inline_tilt_capped(17 * n, 2) != 2; }' >"$SCRATCH/small.c"
    cc -I"$1/include" "$SCRATCH/small.c" "$1/lib/libtilt2048_c.a" -Wl,--fatal-warnings -o "$SCRATCH/small"
    "$SCRATCH/small"
    (($(stat -c %s "$SCRATCH/small") < 300000))
}
