import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import numpy as np

import tilt2048
from tilt2048 import Direction, batch


def test_everything_public_pickles():
    functions = [tilt2048.tilt, tilt2048.backend, *(getattr(batch, n) for n in batch.__all__)]
    for value in [*functions, Direction, *Direction]:
        assert pickle.loads(pickle.dumps(value)) is value


def test_a_process_pool(boards):
    tilt_up = partial(batch.tilt, direction=Direction.UP)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        parts = list(pool.map(tilt_up, np.array_split(boards, 4)))
    assert (np.concatenate(parts) == tilt_up(boards)).all()


def test_threads_work_on_chunks_of_one_array(boards):
    many = np.tile(boards, (1000, 1, 1))
    expected = batch.tilt(many, "left")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda chunk: batch.tilt(chunk, "left", chunk), np.array_split(many, 16)))
    assert (many == expected).all()


def test_a_batch_call_releases_the_gil():
    """With switching off, the other thread can run only while a call has let go of the GIL."""
    boards, gate, ran = np.zeros(1 << 20, np.uint64), threading.Lock(), []
    gate.acquire()
    thread = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        gate.release()
        for _ in range(5000):
            batch.tilt(boards, "left", boards)
            if ran:
                break
        assert ran
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_arrays_that_change_during_a_call_do_no_harm():
    boards, dirs = np.ones((100_003, 16), np.uint8), np.zeros(100_003, np.uint8)
    stop = threading.Event()

    def spoil():
        while not stop.is_set():
            for value in (255, 1, 1, 1, 1, 1):
                boards[-70:] = dirs[-70:] = value

    thread = threading.Thread(target=spoil)
    thread.start()
    answered = 0
    try:
        while answered < 50:
            with suppress(ValueError, OverflowError):
                # The first board never changes, and up and down each merge all its tiles.
                assert batch.tilt(boards, dirs)[0].sum() == 16
                answered += 1
    finally:
        stop.set()
        thread.join()
