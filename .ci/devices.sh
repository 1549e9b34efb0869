# JAX on the CPU, and the Triton kernel under its interpreter. The same tests use a GPU if there is one.
need_debian g++
need_conda torch python=3.13 pip pytorch-cpu=2.14.1
need_wheel
python=$SCRATCH/devices/bin/python
"$TOOLS/torch/bin/python" -m venv --system-site-packages "$SCRATCH/devices"
"$python" -m pip install -q -r .ci/requirements.txt triton==3.9.0 jax==0.10.2 "$SCRATCH"/dist/*.whl

(cd bindings/python && "$python" -m mypy)
"$python" -m pytest -q -p no:cacheprovider -rs bindings/python/tests/devices
"$python" -m doctest docs/devices.md
