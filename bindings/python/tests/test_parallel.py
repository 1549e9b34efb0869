import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import numpy as np
import pytest

from tilt2048 import Direction, batch


def test_a_call_imports_nothing():
    """A child forked during an import in another thread would hang on it."""
    program = """if True:
        import sys, tilt2048
        before = set(sys.modules)
        tilt2048.batch.tilt([[[1] * 16]] * 2, ["left"], cells="exponents")
        tilt2048.tilt([[2] * 4] * 4, "left")
        sys.exit(sorted(set(sys.modules) - before | {"jax", "torch", "triton"} & before) or 0)
    """
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_forked_during_a_call_can_use_the_array():
    boards, stop = np.full(1 << 22, 0x21, np.uint64), threading.Event()

    def keep_calling():
        while not stop.is_set():
            batch.tilt(boards, "left", boards)

    def child():
        sys.exit(int((batch.tilt(boards, "right", boards) != 0x2100).any()))

    thread = threading.Thread(target=keep_calling)
    thread.start()
    try:
        for _ in range(5):
            process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
            process.start()
            process.join(60)
            assert process.exitcode == 0
    finally:
        stop.set()
        thread.join()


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
