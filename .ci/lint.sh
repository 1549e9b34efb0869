need_conda actionlint actionlint=1.7.12
"$TOOLS/actionlint/bin/actionlint" .github/workflows/*.yml

cargo fmt --all --check
cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy -q --locked --workspace --all-targets --all-features -- -D warnings
# "All targets" leaves out those that a plain `cargo bench` does not run.
cargo clippy -q --locked --workspace --bench '*' --all-features -- -D warnings
cargo clippy -q --locked -p tilt2048 --no-default-features --features serde -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc -q --locked --workspace --all-features --no-deps --document-private-items

# The core has no dependency, and `std` adds only once_cell.
dependencies() { cargo tree --locked -p tilt2048 -e normal,build --prefix none "$@" | cut -d' ' -f1 | xargs; }
[[ $(dependencies --no-default-features) == "tilt2048" ]]
[[ $(dependencies) == "tilt2048 once_cell" ]]
# Its tests and examples stay quick to build.
(($(cargo tree --locked -p tilt2048 --prefix none | cut -d' ' -f1,2 | sort -u | wc -l) <= 35))
