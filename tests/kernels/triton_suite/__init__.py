"""Triton kernels, each beside its launches."""

from . import atomics, attention, elementwise, matmuls, norms, scans  # noqa: F401 They register their cases.
from .case import cases  # noqa: F401
