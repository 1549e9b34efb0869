# The scripts that the workflow runs on macOS and Windows, and for a release.
need_debian cmake g++ make
need_wheel
shared_target=-DTILT2048_CARGO_TARGET_DIR=$ROOT/target

.ci/portable/test-c "$shared_target" | grep 'tests passed'
PYTHON=python3 .ci/portable/test-package "$SCRATCH"/dist/*.whl
.ci/portable/archive "$SCRATCH/archives" "$shared_target" | grep 'tests passed'
tar -xzOf "$SCRATCH"/archives/tilt2048-[0-9]*.tar.gz --wildcards '*/LICENSE-THIRD-PARTY.txt' | grep -c '^  encoding_rs '
tar -xzOf "$SCRATCH"/archives/tilt2048-c-*.tar.gz --wildcards '*/LICENSE-THIRD-PARTY.txt' | grep -c '^  once_cell '

echo "--- a release's wheel has the notices"
# The other stages' wheels are built as a user builds one, without them.
trap 'rm -f "$ROOT"/bindings/python/licenses/LICENSE-THIRD-PARTY*' EXIT
.ci/portable/notices bindings/python bindings/python/licenses
"$SCRATCH/builder/bin/maturin" build -q --release --locked -m bindings/python/Cargo.toml --out "$SCRATCH/released"
python3 -m zipfile -e "$SCRATCH"/released/*.whl "$SCRATCH/released"
grep '^  numpy ' "$SCRATCH"/released/*.dist-info/licenses/licenses/LICENSE-THIRD-PARTY.txt

echo "--- only the version's own tag passes"
.ci/portable/check-tag "v$(cargo pkgid -p tilt2048 | sed 's/.*[#@]//')"
if .ci/portable/check-tag v0.1.0 2>/dev/null; then exit 1; fi
