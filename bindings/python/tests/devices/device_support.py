from importlib.util import find_spec

import pytest
import torch

needs_triton = pytest.mark.skipif(
    torch.__version__ < "2.7" and not find_spec("triton"), reason="CUDA needs PyTorch 2.7"
)
