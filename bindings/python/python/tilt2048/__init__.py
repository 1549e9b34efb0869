"""A 2048 move engine: one tilt, exactly by the rules. It spawns no tile and keeps no score.

>>> import tilt2048
>>> tilt2048.tilt([[2, 0, 2, 4], [2, 2, 2, 0], [4, 4, 4, 4], [0, 0, 0, 0]], "left")
[[4, 4, 0, 0], [4, 2, 0, 0], [8, 8, 0, 0], [0, 0, 0, 0]]

The functions here take one board of tile values. `tilt2048.packed` takes one board as an int, and
`tilt2048.batch` moves whole arrays of boards. `tilt2048.jax` and `tilt2048.torch` do that on
devices, and `tilt2048.numba` moves packed boards in compiled code. Those three are loaded
only when you import them.
"""

from . import _native, batch, packed
from ._geometry import Direction, Symmetry, _Moves
from ._matrix import Slide, legal_moves, merged_tiles, tilt, tilt_all, trace

__all__ = [
    "Direction",
    "Slide",
    "Symmetry",
    "backend",
    "batch",
    "legal_moves",
    "merged_tiles",
    "packed",
    "tilt",
    "tilt_all",
    "trace",
]

__version__: str = _native.VERSION

# Pickles name the public place, so that they outlive any change to the private modules.
for _public in (Direction, Slide, Symmetry, legal_moves, merged_tiles, tilt, tilt_all, trace):
    _public.__module__ = __name__
_Moves.__module__ = __name__


def backend() -> str:
    """Return the name of the back end that batches run on, such as ``"avx2"``."""
    return _native.backend_name()
