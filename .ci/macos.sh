# The C library for macOS, linked and inspected but not run. Zig's wheel has Apple's C headers and stubs.
source .ci/c-common.sh
need_debian lld llvm
need_rare_targets
fresh_environment zig ziglang==0.13.0
libc=$(echo "$SCRATCH"/zig/lib/*/site-packages/ziglang/lib/libc) sdk=$SCRATCH/MacOSX.sdk
mkdir -p "$sdk"/usr/{include,lib}
cp -r "$libc"/include/any-macos-any/* "$sdk/usr/include"
for name in System c m iconv pthread; do cp "$libc/darwin/libSystem.tbd" "$sdk/usr/lib/lib$name.tbd"; done

# CMake asks this program whether the system is new enough to have an rpath.
mkdir "$SCRATCH/apple-bin" && printf '#!/bin/sh\necho 14.0\n' >"$SCRATCH/apple-bin/sw_vers" && chmod +x "$SCRATCH/apple-bin/sw_vers"
PATH=$SCRATCH/apple-bin:$PATH
export SDKROOT=$sdk CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_TARGET_AARCH64_APPLE_DARWIN_LINKER=clang
linker="-fuse-ld=lld -mlinker-version=609"
export CARGO_TARGET_AARCH64_APPLE_DARWIN_RUSTFLAGS="-Clink-arg=--target=arm64-apple-darwin -Clink-arg=${linker/ / -Clink-arg=}"
apple=(-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_OSX_SYSROOT="$sdk" -DCMAKE_OSX_DEPLOYMENT_TARGET=12.3
    -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=arm64-apple-darwin -DCMAKE_CXX_COMPILER=NOTFOUND
    -DCMAKE_EXE_LINKER_FLAGS="$linker" -DCMAKE_INSTALL_NAME_TOOL=/bin/true -DCMAKE_OSX_ARCHITECTURES=arm64)

# build FOLDER SOURCE OPTION...
build() { cmake -B "$SCRATCH/$1" -S "$2" "${apple[@]}" "${@:3}" --no-warn-unused-cli >/dev/null && cmake --build "$SCRATCH/$1" >/dev/null; }
# has FILE PATTERN looks in the file's load commands.
has() { llvm-objdump --macho --private-headers "$1" >"$SCRATCH/headers" && grep -q "$2" "$SCRATCH/headers"; }

build apple bindings/c -DTILT2048_CARGO_TARGET_DIR="$CARGO_TARGET_DIR" -DTILT2048_WARNINGS_ARE_ERRORS=ON
has "$SCRATCH/apple/rust/libtilt2048_c.dylib" "minos 12.3"
has "$SCRATCH/apple/test_shared" "name @rpath/libtilt2048_c.dylib"
has "$SCRATCH/apple/test_shared" "path $SCRATCH/apple/rust"
# The maths functions come from the system, and not from Rust's archive.
[[ $(llvm-nm -u "$SCRATCH/apple/maths_static" | grep -cE '^_(cbrt|fmod)$') == 2 ]]

cmake --install "$SCRATCH/apple" --prefix "$SCRATCH/apple-prefix" >/dev/null
build apple-user bindings/c/tests/consumer -DCMAKE_PREFIX_PATH="$SCRATCH/apple-prefix"
has "$SCRATCH/apple-user/shared" "path $SCRATCH/apple-prefix/lib"

echo "--- the manual's line without CMake"
line=$(grep '^cc .*-Ltarget/release' docs/c.md)
line=${line/-Ltarget\/release/-L$SCRATCH/apple/rust}
line=${line/target\/tilt/$SCRATCH/tilt}
# shellcheck disable=SC2086
clang --target=arm64-apple-macos12.3 $linker ${line#cc }

echo "--- a universal build is refused"
# CMake's own trial of the compiler would fail first, for want of Apple's lipo.
if build universal bindings/c -DCMAKE_OSX_ARCHITECTURES="arm64;x86_64" -DCMAKE_C_COMPILER_WORKS=ON 2>"$SCRATCH/universal.log"; then exit 1; fi
grep "one architecture at a time" "$SCRATCH/universal.log" || { cat "$SCRATCH/universal.log"; exit 1; }
