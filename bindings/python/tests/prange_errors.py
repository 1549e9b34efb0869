"""Each kind of bad argument, at each place in a parallel loop, must raise there and then."""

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


def call(function, arguments):
    try:
        function(*arguments)
    except SystemError as error:
        # numba's own report, where the calling thread does some of the work. A worker's may follow.
        time.sleep(0)
        raise error.__cause__ from None


# The very first call is bad, since only then does numba drop the calling thread's own error.
for function, (argument, bad) in product(
    [play, play_in_place, play_serially], enumerate([2**64 - 1, 4, 16, 1.0])
):
    for places in [[0], [500], [999], [0, 300, 600, 999]] * 10:
        arguments = good_arguments()
        arguments[argument][places] = bad
        try:
            call(function, arguments)
        except ValueError:
            pass
        else:
            raise AssertionError(f"no error for {bad} at {places}")
        assert (play(*good_arguments()) == 4).all()
print(numba.threading_layer(), "raised every time")
