"""What serves `tilt2048.jax` and `tilt2048.torch`.

Both use `rule` and `shapes`. JAX adds `array_rule`, and PyTorch `operators` and `triton_kernel`.
"""
