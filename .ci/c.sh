source .ci/c-common.sh
need_debian valgrind
need_debian cbindgen-web || need_crate cbindgen 0.29.4

header=bindings/c/include/tilt2048.h
cbindgen -q bindings/c | diff -u "$header" - ||
    { echo "$header is stale: run  cbindgen bindings/c --output $header" >&2; exit 1; }

echo "--- the manual's lines, as written, with a home of their own"
rm -rf build && mkdir -p build target && ln -s ../target build/cargo
awk '/^```sh/ { on = 1; next } /^```/ { on = 0 } on && !/^nvcc|build-arm/' docs/c.md >"$SCRATCH/manual.sh"
CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup} HOME=$SCRATCH/home \
    bash -euo pipefail "$SCRATCH/manual.sh" >"$SCRATCH/manual.log"
[[ $(grep -cx '8 8 0 0' "$SCRATCH/manual.log") == 2 ]]
grep -qF -- "$(grep -m 1 '^cmake -S' docs/c.md)" README.md
cargo build --release -p tilt2048-c --message-format json >"$SCRATCH/built" 2>/dev/null
[[ $(grep -o 'libtilt2048_c\.[a-z]*' "$SCRATCH/built") == libtilt2048_c.so ]]
cmake -B build -S bindings/c -DTILT2048_WARNINGS_ARE_ERRORS=ON >/dev/null && cmake --build build >/dev/null
ctest --test-dir build --output-on-failure --no-tests=error | tail -n 20
memcheck=(valgrind -q --error-exitcode=1 --leak-check=full)
"${memcheck[@]}" build/test_static tests/cases.txt
"${memcheck[@]}" build/search_calls_static

echo "--- installed, then moved"
mv "$SCRATCH/home/.local" "$SCRATCH/moved"
check_prefix "$SCRATCH/moved"
check_hidden "$SCRATCH/moved"
# The manual asks for this version, and the package refuses another major one.
grep -qxF "find_package(tilt2048 $(pkg-config --modversion tilt2048 | cut -d. -f1,2) REQUIRED)" docs/c.md
grep -qxF "$(grep '^find_package' docs/c.md)" bindings/c/tests/consumer/CMakeLists.txt
grep -q 'PACKAGE_FIND_VERSION_MAJOR STREQUAL' "$SCRATCH"/moved/lib/cmake/tilt2048/*-version.cmake
read -ra ours < <(pkg-config --cflags --libs tilt2048)
# Each C block of these pages is a whole program.
awk -v stem="$SCRATCH/block" '/^```c$/ { file = stem (++count) ".c"; next } /^```/ { file = "" } file { print >file }' \
    README.md docs/whole-programs.md
for block in "$SCRATCH"/block*.c; do
    cc -Wall -Werror "$block" "${ours[@]}" -o "$SCRATCH/program"
    "$SCRATCH/program"
done
awk '/^```cpp$/ { on = 1; next } /^```/ { on = 0 } on' docs/c.md >"$SCRATCH/job.cpp"
run_job() { sed "$1" "$SCRATCH/job.cpp" | c++ -std=c++17 -Wall -Werror -xc++ - "${ours[@]}" -o "$SCRATCH/job" && "$SCRATCH/job" 2>&1; }
[[ $(run_job '' | xargs) == "4 4 0 0 4 2 0 0 8 8 0 0 0 0 0 0" ]]
[[ $(run_job 's/"Left"/"west"/') == *"bad direction"* ]]
[[ $(run_job 's/{2, 0, 2, 4}/{INT32_MIN}/') == *"is negative"* ]]
[[ $(run_job 's/{2, 0, 2, 4}/{1 << 30, 1 << 30}/') == *"does not fit"* ]]

echo "--- an ignored status is a warning, for every function that has one"
if grep '^int32_t' "$header" | grep -qvxFf <(grep -A 1 -x TILT2048_MUST_USE_ "$header"); then exit 1; fi
for compiler in "gcc -xc" "clang -xc" "g++ -std=c++17 -xc++"; do
    $compiler -c -include "$header" -o /dev/null - <<<'void f(void) { tilt2048_tilt(0, 0, 0); }' 2>&1 | grep -c unused-result
done

echo "--- the inline header on GCC and Clang"
# Not -march=native, which Clang 18 warns of on CPUs with AVX10.
if has_flags avx2 bmi2; then cpu=haswell; else cpu=x86-64; fi
for compiler in "gcc -std=c99 -O3 -march=$cpu" "clang -std=c99 -O2" "g++ -std=c++17 -xc++ -O2" \
    "clang++ -std=c++17 -xc++ -O3 -march=$cpu"; do
    $compiler -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-align -Werror \
        bindings/c/tests/inline.c "${ours[@]}" -o "$SCRATCH/inline"
    "$SCRATCH/inline"
done
for cpu in haswell:1 znver2:0; do
    for compiler in gcc clang; do
        [[ $($compiler -march="${cpu%:*}" -dM -E bindings/c/include/tilt2048_inline.h | grep -c TILT2048_PEXT_ || true) == "${cpu#*:}" ]]
    done
done
# Clang has every header that ours need of Windows but this one.
mkdir "$SCRATCH/windows" && echo '#define assert(condition) (void)(condition)' >"$SCRATCH/windows/assert.h"
for_windows=(-ffreestanding "-I$SCRATCH/windows")
# clang-cl's /arch:AVX2 names no CPU.
uses_pext() { clang --driver-mode=cl "${for_windows[@]/#//clang:}" /clang:-dM /E /TC "$1" bindings/c/include/tilt2048_inline.h | grep -c TILT2048_PEXT_ || true; }
[[ $(uses_pext /arch:AVX2) == 0 && $(uses_pext -march=skylake) == 1 ]]
cc -fsyntax-only -Wall -Wextra -Wno-parentheses -Werror -Ibindings/c/include bindings/c/benches/inline.c
clang --target=x86_64-pc-windows-msvc "${for_windows[@]}" -DTILT2048_DLL -Ibindings/c/include -S "$SCRATCH/small.c" -o "$SCRATCH/windows.s"
grep -q __imp_tilt2048_row_table "$SCRATCH/windows.s"

echo "--- what Microsoft's compilers need, as far as it shows without them"
# Their default preprocessor passes variadic arguments on as one, and they have none of GCC's built-ins.
if grep -rnE '__VA_ARGS__|__builtin|__attribute__' bindings/c/{tests,examples} "$SCRATCH"/block*.c; then exit 1; fi
# ARM64EC is ARM with the macros of x86-64.
clang --target=aarch64-pc-windows-msvc "${for_windows[@]}" -U__aarch64__ -D_M_ARM64EC -D_M_X64 -D__x86_64__ \
    -femit-all-decls -xc -c bindings/c/include/tilt2048_inline.h -o "$SCRATCH/arm64ec.obj"
rm -rf build
