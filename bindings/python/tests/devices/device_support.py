import pytest
import torch

needs_triton = pytest.mark.skipif(torch.__version__ < "2.7", reason="CUDA needs PyTorch 2.7")
