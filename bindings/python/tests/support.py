import numpy as np

NAMES = ["up", "down", "left", "right"]


def exponents(tiles):
    return np.log2(np.maximum(tiles, 1)).astype(np.uint8)


def tiles(exponents):
    return np.where(exponents > 0, 2 ** exponents.astype(np.int64), 0)
