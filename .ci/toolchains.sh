# The other ways to build and link the C library.
source .ci/c-common.sh
need_debian lld llvm
need_conda cuda cuda-nvcc-impl=12.9
cargo build -q --release --locked -p tilt2048-c

# install_from NAME OPTION... builds, tests and installs into $SCRATCH/NAME-prefix.
install_from() {
    cmake_test "$1" bindings/c -DTILT2048_CARGO_TARGET_DIR="$ROOT/target" -DCMAKE_INSTALL_LIBDIR=lib "${@:2}"
    cmake --install "$SCRATCH/$1" --prefix "$SCRATCH/$1-prefix" >/dev/null
    check_prefix "$SCRATCH/$1-prefix"
}
echo "--- cargo's own libraries"
install_from unhidden -DTILT2048_HIDE_SYMBOLS=OFF
echo "--- Clang, with lld and LLVM's objcopy"
CC=clang CXX=clang++ LDFLAGS=-fuse-ld=lld install_from llvm
grep -q 'CMAKE_OBJCOPY.*llvm-objcopy' "$SCRATCH/llvm/CMakeCache.txt"
check_hidden "$SCRATCH/llvm-prefix"

echo "--- CUDA, compiled but not run"
(cd "$SCRATCH" && ln -s "$ROOT/bindings" . && PATH=$TOOLS/cuda/bin:$PATH NVCC_APPEND_FLAGS="-arch=sm_80 -Werror all-warnings" \
    bash -c "$(grep '^nvcc' "$ROOT/docs/c.md")")
[[ $(readelf -d "$SCRATCH/device") == *"$HOME/.local/lib"* ]]

# The header takes its plainest paths there, so they run on the host.
# shellcheck disable=SC2046
cc -O2 -D__CUDACC__ -D__host__= -D__device__= -include stdint.h bindings/c/tests/inline.c $(pkg-config --cflags --libs tilt2048) -o "$SCRATCH/plain"
"$SCRATCH/plain"
