# On the oldest Python that the wheel serves. The `devices` stage has the newest.
need_debian libgomp1
need_conda oldest-python python=3.10
need_wheel
cmp LICENSE-MIT bindings/python/licenses/LICENSE-MIT
cmp LICENSE-APACHE bindings/python/licenses/LICENSE-APACHE
PYTHON=$TOOLS/oldest-python/bin/python fresh_environment oldest -r .ci/requirements.txt "$SCRATCH"/dist/*-cp310-abi3-*.whl
tools=$SCRATCH/oldest/bin
"$tools/ruff" check --config bindings/python/pyproject.toml cli benches
"$tools/ruff" check bindings/python
"$tools/ruff" format --check --config bindings/python/pyproject.toml bindings/python cli benches

TILT2048_EXPECT_LAYERS=workqueue,omp,tbb pytest_in oldest bindings/python/tests --ignore bindings/python/tests/devices
"$tools/python" -m doctest README.md bindings/python/README.md
[[ $("$tools/python" -c "import tilt2048; print(tilt2048.backend())") == "${NATIVE_BACKENDS%%,*}" ]]
