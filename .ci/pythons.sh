# The other end of each range of versions, and every way to install.
need_conda torch python=3.14 pytorch-cpu=2.10
need_conda oldest-torch python=3.10 pytorch-cpu=2.4
need_debian g++
need_wheel
PYTHON=$TOOLS/torch/bin/python fresh_environment newest-core -r .ci/requirements.txt twine==6.2.0 pgx==2.6.0 jax==0.12.2 "$SCRATCH"/dist/*.whl
pytest_in newest-core bindings/python/tests --ignore bindings/python/tests/devices
pytest_in newest-core bindings/python/tests/devices -k jax
PYTHON=$TOOLS/oldest-torch/bin/python fresh_environment oldest-devices -c .ci/requirements.txt pytest pgx==2.6.0 jax==0.4.30 triton==3.3.0 "$SCRATCH"/dist/*.whl
CPATH=$TOOLS/oldest-torch/include pytest_in oldest-devices bindings/python/tests/devices

"$SCRATCH/builder/bin/maturin" sdist -m bindings/python/Cargo.toml --out "$SCRATCH/dist"
cd "$SCRATCH"
# The page on agents and its examples, as a user copies them.
mkdir agent && cp "$ROOT"/{docs/agents.md,bindings/python/examples/*.py} agent
(cd agent && ../newest-core/bin/python -m doctest agents.md)
for example in agent/*.py; do newest-core/bin/python "$example" | grep '^random play finished'; done
newest-core/bin/python -m twine check --strict dist/*
newest-core/bin/python -m mypy.stubtest tilt2048._native
[[ $(python3 -m zipfile -l dist/*.whl | grep -c 'licenses/LICENSE-') == 2 ]]

# Unoptimised, since only the packaging is under test.
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_TARGET_DIR=$ROOT/target/python
fresh_environment from-wheel dist/*.whl
fresh_environment from-sdist dist/*.tar.gz
fresh_environment from-folder "$ROOT/bindings/python"
fresh_environment from-git "git+file://$ROOT#subdirectory=bindings/python"
for environment in from-*; do
    "$environment/bin/python" -m doctest "$ROOT/README.md" "$ROOT/bindings/python/README.md"
done
