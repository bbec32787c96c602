#!/usr/bin/python3
"""Compiles softmax.hip into out/kernels, and writes the inputs and NumPy's answers into out/arrays.

Any arguments go to the compiler.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
TARGETS = ["gfx942", "gfx1201"]


def compile_kernels(folder: Path, flags: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    compiler = ["clang-22", "-x", "hip", "-nogpulib", "-nogpuinc", f"-I{HERE / 'without_rocm'}"]
    options = ["--offload-device-only", f"--offload-arch={','.join(TARGETS)}", "-O3", "-g", *flags]
    subprocess.run([*compiler, *options, HERE / "softmax.hip", "-o", folder / "softmax.co"], check=True)


def write_arrays(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.RandomState(1)  # Unlike a Generator's, its numbers are the same in every release of NumPy.
    for name, shape in {"ragged": (4, 1000), "short": (2, 3)}.items():
        x = random.standard_normal(shape).astype(np.float32)
        weights = np.exp(x.astype(np.float64))
        np.save(folder / f"{name}_x.npy", x)
        np.save(folder / f"{name}_y.npy", (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32))


if __name__ == "__main__":
    compile_kernels(HERE / "out/kernels", sys.argv[1:])
    write_arrays(HERE / "out/arrays")
