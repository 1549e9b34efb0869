"""What one module does, the others do alike."""

import importlib.metadata
import inspect
import pickle
from functools import partial

import numpy as np
import pytest
from support import tiles

import tilt2048
from tilt2048 import Direction, Symmetry, batch, packed


def test_one_board_agrees_with_a_batch(boards):
    for board, values in zip(batch.pack(boards[:40]), tiles(boards[:40]), strict=True):
        assert packed.pack(values) == packed.pack(values.tolist()) == board
        assert packed.unpack(board) == values.tolist()
        for module, given, cells in ((packed, board, "packed"), (tilt2048, values, "values")):
            for name, rest in (("tilt", ["down"]), ("tilt_all", [])):
                pair = getattr(module, name)(given, *rest, merged=True)
                expected = getattr(batch, name)(given, *rest, merged=True, cells=cells)
                assert isinstance(pair, tuple)
                assert [np.array(part, given.dtype).tolist() for part in pair] == [
                    part.tolist() for part in expected
                ]
        assert packed.images(board) == tuple(batch.images(board).tolist())
        least, symmetry = packed.canonical_with_symmetry(board)
        assert least == packed.canonical(board) == packed.images(board)[symmetry]
        assert isinstance(symmetry, Symmetry)
    with pytest.raises(OverflowError, match="row 0, column 0"):
        packed.pack([[65536, 0, 0, 0]] * 4)
    for name in packed.__all__:
        assert pickle.loads(pickle.dumps(getattr(packed, name))) is getattr(packed, name)


@pytest.mark.parametrize("dtype", ["u1", "i4"])
def test_out_takes_a_pair(boards, dirs, dtype):
    boards = boards.astype(dtype)
    tilt = partial(batch.tilt, cells="exponents")
    for call in (partial(batch.tilt_all, cells="exponents"), partial(tilt, direction=dirs)):
        expected = call(boards, merged=True)
        interleaved = np.empty((*expected[0].shape, 2), dtype)
        for out in (
            tuple(map(np.empty_like, expected)),
            (interleaved[..., 0], interleaved[..., 1]),
        ):
            found = call(boards, out=out, merged=True)
            assert found[0] is out[0]
            assert found[1] is out[1]
            assert np.array_equal(found, expected)
        with pytest.raises(ValueError, match="overlap"):
            call(boards, out=(out[0], out[0]), merged=True)
    given, made = boards.copy(), np.full_like(boards, 99)
    given[-1, 0, 0] = 32
    with pytest.raises(ValueError, match="board 299"):
        tilt(given, dirs, (given, made), merged=True)
    assert (made == 99).all()
    given[-1] = 31
    with pytest.raises(OverflowError, match="board 299"):
        tilt(given, dirs, (made, given), merged=True)
    assert np.array_equal((made[:-1], given[:-1]), [part[:-1] for part in expected])


def test_unpack_into_flat_boards(boards):
    out = np.empty((300, 16), np.uint8)
    assert batch.unpack(batch.pack(boards), out) is out
    assert np.array_equal(out, boards.reshape(300, 16))


def test_images_of_boards_and_of_actions_belong_together(boards, dirs):
    for symmetry in Symmetry:
        mapped = symmetry.map_direction(dirs.reshape(15, 20))
        assert (mapped.shape, mapped.dtype) == ((15, 20), dirs.dtype)
        tilted = batch.tilt(batch.images(boards)[:, symmetry], mapped.ravel())
        assert np.array_equal(tilted, batch.images(batch.tilt(boards, dirs))[:, symmetry])
    assert Symmetry.TRANSPOSE.map_direction(["up", 3]).tolist() == [2, 1]
    assert Symmetry.TRANSPOSE.map_direction(np.array(0)) is Direction.LEFT
    with pytest.raises(ValueError, match="1: unknown direction -1"):
        Symmetry.TRANSPOSE.map_direction(np.array([0, -1]))


def test_the_version_is_the_packages():
    assert tilt2048.__version__ == importlib.metadata.version("tilt2048")


def test_help_opens_with_a_short_signature():
    for function in (batch.tilt, batch.pick_empty, tilt2048.legal_moves):
        assert len(str(inspect.signature(function))) < 220


def test_exponents_in_place_of_tile_values_get_a_hint():
    for call in (lambda board: tilt2048.tilt(board, "up"), tilt2048.legal_moves):
        with pytest.raises(ValueError, match="batch takes exponents"):
            call([[1, 2, 3, 0]] * 4)
        with pytest.raises(ValueError, match=r"^(?!.*exponents)"):
            call([[3, 64, 0, 0]] * 4)


def test_mypy_takes_a_flag_for_merged(tmp_path):
    api = pytest.importorskip("mypy.api")
    program = """
import tilt2048
from tilt2048 import packed

def both(board: list[list[int]], flag: bool) -> object:
    one = tilt2048.tilt(board, "up", merged=flag), packed.tilt(1, "up", merged=flag)
    return one, tilt2048.tilt_all(board, merged=flag), packed.tilt_all(1, merged=flag)
"""
    report, _, status = api.run(["--cache-dir", str(tmp_path), "-c", program])
    assert status == 0, report
