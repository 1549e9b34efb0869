import doctest
from pathlib import Path

import numpy as np

NAMES = ["up", "down", "left", "right"]


def exponents(tiles):
    return np.log2(np.maximum(tiles, 1)).astype(np.uint8)


def tiles(exponents):
    return np.where(exponents > 0, 2 ** exponents.astype(np.int64), 0)


def run_examples(name, text):
    """Runs a page's examples, and returns the names that they define."""
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    assert examples.examples
    assert doctest.DocTestRunner().run(examples, clear_globs=False).failed == 0
    return examples.globs


def page(name):
    return (Path(__file__).parents[3] / "docs" / name).read_text()
