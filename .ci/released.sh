# Programs written against a released commit must keep working. This needs the git history.
releases=(add0613)

need_crate cargo-semver-checks 0.51.0
need_wheel
fresh_environment with-wheel "$SCRATCH"/dist/*.whl -c .ci/requirements.txt pytest
cargo build -q --release --locked -p tilt2048-c

for release in "${releases[@]}"; do
    old=$SCRATCH/$release
    mkdir "$old"
    git archive "$release" | tar -x -C "$old"

    cargo semver-checks -p tilt2048 --all-features --release-type minor --baseline-root "$old"

    for library in target/release/libtilt2048_c.a "-Ltarget/release -ltilt2048_c"; do
        # shellcheck disable=SC2086
        cc -std=c99 -I"$old/bindings/c/include" "$old/bindings/c/tests/test.c" $library \
            -lpthread -ldl -lm -o "$old/test"
        LD_LIBRARY_PATH=target/release "$old/test" "$old/tests/cases.txt"
    done

    "$SCRATCH/with-wheel/bin/python" -m doctest "$old/README.md" "$old/docs/python.md"
    # That one test demands errors for shapes that now have a meaning.
    "$SCRATCH/with-wheel/bin/pytest" -q -p no:cacheprovider "$old/bindings/python/tests" \
        -k "not test_bad_shapes_and_types"
done
