from collections import namedtuple
from pathlib import Path

import numpy as np
import pytest

CASES = Path(__file__).parents[3] / "tests" / "cases.txt"

Case = namedtuple("Case", "direction before after legal merged canonical capped capped_merged")


@pytest.fixture(scope="session")
def cases():
    """The lines of the file that every language's tests share."""

    def matrix(text):
        if text == "-":
            return None
        return [[int(tile) for tile in row.split()] for row in text.split("/")]

    lines = [line for line in CASES.read_text().splitlines() if line and line[0] != "#"]
    fields = [line.split(" | ") for line in lines]
    assert len(fields) >= 56
    return [Case(f[1], *map(matrix, f[2:4]), f[4].split(), *map(matrix, f[5:])) for f in fields]


@pytest.fixture
def boards():
    return np.random.default_rng(1).choice(np.uint8([0, 0, 1, 1, 2, 3, 14]), (300, 4, 4))


@pytest.fixture
def dirs():
    return np.random.default_rng(2).integers(0, 4, 300)
