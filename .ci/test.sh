export TILT2048_EXPECT_BACKENDS=$NATIVE_BACKENDS
[[ $NATIVE_BACKENDS == avx512* ]] || echo "NOT TESTED: the avx512 back end, which this machine cannot run"

cargo test

# Older x86 CPUs, with the binary that was just built.
suite=$(cargo test --no-run --test backends 2>&1 | grep -o 'target/[^)]*backends-[0-9a-f]*')
TILT2048_EXPECT_BACKENDS=tables qemu-x86_64 -cpu qemu64 "$suite" -q
TILT2048_EXPECT_BACKENDS=ssse3,tables qemu-x86_64 -cpu Nehalem "$suite" -q
TILT2048_EXPECT_BACKENDS=avx2,ssse3,tables qemu-x86_64 -cpu Nehalem,+xsave,+avx,+avx2 "$suite" -q

cargo test -q --features serde --test serde
