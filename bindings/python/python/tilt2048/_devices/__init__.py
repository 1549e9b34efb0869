"""What serves `tilt2048.jax` and `tilt2048.torch`.

Both use `rule`, `array_rule` and `shapes`. Only PyTorch uses `operators` and `triton_kernel`.
"""
