"""What serves `tilt2048.numba`."""
