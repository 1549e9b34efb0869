# The Rust interface against the last release's. This stage needs the git history.
LAST_RELEASE=c782c02
need_crate cargo-semver-checks 0.51.0
git archive "$LAST_RELEASE" | tar -x -C "$SCRATCH"
# The breaks that the changelog lists are taken out of that release.
sed -i '/^cli = \[/,/^\]/d; s/"std", "cli"/"std"/; /^required-features = \["cli"\]/d; /^\(anst\|clap\|encoding\|serde_json = {\)/d' "$SCRATCH/Cargo.toml"
# As a minor release, since a new 0.x version would be allowed any break.
cargo semver-checks -p tilt2048 --all-features --release-type minor --baseline-root "$SCRATCH"
