# The C library inside other people's CMake projects, and built for another system.
source .ci/c-common.sh
need_debian g++-aarch64-linux-gnu lld ninja-build
# From 3.31 on, CMake drops repeated libraries for lld.
need_conda cmake cmake=4
PATH=$TOOLS/cmake/bin:$PATH
# Unoptimised, since only the linking is under test.
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0
cargo_folder=-DTILT2048_CARGO_TARGET_DIR=$ROOT/target/parents

# parent NAME OPTION...
parent() {
    echo "--- $1: ${*:2}"
    cmake_test "$1" bindings/c/tests/parent -DSOURCE="$ROOT/bindings/c" "$cargo_folder" "${@:2}" | grep 'tests passed'
}

# user NAME TEXT OPTION... builds and runs a program, my_search, whose CMake file ends in TEXT.
user() {
    mkdir "$SCRATCH/$1-source"
    cat >"$SCRATCH/$1-source/CMakeLists.txt" <<CMAKE
cmake_minimum_required(VERSION 3.21)
project(user C)
add_executable(my_search "$ROOT/bindings/c/examples/tilt.c")
enable_testing()
add_test(NAME my_search COMMAND my_search)
$2
CMAKE
    cmake_test "$1" "$SCRATCH/$1-source" "${@:3}" | grep 'tests passed'
}

# block_with TEXT prints the manual's block of code that holds it.
block_with() { awk -v RS='```[a-z]*\n' -v text="$1" 'NR % 2 == 0 && index($0, text)' docs/c.md; }

for hide in ON OFF; do
    hiding=-DTILT2048_HIDE_SYMBOLS=$hide
    LDFLAGS="-fuse-ld=gold -Wl,--icf=all" parent "gold-$hide" "$hiding"
    CC=clang parent "lld-$hide" "$hiding" -DCMAKE_C_FLAGS="-fuse-ld=lld -Wl,--icf=all -w"
    parent "José $hide" "$hiding"

    echo "--- a user of the parent's package"
    cmake --install "$SCRATCH/José $hide" --prefix "$SCRATCH/parent-$hide" >/dev/null
    user "package-$hide" "$(grep '^find_package' docs/c.md)
        include(\"$SCRATCH/parent-$hide/lib/cmake/parent/parent.cmake\")
        target_link_libraries(my_search parent::util)" -DCMAKE_PREFIX_PATH="$SCRATCH/parent-$hide"
done
CARGO_BUILD_TARGET=x86_64-unknown-linux-gnu CC="env cc" parent with-target

echo "--- the manual's FetchContent, from a clone"
# A checkout of a tag has no branch.
fetch=$(block_with FetchContent | sed "s|<the URL that you cloned>|file://$ROOT|; s/GIT_TAG main/GIT_TAG $(git rev-parse HEAD)/")
user fetch "$fetch
    target_link_libraries(my_search tilt2048::static)" "$cargo_folder"

echo "--- a generator with several configurations"
cmake -S bindings/c -B "$SCRATCH/multi" -G "Ninja Multi-Config" -DTILT2048_TESTS=OFF "$cargo_folder" >/dev/null
cmake --build "$SCRATCH/multi" --config Release >/dev/null
cmake --install "$SCRATCH/multi" --config Release --prefix "$SCRATCH/multi-prefix" >/dev/null
user multi-user "$(block_with find_package)" -DCMAKE_PREFIX_PATH="$SCRATCH/multi-prefix"

echo "--- the manual's lines for AArch64"
need_other_targets
(cd "$SCRATCH" && ln -s "$ROOT/bindings" . && bash -euc "$(cd "$ROOT" && block_with aarch64-linux-gnu-gcc)" >/dev/null)
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
qemu-aarch64 "$SCRATCH/build-arm/test_shared" tests/cases.txt

cargo_folder=-DTILT2048_CARGO_TARGET_DIR=$CARGO_TARGET_DIR
arm=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64
    -DTILT2048_RUST_TARGET=aarch64-unknown-linux-gnu -DTILT2048_HIDE_SYMBOLS=OFF)
CC=aarch64-linux-gnu-gcc parent arm-gcc "${arm[@]}"
CC="env aarch64-linux-gnu-gcc" parent arm-wrapped "${arm[@]}"
CC=clang parent arm-clang "${arm[@]}" -DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu

echo "--- a linker that the user has chosen stays"
printf '#!/bin/sh\ntouch "%s"\nexec aarch64-linux-gnu-gcc "$@"\n' "$SCRATCH/was-used" >"$SCRATCH/linker"
chmod +x "$SCRATCH/linker"
CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=$SCRATCH/linker CC=aarch64-linux-gnu-gcc parent arm-chosen "${arm[@]}"
[[ -e $SCRATCH/was-used ]]
