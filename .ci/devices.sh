# JAX on the CPU, and the Triton kernel under its interpreter. The same tests use a GPU if there is one.
need_debian g++
need_conda torch python=3.14 pytorch-cpu=2.10
need_wheel
PYTHON=$TOOLS/torch/bin/python fresh_environment newest -c .ci/requirements.txt gymnasium mypy pgx==2.6.0 pytest triton==3.9.0 jax==0.12.2 "$SCRATCH"/dist/*.whl
python=$SCRATCH/newest/bin/python

(cd bindings/python && "$python" -m mypy)
"$python" -m mypy --strict --cache-dir "$SCRATCH/mypy" benches/counts
# PyTorch's compiler looks for its headers in the wrong environment.
export CPATH=$TOOLS/torch/include
# Most of the time would go to XLA's optimiser. The `pythons` stage leaves it on.
export JAX_DISABLE_MOST_OPTIMIZATIONS=1
pytest_in newest bindings/python/tests/devices
"$python" -m doctest docs/devices.md
