# Each release's own Rust and command tests, on today's code. The `c`, `python` and `devices` stages
# run its other tests.
export CARGO_TARGET_DIR=$ROOT/target CARGO_BIN_EXE_tilt2048=$ROOT/target/debug/tilt2048
cargo test -q --locked --no-run --test command # Builds the command as the `test` stage does.

# These demand the refusal of input that is now read, or a message that is now truer.
outdated=(a_mistyped_row_is_never_skipped_as_a_title a_row_that_may_be_a_header_or_border_is_named
    messages_name_the_real_cause the_manual_shows_what_the_command_prints)

for release in "${RELEASES[@]}"; do
    cd "$(need_release "$release")"
    suites=()
    for suite in backends command no_allocation rule types; do
        # The `test` stage has just run those that are still the same.
        git -C "$ROOT" diff --quiet "$release" -- "tests/$suite"{,.rs} tests/support tests/cases.txt ||
            suites+=(--test "$suite")
    done
    echo "--- $release: ${suites[*]}"
    # Its tests and their dependencies, around today's library.
    mv Cargo.toml released.toml
    {
        printf '[package]\nname = "released"\nedition = "2024"\nautobins = false\nbuild = false\n'
        printf 'autolib = false\n[workspace]\n[features]\nstd = []\nserde = []\n[dependencies]\n'
        printf 'tilt2048 = { path = "%s", features = ["serde"] }\ntempfile = "3"\n' "$ROOT"
        sed -n '/^\[dependencies/,/^\[target/ { /^\[/d; s/, optional = true//p; /^rand/p }' released.toml
        sed -n '/^\[profile/,/^$/p' released.toml
        printf '[profile.test.package.tilt2048]\nopt-level = 1\n'
    } >Cargo.toml
    cp "$ROOT/Cargo.lock" .
    cargo test -q "${suites[@]}" --test serde -- "${outdated[@]/#/--skip=}"
    mv released.toml Cargo.toml
done
