# Each release's own Rust tests and examples, on today's library and command. The `c`, `python` and
# `devices` stages run its other tests.
export CARGO_TARGET_DIR=$ROOT/target
cargo test -q --locked --no-run --test command # Builds the command as the `test` stage does.

# The tests reach the command through this link, so that another program can take its place.
export CARGO_BIN_EXE_tilt2048=$SCRATCH/tilt2048
use_as_command() { ln -sf "$1" "$CARGO_BIN_EXE_tilt2048"; }

# A release's tests include its own reader by path. Today's reader and harness take their place.
replace_reader() {
    rm -r src && ln -s "$ROOT/src" src
    cp "$ROOT/tests/command/harness.rs" tests/command/
    # add0613 had the reader's parts inside its harness.
    [[ ! -f tests/command/main.rs ]] ||
        sed -i 's|^use harness::{fault.*|#[path = "../../src/bin/tilt2048/stream/mod.rs"] mod stream;|' tests/command/main.rs
}

# Prints a manifest with the release's tests and their dependencies, around today's library.
manifest_for() {
    printf '[package]\nname = "released"\nedition = "2024"\nbuild = false\n'
    printf 'autolib = false\nautobins = false\nautobenches = false\n'
    printf '[workspace]\n[features]\nstd = []\nserde = []\n'
    printf '[lints.rust]\nunused = "allow"\n[dependencies]\ntempfile = "3"\nrayon = "1"\nindicatif = "0.18"\n'
    printf 'tilt2048 = { path = "%s", features = ["serde"] }\n' "$ROOT"
    sed -n '/^\[dependencies/,/^\[target/ { /^\[/d; s/, optional = true//p; /^rand/p }' "$1"
    sed -n '/^\[profile/,/^$/p' "$1"
    printf '[profile.test.package.tilt2048]\nopt-level = 1\n'
}

# Prints cargo's options for every suite here, but those that the `test` stage has just run unchanged.
suites_of() {
    local path name
    for path in tests/*.rs tests/*/main.rs; do
        [[ -f $path ]] || continue
        name=$(basename "${path%/main.rs}" .rs)
        # A plain `cargo test` leaves serde out, and the releases' comparison has a stage of its own.
        [[ $name != releases ]] || continue
        if [[ $name == serde ]] || ! git -C "$ROOT" diff --quiet "$1" -- "tests/$name"{,.rs} tests/support tests/cases.txt; then
            echo "--test=$name"
        fi
    done
}

# Prints the command's tests that pass with this program in its place.
passing_with() {
    use_as_command "$1"
    # With one thread, the tests would share the harness's count of calls.
    { cargo test --test command -- --test-threads=2 2>&1 || true; } | tee "$SCRATCH/stand-in.log" |
        sed -n 's/^test \(.*\) \.\.\. ok$/\1/p' | sort
    grep -q '^test result: FAILED' "$SCRATCH/stand-in.log"
}

for release in "${REPLAYED[@]}"; do
    old=$(need_release "$release")
    cp -r "$old" "$old-tests" && cd "$old-tests"
    replace_reader
    manifest_for "$old/Cargo.toml" >Cargo.toml
    cp "$ROOT/Cargo.lock" .
    mapfile -t suites < <(suites_of "$release")
    echo "--- $release: ${suites[*]}"
    use_as_command "$ROOT/target/debug/tilt2048"
    cargo test -q --no-fail-fast --examples "${suites[@]}"
    [[ -n ${FULL-} ]] || continue

    # A test may expect only status 1, or only status 0. One that accepts both never meets the command.
    passing_with /bin/false >"$SCRATCH/with-false"
    passing_with /bin/true >"$SCRATCH/with-true"
    if comm -12 "$SCRATCH"/with-{false,true} | grep .; then
        echo "these tests of $release pass whatever the command does" >&2
        exit 1
    fi
done
