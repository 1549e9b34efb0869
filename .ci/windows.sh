# The C library with MinGW, run under Wine.
source .ci/c-common.sh
need_debian wine wine64 g++-mingw-w64-x86-64-win32
need_rare_targets
mingw=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CROSSCOMPILING_EMULATOR=wine -DCMAKE_EXE_LINKER_FLAGS="-static-libgcc -static-libstdc++"
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++)

echo "--- with no Rust target for MinGW, the message names it"
if cmake -S bindings/c -B "$SCRATCH/no-target" "${mingw[@]}" &>"$SCRATCH/no-target.log"; then exit 1; fi
grep -F "rustup target add x86_64-pc-windows-gnu" "$SCRATCH/no-target.log"

echo "--- ARM64EC has a Rust target of its own"
(cd "$SCRATCH" && cmake -DWIN32=ON -DCMAKE_C_COMPILER_ARCHITECTURE_ID=ARM64EC -DCARGO=cargo \
    -P "$ROOT/bindings/c/cmake/rust-target.cmake" 2>&1 || true) | grep -F "rustup target add arm64ec-pc-windows-msvc"

# conda-forge has no standard library for that target, so it is built, with its two start-up objects.
export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind CARGO_PROFILE_RELEASE_OPT_LEVEL=0
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS=-L$SCRATCH
for name in rsbegin rsend; do
    rustc --target x86_64-pc-windows-gnu --emit=obj -Awarnings -o "$SCRATCH/$name.o" \
        "$(rustc --print sysroot)/lib/rustlib/src/rust/library/rtstartup/$name.rs"
done

export LC_ALL=C.UTF-8 WINEPREFIX=$SCRATCH/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
wineboot --init &>/dev/null
# That library imports ProcessPrng, which Debian's Wine lacks. Nothing here calls it.
echo '__declspec(dllexport) int ProcessPrng(void) { return 0; }' |
    x86_64-w64-mingw32-gcc -shared -xc - -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"

cmake_test mingw bindings/c "${mingw[@]}" -DTILT2048_CARGO_TARGET_DIR="$CARGO_TARGET_DIR"
cmake --install "$SCRATCH/mingw" --prefix "$SCRATCH/mingw-prefix" >/dev/null
[[ -f $SCRATCH/mingw-prefix/bin/tilt2048_c.dll ]]
cmake_test mingw-user bindings/c/tests/consumer "${mingw[@]}" -DCMAKE_PREFIX_PATH="$SCRATCH/mingw-prefix"

echo "--- statically, by pkg-config"
# shellcheck disable=SC2046
x86_64-w64-mingw32-gcc -static bindings/c/examples/tilt.c -o "$SCRATCH/tilt.exe" \
    $(PKG_CONFIG_PATH=$SCRATCH/mingw-prefix/lib/pkgconfig pkg-config --static --cflags --libs tilt2048)
wine "$SCRATCH/tilt.exe" | grep '^8 8 0 0'

echo "--- the DLL, without CMake"
built=$CARGO_TARGET_DIR/x86_64-pc-windows-gnu/release
x86_64-w64-mingw32-gcc -DTILT2048_DLL -Ibindings/c/include bindings/c/tests/inline.c "$built/libtilt2048_c.dll.a" -o "$SCRATCH/inline.exe"
cp "$built/tilt2048_c.dll" "$SCRATCH"
wine "$SCRATCH/inline.exe" | grep agrees

echo "--- Windows' own CMake reads a path with an accent from cargo"
python3 -m pip install -q --disable-pip-version-check --platform win_amd64 --only-binary :all: --target "$SCRATCH/cmake" cmake==3.25.2
mkdir "$SCRATCH/José" && touch "$SCRATCH/José/tilt2048_c.lib"
x86_64-w64-mingw32-gcc -xc - -o "$SCRATCH/cargo.exe" <<C
#include <stdio.h>
int main(void) { return puts("[\\"Z:$SCRATCH/José/tilt2048_c.lib\\"]") < 0; }
C
wine "$SCRATCH/cmake/cmake/data/bin/cmake.exe" "-DCARGO=Z:$SCRATCH/cargo.exe" "-DOUT=Z:$SCRATCH/copied" \
    -P bindings/c/cmake/cargo-build.cmake
[[ -f $SCRATCH/copied/tilt2048_c.lib ]]
wineserver --wait
