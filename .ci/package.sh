# From outside the checkout, the command installs from its folder and from a git URL. The packaged
# crate and that URL each work as a dependency, by the README's own snippet.
block() { awk -v fence="\`\`\`$1" '$0 == fence { on = 1; next } on && /^```/ { exit } on' "$ROOT/${2:-README.md}"; }

# Stack frames are largest with no optimisation at all, as in a user's debug build.
CARGO_PROFILE_TEST_OPT_LEVEL=0 cargo test -q --locked -p tilt2048 --test backends small_stack

cargo package -q --locked --no-verify --allow-dirty -p tilt2048 --target-dir "$SCRATCH/packed"
mkdir "$SCRATCH/tilt2048"
tar -xzf "$SCRATCH"/packed/package/tilt2048-*.crate -C "$SCRATCH/tilt2048" --strip-components 1
cd "$SCRATCH"
export CARGO_TARGET_DIR=$ROOT/target/outside

for source in "--path $ROOT/cli" "--git file://$ROOT"; do
    # shellcheck disable=SC2086
    PATH=$SCRATCH/installed/bin:$PATH cargo install --debug --force --locked $source --root installed 2>install.log
    if grep warning install.log; then exit 1; fi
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

echo "--- the manual's race"
block rust,no_run docs/your-mover.md >user/src/main.rs
sed -i "s|git = \"file://$ROOT\"|path = \"../tilt2048\"|" user/Cargo.toml
[[ $(cargo run -q --release --manifest-path user/Cargo.toml) == "tilt2048 takes "*" and yours "* ]]

echo "--- a wrong type for tilt gets our own message"
refusal() {
    echo "fn main() { let _ = tilt2048::tilt($1); }" >user/src/main.rs
    cargo check -q --manifest-path user/Cargo.toml 2>&1 || true
}
[[ $(refusal '[[2.0; 4]; 4], "up"') == *"is not a matrix that can be tilted"* ]]
[[ $(refusal '[[2; 4]; 4], 2u8') == *"is not a direction"* ]]

echo "--- a checked call links no table for its check"
cat >user/src/main.rs <<'RUST'
fn main() {
    let board = tilt2048::Board::from_bits(std::env::args().count() as u64);
    let up = tilt2048::Direction::Up;
    println!("{:?}", (board.tilt(up), board.merged_tiles(up)));
    println!("{:?}", (board.tilt_all(), board.tilt_all_with_merged()));
}
RUST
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
enter_copy
rm Cargo.lock
RUSTC_BOOTSTRAP=1 cargo check -q -Zdirect-minimal-versions -Zavoid-dev-deps -p tilt2048 -p tilt2048-cli --all-features
