# JAX on the CPU, and the Triton kernel under its interpreter. The same tests use a GPU if there is one.
need_debian g++
need_conda torch python=3.14 pytorch-cpu=2.10
need_wheel
PYTHON=$TOOLS/torch/bin/python fresh_environment newest -r .ci/requirements.txt triton==3.9.0 jax==0.10.2 "$SCRATCH"/dist/*.whl
python=$SCRATCH/newest/bin/python

(cd bindings/python && "$python" -m mypy)
# Releases ask for the same programs again.
export JAX_COMPILATION_CACHE_DIR=$SCRATCH/jax JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS=0
pytest_in newest bindings/python/tests/devices
"$python" -m doctest docs/devices.md

for release in "${RELEASES[@]}"; do
    tests=$(need_release "$release")/bindings/python/tests/devices
    # That test demands a marked board for the direction 4, which now raises.
    [[ ! -d $tests ]] || pytest_in newest "$tests" -k "not test_a_bad_board_is_marked_and_harms_no_other"
done
