export CARGO_TARGET_DIR=$ROOT/target/python
need_wheel
cmp LICENSE-MIT bindings/python/licenses/LICENSE-MIT
cmp LICENSE-APACHE bindings/python/licenses/LICENSE-APACHE
fresh_environment tools -r .ci/requirements.txt numba twine==6.2.0
tools=$SCRATCH/tools/bin
"$tools/ruff" check --config bindings/python/pyproject.toml tests
"$tools/ruff" check bindings/python
"$tools/ruff" format --check --config bindings/python/pyproject.toml bindings/python tests

"$SCRATCH/builder/bin/maturin" sdist -m bindings/python/Cargo.toml --out "$SCRATCH/dist"
cd "$SCRATCH"
"$tools/pip" install -q dist/tilt2048-*-cp310-abi3-*.whl
"$tools/pytest" -q -p no:cacheprovider "$ROOT/bindings/python/tests" --ignore "$ROOT/bindings/python/tests/devices"
"$tools/python" -m doctest "$ROOT/docs/python.md"
"$tools/twine" check --strict dist/*
[[ $("$tools/python" -m zipfile -l dist/*.whl | grep -c 'licenses/LICENSE-') == 2 ]]
"$tools/python" -m mypy.stubtest tilt2048._native

fresh_environment from-wheel dist/*.whl
# Unoptimised, since only the packaging is under test.
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0
fresh_environment from-sdist dist/*.tar.gz
fresh_environment from-git "git+file://$ROOT#subdirectory=bindings/python"
for environment in from-wheel from-sdist from-git; do
    "$environment/bin/python" -m doctest "$ROOT/README.md" "$ROOT/bindings/python/README.md"
    [[ $("$environment/bin/python" -c "import tilt2048; print(tilt2048.backend())") == "${NATIVE_BACKENDS%%,*}" ]]
done
