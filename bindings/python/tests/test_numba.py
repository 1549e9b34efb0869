"""`tilt2048.numba` against the Rust engine."""

import gc
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numba import njit, prange, typeof, types
from numba.core.errors import TypingError

from tilt2048 import Direction, batch
from tilt2048 import numba as ours


def answers(board, pick):
    direction, legal = pick % 4, ours.legal_moves_capped(board)
    boards = ours.tilt_capped(board, direction), ours.merged_tiles_capped(board, direction)
    empty, pick = ours.empty_mask(board), np.uint16(pick)
    cell = ours.pick_empty(board, pick) if empty else 16
    queries = legal, empty, cell, ours.pick_direction(legal, pick)
    return (*ours.tilt_all_capped(board), *boards, ours.transposed(board)), queries


compiled = njit(answers)


@njit(parallel=True)
def in_parallel(boards, picks):
    results, queries = np.empty((len(boards), 7), np.uint64), np.empty((len(boards), 4), np.int64)
    for at in prange(len(boards)):
        first, second = compiled(boards[at], picks[at])
        for i in range(7):
            results[at, i] = first[i]
        for i in range(4):
            queries[at, i] = second[i]
    return results, queries


def expected(boards, picks):
    mask, is_empty = batch.legal_moves(boards, capped=True), batch.unpack(boards) == 0
    pair = batch.tilt(boards, picks % 4, capped=True, merged=True)
    results = batch.tilt_all(boards, capped=True), *pair, batch.images(boards)[:, 4]
    masks = mask @ 2 ** np.arange(4), is_empty.reshape(-1, 16) @ 2 ** np.arange(16)
    picked = batch.pick_empty(boards, picks), batch.pick_direction(mask, picks)
    return np.column_stack(results), np.column_stack([*masks, *picked])


@pytest.fixture(scope="module")
def given():
    rng, rows = np.random.default_rng(5), np.arange(65536, dtype=np.uint64)
    random = rng.integers(0, 2**64, (2, 20000), np.uint64)
    lines = [rows, rows << np.uint64(48), batch.images(rows << np.uint64(16))[:, 4]]
    boards = np.concatenate([np.uint64([2**64 - 1, 0]), random[0] & random[1], random[0], *lines])
    return boards, rng.integers(0, 65536, len(boards), np.uint16)


def test_every_line_in_parallel(given):
    for pair in zip(in_parallel(*given), expected(*given), strict=True):
        assert np.array_equal(*pair)


@pytest.mark.parametrize("kind", [int, np.uint64, np.int64])
def test_every_kind_of_integer_with_its_top_bit_set_too(given, kind):
    boards, picks = (array[:50] for array in given)
    items = boards.tolist() if kind is int else boards.view(kind)
    for board, pick, *want in zip(items, picks, *expected(boards, picks), strict=True):
        for call in [answers] if kind is int else [answers, compiled]:
            assert list(map(list, call(board, pick))) == [part.tolist() for part in want]


def test_results_stay_unsigned():
    compiled(np.int64(-1), np.uint16(0))
    for signature in compiled.nopython_signatures:
        assert signature.return_type[0] == types.UniTuple(types.uint64, 7)
        assert signature.return_type[1] == typeof((0, 0, 0, 0))


@pytest.mark.parametrize("wrap", [njit, lambda function: function])
def test_other_arguments(wrap):
    tilt = wrap(lambda board, direction: ours.tilt_capped(board, direction))
    pick = wrap(lambda moves, pick: ours.pick_direction(moves, pick))
    assert tilt(0x11, Direction.LEFT) == 2
    assert [pick(0b1010, number) for number in (0.49, 0.5, *np.uint16([32767, 32768]))] == [
        1,
        3,
        1,
        3,
    ]
    for call, first, second in [
        *[(tilt, 0, direction) for direction in (4, -1)],
        *[(pick, 1, number) for number in (1.0, np.nan, -0.5)],
        (pick, 16, 0.0),
    ]:
        with pytest.raises(ValueError, match="expected"):
            call(first, second)
    with pytest.raises((TypingError, TypeError)):
        tilt(17.0, 2)
    with pytest.raises((TypingError, TypeError), match="fraction, not an index"):
        pick(0b1010, 1)
    with pytest.raises((TypingError, TypeError), match="a set of moves"):
        pick(Direction.LEFT, 0.5)
    with pytest.raises(ValueError, match="full"):
        wrap(lambda board: ours.pick_empty(board, 0.5))(0x1212_2121_1212_2121)


def test_a_caught_error_comes_once_and_pickles():
    tilt = njit(lambda direction: ours.tilt_capped(0, direction))
    copies = []
    for direction in [4, 0] * 3:
        try:
            tilt(direction)
        except ValueError as error:
            copies.append(pickle.loads(pickle.dumps(error.with_traceback(None))))
        gc.collect()
    assert len(copies) == 3
    assert all(isinstance(copy, ValueError) and "direction" in str(copy) for copy in copies)


def test_a_cached_function_loads_again(tmp_path):
    (tmp_path / "search.py").write_text(
        "import sys, tilt2048\n"
        "assert 'numba' not in sys.modules\n"
        "import numba\n"
        "from tilt2048.numba import tilt_capped\n"
        "@numba.njit(cache=True)\n"
        "def left(board): return tilt_capped(board, 2)\n"
        "print(left(0x11), len(left.stats.cache_hits))\n"
    )
    command, settings = [sys.executable, "-Werror", tmp_path / "search.py"], {"text": True}
    settings["env"] = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    assert [subprocess.check_output(command, **settings) for _ in "ab"] == ["2 0\n", "2 1\n"]


def more_answers(board):
    tilted, merged = ours.tilt_all_with_merged_capped(board)
    return (*tilted, *merged, *ours.images(board), ours.canonical(board))


def test_images_and_merged_tiles(given):
    boards = given[0][::37]
    pair = batch.tilt_all(boards, capped=True, merged=True)
    want = np.column_stack([*pair, batch.images(boards), batch.canonical(boards)]).tolist()
    for call in (more_answers, njit(more_answers)):
        assert [list(call(board)) for board in boards] == want


def test_every_function_works_without_the_jit(given):
    boards, picks = (array[:40].tolist() for array in given)
    program = (
        "from test_numba import answers, more_answers\n"
        f"print([(answers(b, p), more_answers(b)) for b, p in zip({boards}, {picks})])"
    )
    settings = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-Werror", "-c", program],
        env=settings,
        cwd=Path(__file__).parent,
        text=True,
    )
    pairs = zip(boards, picks, strict=True)
    assert printed.strip() == str([(answers(b, p), more_answers(b)) for b, p in pairs])


@pytest.mark.parametrize("layer", ["workqueue", "omp", "tbb"])
@pytest.mark.parametrize("caller", ["main", "thread"])
def test_no_error_is_lost_in_prange(layer, caller):
    # pip's `tbb` puts its library where the loader does not look.
    folders = [str(Path(sys.prefix, "lib")), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
    settings = {"NUMBA_THREADING_LAYER": layer, "NUMBA_NUM_THREADS": "4"}
    settings["LD_LIBRARY_PATH"] = os.pathsep.join(folders)
    program = [sys.executable, Path(__file__).with_name("prange_errors.py"), caller]
    result = subprocess.run(program, env=os.environ | settings, capture_output=True, text=True)
    is_required = layer in os.environ.get("TILT2048_EXPECT_LAYERS", "workqueue")
    if "No threading layer could be loaded" in result.stderr and not is_required:
        pytest.skip(f"numba's {layer} is not installed")
    assert result.stdout.strip() == f"{layer} raised every time", result.stderr
