#!/usr/bin/env python3
"""Compiles matmul.py into out/kernels, and writes the inputs and NumPy's answers into out/arrays. It needs no GPU."""

import os
import shutil
from pathlib import Path

import numpy as np
import triton  # type: ignore[import]
from matmul import matmul
from triton.backends.compiler import GPUTarget  # type: ignore[import]

HERE = Path(__file__).parent
WAVE_SIZES = {"gfx942": 64, "gfx1201": 32}


def compile_kernels(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)  # A cache keeps every old version of a kernel.
    os.environ["TRITON_CACHE_DIR"] = str(folder)
    constants = {"TILE": 64, "DEPTH": 32}
    signature = {"a": "*fp16", "b": "*fp16", "c": "*fp16", "m": "i32", "n": "i32", "k": "i32"}
    # What Triton's launcher promises of multiples of 16, and of tensors below 2 GiB. Every launch must keep to it.
    aligned, small = ["tt.divisibility", 16], ["tt.pointer_range", 32]
    known = {"a": [aligned, small], "b": [aligned, small], "c": [aligned, small], "n": [aligned], "k": [aligned]}
    promises = {(matmul.arg_names.index(name),): facts for name, facts in known.items()}
    source = triton.compiler.ASTSource(matmul, signature | dict.fromkeys(constants, "constexpr"), constants, promises)
    for target, lanes in WAVE_SIZES.items():
        triton.compile(source, GPUTarget("hip", target, lanes), {"num_warps": 4, "num_stages": 2})


def write_arrays(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.RandomState(1)  # Unlike a Generator's, its numbers are the same in every release of NumPy.
    for name, (m, n, k) in {"ragged": (70, 80, 112), "small": (3, 16, 16)}.items():
        a = random.standard_normal((m, k)).astype(np.float16)
        b = random.standard_normal((k, n)).astype(np.float16)
        np.save(folder / f"{name}_a.npy", a)
        np.save(folder / f"{name}_b.npy", b)
        np.save(folder / f"{name}_c.npy", (a.astype(np.float64) @ b.astype(np.float64)).astype(np.float32))


if __name__ == "__main__":
    compile_kernels(HERE / "out/kernels")
    write_arrays(HERE / "out/arrays")
