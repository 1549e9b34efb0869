# The kernel as users get it, fully inlined: on this CPU, and then on older ones.
need_debian qemu-user
export TILT2048_EXPECT_BACKENDS=$NATIVE_BACKENDS
release=(cargo test --locked -p tilt2048 --release "$QUICK_DEPENDENCIES" --no-default-features --features std,serde
    --test backends --test serde)
"${release[@]}" -q
suite=$("${release[@]}" --no-run 2>&1 | sed -n 's/.*(\(.*backends-[0-9a-f]*\))$/\1/p')
# Emulation is slow, and what it adds is detection and the absence of newer instructions.
short=("$suite" -q --skip lengths_and_offsets --skip overflow_in_every_lane --skip line)
TILT2048_EXPECT_BACKENDS=tables qemu-x86_64 -cpu qemu64 "${short[@]}"
TILT2048_EXPECT_BACKENDS=ssse3,tables qemu-x86_64 -cpu Nehalem "${short[@]}"
TILT2048_EXPECT_BACKENDS=avx2,ssse3,tables qemu-x86_64 -cpu Nehalem,+xsave,+avx,+avx2 "${short[@]}"
