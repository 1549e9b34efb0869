"""The former name of `_devices.operators`, which the tests of earlier releases import."""

import sys

from ._devices import operators

sys.modules[__name__] = operators
