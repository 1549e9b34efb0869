"""A 2048 move engine: one tilt, exactly by the rules. It spawns no tile and keeps no score.

>>> import tilt2048
>>> tilt2048.tilt([[2, 0, 2, 4], [2, 2, 2, 0], [4, 4, 4, 4], [0, 0, 0, 0]], "left")
[[4, 4, 0, 0], [4, 2, 0, 0], [8, 8, 0, 0], [0, 0, 0, 0]]

`tilt2048.batch` moves whole arrays of boards.
"""

from . import _native, batch
from ._direction import Direction
from ._matrix import tilt

__all__ = ["Direction", "backend", "batch", "tilt"]

# Pickles name the public place, so that they outlive any change to the private modules.
Direction.__module__ = tilt.__module__ = __name__


def backend() -> str:
    """Return the name of the back end that batches run on, such as ``"avx2"``."""
    return _native.backend_name()
