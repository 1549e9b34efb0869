"""What serves the calls on NumPy arrays: `tilt2048`, `tilt2048.packed` and `tilt2048.batch`."""
