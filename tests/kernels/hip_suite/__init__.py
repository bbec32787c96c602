"""HIP kernels. Each .hip file has its launches in the module of the same name."""

from . import arithmetic, calls, idioms, reductions, tiles
from .case import Case
from .faults import FaultyCase


def cases():
    modules = arithmetic, calls, idioms, reductions, tiles
    return [kind(module) for kind in (Case, FaultyCase) for module in modules]
