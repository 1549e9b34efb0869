need_crate cargo-semver-checks 0.51.0
for release in "${RELEASES[@]}"; do
    cargo semver-checks -p tilt2048 --all-features --release-type minor --baseline-root "$(need_release "$release")"
done
