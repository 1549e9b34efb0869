# The Rust interface against the last release's. This stage needs the git history.
LAST_RELEASE=fdf12d4
need_crate cargo-semver-checks 0.51.0
git archive "$LAST_RELEASE" | tar -x -C "$SCRATCH"
# As a minor release, since a new 0.x version would be allowed any break.
cargo semver-checks -p tilt2048 --all-features --release-type minor --baseline-root "$SCRATCH"
