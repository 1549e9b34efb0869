"""What users pickled with any release must open. The bytes here never change."""

import pickle

import pytest

import tilt2048
from tilt2048 import Direction, Slide, Symmetry, batch, packed

STORED = [
    (b"ctilt2048\ntilt\n.", tilt2048.tilt),
    (b"ctilt2048.batch\ntilt_all\n.", batch.tilt_all),
    (b"ctilt2048.packed\ntilt\n.", packed.tilt),
    (b"ctilt2048\nDirection\n(I0\ntR.", Direction.UP),
    (b"ctilt2048\nDirection\n(I2\ntR.", Direction.LEFT),
    # Python 3.11 stores a member by its name.
    (b"c__builtin__\ngetattr\n(ctilt2048\nDirection\nVLEFT\ntR.", Direction.LEFT),
    (b"ctilt2048\nSymmetry\n(I5\ntR.", Symmetry.CLOCKWISE),
    # What `legal_moves` returns.
    (b"(ctilt2048\nDirection\np0\n(I1\ntRg0\n(I3\ntRt.", (Direction.DOWN, Direction.RIGHT)),
    (
        b"\x80\x02ctilt2048\nSlide\nK\x00K\x00\x86K\x00K\x02\x86\x88\x87\x81.",
        Slide((0, 0), (0, 2), True),
    ),
]


@pytest.mark.parametrize(("stored", "value"), STORED)
def test_a_stored_pickle_opens(stored, value):
    opened = pickle.loads(stored)
    assert (opened, repr(opened)) == (value, repr(value))


def test_legal_moves_keep_their_names_in_a_pickle():
    stored = b"\x80\x02ctilt2048\n_Moves\nctilt2048\nDirection\nK\x01\x85R\x85\x85\x81."
    for moves in (pickle.loads(stored), pickle.loads(pickle.dumps(packed.legal_moves(0x4321)))):
        assert moves == (Direction.DOWN,)
        assert "down" in moves


def test_everything_public_pickles():
    modules = (tilt2048, batch, packed)
    public = [getattr(module, name) for module in modules for name in module.__all__]
    for value in [*filter(callable, public), *Direction, *Symmetry]:
        assert b"._" not in pickle.dumps(value), "it names a private module"
        assert pickle.loads(pickle.dumps(value)) is value
