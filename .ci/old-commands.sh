# Each released command beside today's, on generated tables and logs.
commands=()
for release in "${RELEASES[@]}"; do
    old=$(need_release "$release")
    # They share a target folder, where cargo tells them apart only by their files' times.
    find "$old" -name '*.rs' -exec touch {} +
    cargo build -q --locked --bin tilt2048 --manifest-path "$old/Cargo.toml" --target-dir target/old-commands
    cp target/old-commands/debug/tilt2048 "$SCRATCH/tilt2048-$release"
    commands+=("$SCRATCH/tilt2048-$release")
done
TILT2048_RELEASED=$(IFS=: && echo "${commands[*]}")
export TILT2048_RELEASED
cargo test -q --locked --test releases -- --ignored

# The reader of 1559a5c lost boards that earlier ones refused, so the comparison must fail on it.
if TILT2048_TODAY=$SCRATCH/tilt2048-1559a5c cargo test -q --locked --test releases -- --ignored >"$SCRATCH/old.log" 2>&1; then
    echo "the comparison passed on a reader that is known to lose boards" >&2
    exit 1
fi
grep -a 'regressed$' "$SCRATCH/old.log"
