export CARGO_TARGET_DIR=$ROOT/target/python
need_wheel
fresh_environment tools -r .ci/requirements.txt
tools=$SCRATCH/tools/bin
"$tools/ruff" check .
"$tools/ruff" format --check bindings/python
(cd bindings/python && "$tools/mypy")

"$SCRATCH/builder/bin/maturin" sdist -m bindings/python/Cargo.toml --out "$SCRATCH/dist"
cd "$SCRATCH"
"$tools/pip" install -q dist/tilt2048-*-cp310-abi3-*.whl
"$tools/pytest" -q -p no:cacheprovider "$ROOT/bindings/python/tests"
"$tools/python" -m mypy.stubtest tilt2048._native

fresh_environment from-wheel dist/*.whl
fresh_environment from-sdist dist/*.tar.gz
fresh_environment from-git "git+file://$ROOT#subdirectory=bindings/python"
for environment in from-wheel from-sdist from-git; do
    "$environment/bin/python" -m doctest "$ROOT/README.md" "$ROOT/docs/python.md"
    [[ $("$environment/bin/python" -c "import tilt2048; print(tilt2048.backend())") == "${NATIVE_BACKENDS%%,*}" ]]
done
