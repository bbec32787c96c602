"""A file of HIP kernels with their launches, and the ways in which it is compiled."""

import hashlib
import os
import shlex
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from launches import seeded

FOLDER = Path(__file__).parent
HEADERS = FOLDER.parents[2] / "examples/hip/without_rocm"
# The code object's version, and flags.
VARIANTS = {
    "O3": (6, ["-O3", "-mllvm", "-amdgpu-kernarg-preload-count=16"]),
    "O0": (5, ["-O0"]),
    "O1_v4": (4, ["-O1"]),
    "O2_wave64": (5, ["-O2", "-mwavefrontsize64", "-DWAVE64"]),
}
# The kind of finding in what Clang 22 makes of a right kernel. docs/evaluators/kernel-suites.md has the cause.
MISCOMPILED = {("matrix_cores", "gfx1250", "O1_v4"): "hazard"}


@dataclass
class Case:
    module: object  # Each of its functions gives the launches of the kernel of that name.
    variants = tuple(VARIANTS)
    suffix = ".co"

    @property
    def name(self):
        return self.module.__name__.rpartition(".")[2]

    @cached_property
    def launches(self):
        return {name: list(function(seeded(name))) for name, function in vars(self.module).items()
                if getattr(function, "__module__", "") == self.module.__name__ and not name.startswith("_")}

    def command(self, variant):
        version, flags = VARIANTS[variant]
        return ["clang-22", "-x", "hip", "--offload-device-only", "--no-gpu-bundle-output", "-std=c++20", *flags,
                f"-mcode-object-version={version}", f"-DCODE_OBJECT_VERSION={version}",
                *(shlex.split(os.environ.get("HIPFLAGS", "")) or ["-nogpulib", "-nogpuinc", f"-I{HEADERS}"]),
                f"-I{FOLDER}", "-"]

    def source(self):
        return Path(self.module.__file__).with_suffix(".hip").read_text()

    def key(self, variant):
        sources = [(FOLDER / "device.hpp").read_text(), (HEADERS / "hip/hip_runtime.h").read_text(), self.source()]
        return hashlib.sha256(repr([self.command(variant), sources]).encode()).hexdigest()

    def compile(self, target, variant, path):
        subprocess.run([*self.command(variant), f"--offload-arch={target}", "-o", path], input=self.source(),
                       text=True, check=True)

    def suits(self, target, variant):
        return "wave64" not in variant or target in ("gfx1100", "gfx1201")

    def fault_in(self, kernel, target, variant):
        return MISCOMPILED.get((kernel, target, variant))
