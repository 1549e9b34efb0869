"""A former module. numba imports it to load a function that `1559a5c` cached with `cache=True`."""
