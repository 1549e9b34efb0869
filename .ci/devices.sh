# JAX on the CPU, and the Triton kernel under its interpreter. The same tests use a GPU if there is one.
need_debian g++
need_conda torch python=3.14 pytorch-cpu=2.10
need_wheel
PYTHON=$TOOLS/torch/bin/python fresh_environment newest -c .ci/requirements.txt mypy pytest triton==3.9.0 jax==0.10.2 "$SCRATCH"/dist/*.whl
python=$SCRATCH/newest/bin/python

(cd bindings/python && "$python" -m mypy)
# PyTorch's compiler looks for its headers in the wrong environment.
export CPATH=$TOOLS/torch/include
# Most of the time would go to XLA's optimiser. The `pythons` stage leaves it on.
export JAX_DISABLE_MOST_OPTIMIZATIONS=1 XLA_FLAGS=--xla_cpu_use_fusion_emitters=false
pytest_in newest bindings/python/tests/devices
"$python" -m doctest docs/devices.md

for release in "${RELEASES[@]}"; do
    tests=$(need_release "$release")/bindings/python/tests/devices
    [[ -d $tests ]] || continue
    # The first demands a marked board for the direction 4, which now raises. The others have just run.
    pytest_in newest "$tests" -k "not (test_a_bad_board_is_marked_and_harms_no_other or $(
        python3 .ci/same_tests.py "$tests" bindings/python/tests/devices))"
done
