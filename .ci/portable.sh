# The scripts that the workflow runs on macOS and Windows, and for a release.
need_debian cmake g++ make
need_wheel
shared_target=-DTILT2048_CARGO_TARGET_DIR=$ROOT/target

.ci/portable/test-c "$shared_target" | grep 'tests passed'
PYTHON=python3 .ci/portable/test-package "$SCRATCH"/dist/*.whl
.ci/portable/archive "$SCRATCH/archives" "$shared_target" | grep 'tests passed'
ls "$SCRATCH"/archives/tilt2048-[0-9]*.tar.gz "$SCRATCH"/archives/tilt2048-c-*.tar.gz
