"""The custom operators, and what only the compiled kernel can show."""

import os
import subprocess
import sys
import tracemalloc
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from device_support import needs_triton

from tilt2048 import Direction, batch
from tilt2048._devices import operators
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


def test_compiled_code_raises_on_the_cpu(boards, dirs):
    compiled, given = torch.compile(tilt, backend="aot_eager"), torch.from_numpy(boards)
    for direction in (4, torch.from_numpy(dirs + 4)):
        with pytest.raises(ValueError, match="unknown direction"):
            compiled(given, direction)
    with pytest.raises(ValueError, match="one-hot"):
        compiled(torch.from_numpy(np.eye(16, dtype="u1")[boards]), "up")
    assert np.array_equal(compiled(given, "up"), batch.tilt(boards, "up"))


def test_a_list_of_directions_ignores_the_default_device(boards):
    given = torch.from_numpy(boards[:2])
    with torch.device("meta"):
        found = tilt(given, ["up", "left"])
    assert np.array_equal(found, batch.tilt(boards[:2], ["up", "left"]))


def test_compiling_with_numpy_directions(boards, dirs):
    for given in (dirs, dirs.astype(np.uint8), np.int64(2), np.array(3)):
        torch.compiler.reset()
        compiled = torch.compile(tilt, fullgraph=True, backend="aot_eager")
        assert np.array_equal(compiled(torch.from_numpy(boards), given), batch.tilt(boards, given))


@pytest.mark.parametrize("shape", [(300, 4, 4), (300, 16)])
def test_compiling_with_shapes_from_a_mask(boards, dirs, shape):
    def step(boards, dirs, keep):
        kept = boards[keep]
        return tilt(kept, dirs[keep]), tilt(kept, "up"), tilt_all(kept), legal_moves(kept)

    boards, compiled = (
        boards.reshape(shape),
        torch.compile(step, fullgraph=True, backend="aot_eager"),
    )
    for keep in (dirs > 1, dirs > 9, np.arange(300) == 7):
        arguments = [torch.from_numpy(array) for array in (boards, dirs, keep)]
        with torch._dynamo.config.patch(capture_dynamic_output_shape_ops=True):
            assert all(map(torch.equal, compiled(*arguments), step(*arguments)))


@pytest.mark.skipif(torch.__version__ < "2.5", reason="vmap needs PyTorch 2.5")
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("shape", [(4, 4), (16,)])
def test_vmap(device, boards, dirs, shape):
    def step(boards, dirs):
        pair = tilt(boards, dirs, merged=True)
        return *pair, tilt(boards, "up"), *tilt_all(boards, merged=True), legal_moves(boards)

    many = torch.from_numpy(boards[:20].reshape(4, 5, *shape)).to(device)
    each = torch.from_numpy(dirs[:20].reshape(4, 5)).to(device)
    for mapped, arguments, unmapped in [
        (torch.vmap(step), (many, each), (many, each)),
        (torch.vmap(torch.vmap(step)), (many, each), (many, each)),
        (torch.vmap(step, 1, 1), (many, each), (many, each)),
        (torch.vmap(step), (many, each[:, 0]), (many, each[:, :1])),
        (torch.vmap(step, (0, None)), (many, each[0]), (many, each[0])),
        (torch.vmap(step, (None, 0)), (many[0], each), (many[:1].expand_as(many), each)),
    ]:
        assert all(map(torch.equal, mapped(*arguments), step(*unmapped)))


def test_results_and_arguments_can_be_resized(boards, dirs):
    tensor, each = torch.tensor(boards), torch.tensor(dirs)
    results = [*tilt(tensor, each, merged=True), tilt_all(tensor), legal_moves(tensor)]
    for item in (*results, tensor, each):
        assert item.resize_(10**5).shape == (10**5,)


def test_a_device_with_no_kernel_goes_through_the_cpu(boards, dirs):
    """PyTorch's lazy device stands in for MPS."""
    from torch._lazy import ts_backend

    ts_backend.init()
    tensor = torch.from_numpy(boards).to("lazy")
    found = tilt(tensor, dirs), tilt_all(tensor), legal_moves(tensor)
    expected = batch.tilt(boards, dirs), batch.tilt_all(boards), batch.legal_moves(boards)
    for result, array in zip(found, expected, strict=True):
        assert result.device == tensor.device
        assert np.array_equal(result.cpu(), array)


@pytest.mark.parametrize("triton", [None, SimpleNamespace(__version__="3.2.0")])
def test_cuda_names_the_pytorch_that_it_needs(monkeypatch, triton):
    monkeypatch.setitem(sys.modules, "triton", triton)
    operators._launcher.cache_clear()
    with pytest.raises(RuntimeError, match=r"PyTorch 2\.7"):
        operators.gpu_legal_moves(torch.zeros((4, 4), dtype=torch.uint8), None)


@pytest.mark.parametrize("device", DEVICES)
def test_the_operators_keep_to_their_schemas(device, boards, dirs):
    tensor, each = torch.from_numpy(boards).to(device).mT, torch.from_numpy(dirs).to(device)
    torch.library.opcheck(operators.tilt, (tensor, each, 0, True, None))
    torch.library.opcheck(operators.tilt_all, (tensor, False, "exponents"))
    torch.library.opcheck(operators.legal_moves, (tensor, None))


def test_a_cpu_tensor_is_not_copied():
    boards = torch.zeros((10**6, 4, 4), dtype=torch.int32)
    tracemalloc.start()
    result = tilt(boards, "up", cells="exponents")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.nbytes <= peak < 1.01 * result.nbytes


@needs_triton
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


BAD_CALL_ON_A_GPU = """
import sys, torch
from tilt2048.torch import tilt
boards = torch.zeros((300, 16), dtype=torch.uint8, device="cuda")
each = torch.zeros(300, dtype=torch.int64, device="cuda")
call = torch.compile(tilt, fullgraph=True) if sys.argv[1] == "compiled" else tilt
call(boards, each)
graph = torch.cuda.CUDAGraph()
with torch.cuda.graph(graph):
    tilt(boards, each)
each[299] = 4
graph.replay() if sys.argv[1] == "graph" else call(boards, each)
torch.cuda.synchronize()
"""


@needs_a_gpu
@pytest.mark.parametrize("way", ["eager", "graph", "compiled"])
def test_a_bad_direction_fails_a_device_side_assert(way):
    program = [sys.executable, "-c", BAD_CALL_ON_A_GPU, way]
    result = subprocess.run(program, capture_output=True, text=True)
    assert result.returncode != 0
    assert "tilt2048: a direction" in result.stdout + result.stderr
