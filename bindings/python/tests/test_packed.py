import numpy as np
import pytest

from tilt2048 import Direction, Symmetry, batch, packed


def bits(tiles):
    return sum(
        max(tile.bit_length() - 1, 0) << 4 * at
        for at, tile in enumerate(t for row in tiles for t in row)
    )


def test_shared_cases(cases):
    for case in (case for case in cases if case.capped):
        board, direction = bits(case.before), Direction[case.direction.upper()]
        assert packed.legal_moves(board) == tuple(Direction[name.upper()] for name in case.legal)
        assert packed.canonical(board) == bits(case.canonical)
        assert packed.tilt(np.uint64(board), case.direction, capped=True) == bits(case.capped)
        assert packed.tilt_all(board, capped=True)[direction] == bits(case.capped)
        assert packed.merged_tiles(board, direction, capped=True) == bits(case.capped_merged)
        if np.max(case.after) <= 32768:
            assert packed.tilt(board, direction) == bits(case.after)
            assert packed.merged_tiles(board, direction) == bits(case.merged)
            continue
        for call in (packed.tilt, packed.merged_tiles, lambda board, _: packed.tilt_all(board)):
            with pytest.raises(OverflowError, match="capped=True"):
                call(board, direction)


def test_options():
    assert packed.tilt_all(0x11) == (0x11, 0x11 << 48, 0x2, 0x2000)
    assert packed.legal_moves(2**64 - 1, capped=True) == ()
    assert packed.canonical(0x1000, under=Symmetry.TRANSPOSE) == 0x1000
    assert packed.canonical(0x1000, under=Symmetry.FLIP_LEFT_RIGHT) == 1


@pytest.mark.parametrize(
    ("board", "error"),
    [(-1, ValueError), (2**64, ValueError), (1.0, TypeError), (True, TypeError), ("11", TypeError)],
)
def test_bad_boards(board, error):
    with pytest.raises(error, match="packed board"):
        packed.tilt(board, "left")


def test_the_row_table():
    table, rows = packed.row_table(), np.arange(65536, dtype=np.uint64)
    assert table.dtype == np.uint32
    assert np.array_equal(table & 0xFFFF, batch.tilt(rows, "left", capped=True))
    assert np.array_equal(table >> 16, batch.tilt(rows, "right", capped=True))
    with pytest.raises(ValueError, match="WRITEABLE"):
        table.flags.writeable = True
