"""The custom operators, and what only the compiled kernel can show."""

import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
import torch

from tilt2048 import Direction, _operators, batch
from tilt2048.torch import legal_moves, tilt, tilt_all

DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available()]
needs_a_gpu = pytest.mark.skipif("cuda" not in DEVICES, reason="there is no GPU")


@pytest.mark.parametrize("device", DEVICES)
def test_compiling_the_full_graph(device, boards, dirs):
    def step(boards, dirs):
        moved, made = tilt(tilt(tilt(boards, "left"), Direction.UP), dirs, merged=True)
        return moved + made, tilt_all(moved), legal_moves(moved)

    compiled = torch.compile(step, fullgraph=True)
    for count in (300, 77, 5):
        found = compiled(*(torch.from_numpy(array[:count]).to(device) for array in (boards, dirs)))
        turned = batch.tilt(batch.tilt(boards[:count], "left"), "up")
        moved, made = batch.tilt(turned, dirs[:count], merged=True)
        expected = moved + made, batch.tilt_all(moved), batch.legal_moves(moved)
        for tensor, array in zip(found, expected, strict=True):
            assert np.array_equal(tensor.cpu(), array)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("first_cell", [1, 99])
def test_the_operators_keep_to_their_schemas(device, boards, dirs, first_cell):
    boards[0, 0, 0] = first_cell
    tensor, each = torch.from_numpy(boards).to(device).mT, torch.from_numpy(dirs).to(device)
    torch.library.opcheck(_operators.tilt, (tensor, each, 0, True))
    torch.library.opcheck(_operators.tilt_all, (tensor, False))
    torch.library.opcheck(_operators.legal_moves, (tensor,))


def test_a_cpu_tensor_is_not_copied():
    boards = torch.zeros((10**6, 4, 4), dtype=torch.int32)
    tracemalloc.start()
    result = tilt(boards, "up")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.nbytes <= peak < 1.01 * result.nbytes


def test_the_kernel_compiles_for_a_gpu():
    """In a process of its own, since this one may have Triton's interpreter on."""
    program = Path(__file__).with_name("compile_kernel.py")
    subprocess.run(
        [sys.executable, program], env=os.environ | {"TRITON_INTERPRET": "0"}, check=True
    )


@needs_a_gpu
def test_indexes_do_not_wrap():
    boards = torch.zeros((2**27 + 300, 16), dtype=torch.uint8, device="cuda")
    boards[-1, :2] = 1
    # The odd offset makes the kernel count cells, not words.
    shifted = torch.cat([boards[0, :1], boards.flatten()])[1:].view(-1, 16)
    for given in (boards, shifted):
        result = tilt(given, "right")
        assert result[-1, :4].tolist() == [0, 0, 0, 2]
        assert not result[:-1].any()


@needs_a_gpu
def test_a_call_can_be_captured_in_a_graph(boards, dirs):
    """Capturing fails if a call synchronises, or leaves the current stream."""
    tensor, each = torch.from_numpy(boards).cuda(), torch.from_numpy(dirs).cuda()
    tilt(tensor, each)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = tilt(tensor, each)
    graph.replay()
    assert np.array_equal(result.cpu(), batch.tilt(boards, dirs))
