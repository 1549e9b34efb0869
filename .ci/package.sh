# From outside the checkout, the command installs from its folder and from a git URL. The packaged
# crate and that URL each work as a dependency, by the README's own snippet.
block() { awk -v fence="\`\`\`$1" '$0 == fence { on = 1; next } on && /^```/ { exit } on' "$ROOT/README.md"; }

# Stack frames are largest with no optimisation at all, as in a user's debug build.
(enter_lean_copy && CARGO_TARGET_DIR=$ROOT/target CARGO_PROFILE_TEST_OPT_LEVEL=0 cargo test -q --test backends small_stack)

cargo package -q --locked --no-verify --allow-dirty -p tilt2048 --target-dir "$SCRATCH/packed"
mkdir "$SCRATCH/tilt2048"
tar -xzf "$SCRATCH"/packed/package/tilt2048-*.crate -C "$SCRATCH/tilt2048" --strip-components 1
cd "$SCRATCH"
export CARGO_TARGET_DIR=$ROOT/target/outside

for source in "--path $ROOT/cli" "--git file://$ROOT"; do
    # shellcheck disable=SC2086
    cargo install -q --debug --force --locked $source --root installed
    [[ $(installed/bin/tilt2048 left "[2, 0, 2, 4]") == "[4,4,0,0]" ]]
done

echo "--- the manual's line prints the benchmarks' positions, and the command reads them"
line=$(grep '^cargo run .* > positions.txt$' "$ROOT/docs/your-mover.md")
(cd "$ROOT" && CARGO_TARGET_DIR=target ${line% > *}) >positions.txt
[[ $(installed/bin/tilt2048 left --from bits --input positions.txt | wc -l) == 65536 ]]

mkdir -p user/src
block rust >user/src/main.rs
for source in 'path = "../tilt2048"' "git = \"file://$ROOT\""; do
    printf '[package]\nname = "user"\nedition = "2024"\n' >user/Cargo.toml
    block toml | sed "s|path = \"../tilt2048\"|$source|" >>user/Cargo.toml
    [[ $(cargo run -q --manifest-path user/Cargo.toml) == "${NATIVE_BACKENDS%%,*}" ]]
done

echo "--- a checked call links no table for its check"
cat >user/src/main.rs <<'RUST'
fn main() {
    let board = tilt2048::Board::from_bits(std::env::args().count() as u64);
    let up = tilt2048::Direction::Up;
    println!("{:?}", (board.tilt(up), board.merged_tiles(up)));
    println!("{:?}", (board.tilt_all(), board.tilt_all_with_merged()));
}
RUST
sed -i "s|git = \"file://$ROOT\"|path = \"../tilt2048\"|" user/Cargo.toml
cargo build -q --manifest-path user/Cargo.toml
[[ $(nm -C "$CARGO_TARGET_DIR/debug/user" | grep -o 'table::[A-Z_]\+$' | sort | xargs) == "table::TILTED table::WITH_MERGED" ]]

echo "--- a debug build with optimised dependencies gets the inlined kernel, on a small stack"
cp "$ROOT/.ci/small_stack.rs" user/src/main.rs
printf '[profile.dev.package."*"]\nopt-level = 3\n' >>user/Cargo.toml
cargo run -q --manifest-path user/Cargo.toml
nm -C "$CARGO_TARGET_DIR/debug/user" >symbols
grep -q 'Avx2.*enabled' symbols
if grep -E 'simd::.*(Vector|Elementwise)|vector_rule::' symbols; then
    echo "these parts of the kernel were left out of line" >&2
    exit 1
fi

echo "--- the oldest dependencies that Cargo.toml allows"
cd "$SCRATCH/lean"
for manifest in Cargo.toml cli/Cargo.toml; do
    awk '/^\[/ { skip = /dev-dependencies/ } !skip' "$manifest" | sed 's/^members = .*/members = ["cli"]/' >manifest
    mv manifest "$manifest"
done
RUSTC_BOOTSTRAP=1 cargo generate-lockfile -q -Zdirect-minimal-versions
cargo check -q --locked --workspace --all-features
