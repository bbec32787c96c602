"""Launches with NumPy's answers, and the launch file that holds them."""

import json
import zlib
from dataclasses import dataclass, field

import numpy as np

# Fraction bits, the exponent of the least normal number, and the largest number, of the types that NumPy lacks.
NARROW = {"bf16": (7, -126, 3.38e38), "fp8": (3, -6, 448), "bf8": (2, -14, 57344), "fp8_fnuz": (3, -7, 240)}
# One unit in the last place, as a share of the value at most.
ULP = {"f16": 2.0**-10, "bf16": 2.0**-7, "f32": 2.0**-23, "f64": 2.0**-52}


def rounded(type_, values):
    """The nearest values of a launch file's type, as the array that its .npy file holds."""
    if type_ == "bool":
        return np.asarray(values, bool)
    if type_ not in NARROW:
        return np.asarray(values).astype(f"{type_[0]}{int(type_[1:]) // 8}")
    bits, least, largest = NARROW[type_]
    values = np.asarray(values, np.float64)
    step = np.exp2(np.maximum(np.frexp(values)[1] - 1, least) - bits)
    return np.clip(np.rint(values / step) * step, -largest, largest).astype(np.float32)


def normal(rng, type_, *shape):
    """Values that the type holds exactly, as doubles."""
    return rounded(type_, rng.standard_normal(shape)).astype(np.float64)


def whole(rng, most, *shape):
    """Small whole numbers, whose sums and products are exact in any order."""
    return rng.integers(-most, most + 1, shape)


def bits(rng, type_, *shape):
    """Integers of every magnitude that the type has."""
    width = int(type_[1:])
    values = rounded(type_, rng.integers(0, 2**64, shape, np.uint64))
    return values >> rounded(type_, rng.integers(0, width, shape))


def folded(operation, start, places, values):
    """What atomics leave of `start`."""
    result = np.array(start)
    operation.at(result, places, values)
    return result


def ceil_div(a, b):
    return -(-a // b)


@dataclass
class Buffer:
    role: str
    type: str
    start: object
    expect: object
    more_keys: dict


@dataclass
class Scalar:
    type: str
    value: object


@dataclass
class Struct:
    members: list


@dataclass
class Launch:
    grid: list
    args: list  # An int is an i32, a float an f32, and None a null pointer.
    block: list = field(default_factory=list)
    lds: int = 0
    steps: int = 5_000_000  # So that a kernel that never ends is soon stopped.


def In(type_, values):
    return Buffer("in", type_, values, None, {})


def Out(type_, expect, **tolerance):
    return Buffer("out", type_, None, expect, tolerance)


def InOut(type_, start, expect, **tolerance):
    return Buffer("inout", type_, start, expect, tolerance)


def Workspace(type_, size):
    return Buffer("out", type_, None, None, {"shape": [size], "partial": True})


def typed(arg):
    return Scalar("i32", arg) if isinstance(arg, int) else Scalar("f32", arg) if isinstance(arg, float) else arg


def seeded(name):
    return np.random.default_rng(zlib.crc32(name.encode()))


def _argument(arg, folder, stem):
    arg = typed(arg)
    if arg is None:
        return None
    if isinstance(arg, Scalar):
        return {arg.type: arg.value}
    if isinstance(arg, Struct):
        return {"struct": [_argument(member, folder, f"{stem}_{i}") for i, member in enumerate(arg.members)]}
    entry = {arg.role: arg.type}
    for key, values in ("file", arg.start), ("expect", arg.expect):
        if values is not None:
            entry[key] = f"{stem}_{key}.npy"
            np.save(folder / entry[key], np.ascontiguousarray(rounded(arg.type, values)))
    return entry | arg.more_keys


def write_launch_file(folder, launches_by_kernel):
    folder.mkdir(parents=True, exist_ok=True)
    lines = ["format: 1", "kernels:"]
    for kernel, launches in launches_by_kernel.items():
        lines += [f"  - name: {kernel}", "    launches:"]
        for n, launch in enumerate(launches):
            lines += [f"      - name: launch{n}"]
            lines += [f"        {key}: {value}" for key, value in vars(launch).items() if key != "args" and value]
            lines += ["        args:"]
            for i, arg in enumerate(launch.args):
                lines += [f"          - {json.dumps(_argument(arg, folder, f'{kernel}_{n}_{i}'))}"]
    (folder / "launch.yaml").write_text("\n".join(lines) + "\n")
