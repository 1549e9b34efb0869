"""Each kind of bad argument, at each place in a parallel loop, must raise."""

import sys
import threading
import time
from itertools import product

import numba
import numpy as np

from tilt2048.numba import pick_direction, pick_empty, tilt_capped


@numba.njit
def step(board, direction, moves, pick):
    picked = pick_direction(moves, pick) + pick_empty(board, pick)
    return tilt_capped(board, direction) + np.uint64(picked)


@numba.njit(parallel=True)
def play(boards, directions, sets, picks):
    out = np.zeros(len(boards), np.uint64)
    for at in numba.prange(len(boards)):
        out[at] = step(boards[at], directions[at], sets[at], picks[at])
    return out


@numba.njit(parallel=True)
def play_in_place(boards, directions, sets, picks):
    for at in numba.prange(len(boards)):
        boards[at] = step(boards[at], directions[at], sets[at], picks[at])


@numba.njit(nogil=True)
def play_serially(boards, directions, sets, picks):
    for at in range(len(boards)):
        boards[at] = step(boards[at], directions[at], sets[at], picks[at])


def good_arguments():
    return [np.full(1000, value) for value in (np.uint64(0x11), 2, 1, 0.0)]


def directly(function, arguments):
    function(*arguments)


def under_map(function, arguments):
    list(map(function, *zip(arguments)))


def with_keywords(function, arguments):
    function(**dict(zip(["boards", "directions", "sets", "picks"], arguments, strict=True)))


def errors_of(call, function, arguments):
    """What the calling thread and the main thread meet, up to a moment after the call."""
    errors, ended = [], []

    def run():
        try:
            call(function, arguments)
        except (ValueError, SystemError) as error:
            errors.append(error.__cause__ or error)
        finally:
            ended.append(True)

    start = run if sys.argv[1] == "main" else threading.Thread(target=run).start
    for step in [start, *[lambda: None] * 3]:
        try:
            step()
            while not ended:
                time.sleep(0.001)
            time.sleep(0)
        except ValueError as error:
            errors.append(error)
    return errors


# The very first call is bad, since only then does numba drop the calling thread's own error.
for function, (argument, bad), call in product(
    [play, play_in_place, play_serially],
    enumerate([2**64 - 1, 4, 16, 1.0]),
    [directly, under_map, with_keywords],
):
    for places in [[0], [500], [999], [0, 300, 600, 999]] * 3:
        arguments = good_arguments()
        arguments[argument][places] = bad
        errors = errors_of(call, function, arguments)
        assert errors, f"no error for {bad} at {places}"
        assert all(isinstance(error, ValueError) for error in errors), errors
        assert function is not play_serially or len(errors) == 1, errors
        assert (play(*good_arguments()) == 4).all()
print(numba.threading_layer(), "raised every time")
