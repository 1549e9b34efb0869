"""The former name of `_devices.triton_kernel`, which the tests of earlier releases import."""

import sys

from ._devices import triton_kernel

sys.modules[__name__] = triton_kernel
