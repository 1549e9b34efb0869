# NEON, and WebAssembly without std, on the oldest supported Rust.
need_other_targets
suites=("${LIBRARY[@]}" --test backends --test picks)
TILT2048_EXPECT_BACKENDS=neon,tables on_aarch64 test "${suites[@]}" --features std
on_aarch64 test "${LIBRARY[@]}" --test rule --test types # Calls on one board use NEON too.
TILT2048_EXPECT_BACKENDS=simd128,tables on_wasm test "${suites[@]}"
