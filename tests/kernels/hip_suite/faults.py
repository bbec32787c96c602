"""Mistakes that people make, put into the suite's kernels. Each must give a finding of its kind."""

from dataclasses import dataclass
from functools import cached_property

from .case import Case


@dataclass
class Fault:
    kind: str
    right: str  # The first such text in the kernel is replaced.
    wrong: str
    not_on: tuple = ()  # Targets on which the code is still right.


FAULTS = {
    "divide_i64": Fault("wrong-result", "x[i] / y[i]", "(unsigned long)x[i] / y[i]"),
    "convert": Fault("wrong-result", "__builtin_rintf", "__builtin_roundf"),
    "collatz": Fault("no-progress", "value != 1 && steps < 40", "value != 0"),
    "bit_tricks": Fault("missing-store", "i < n", "i < n - 1"),
    "packed_types": Fault("out-of-bounds", "n - 1 - i", "n - i"),
    "sort_in_scratch": Fault("poison", "y[i * width + j] = sorted[j]", "y[i * width + j] = sorted[j + 1]"),
    "data_of_the_file": Fault("global-race", "__syncthreads();", ""),
    "generic_pointers": Fault("lds-race", "__syncthreads();", ""),
    "struct_by_value": Fault("out-of-bounds", "(bias ? bias[i] : 0)", "bias[i]"),
    "grid_barrier": Fault("global-race", "__threadfence();", "", not_on=("gfx90a", "gfx1100", "gfx1201")),
    "sum_under_a_lock": Fault("no-progress", "atomicExch(lock, 0);", ""),
    "differences_of_a_partial_tile": Fault("poison", "tile[i + 1] - tile[i]", "tile[i + 2] - tile[i]"),
    "sum_in_dynamic_lds": Fault("lds-race", "__syncthreads();", ""),
    "last_block_sums": Fault("global-race", "__threadfence();", ""),
    "chained_scan": Fault("global-race", "__ATOMIC_ACQUIRE", "__ATOMIC_RELAXED"),
    "histogram": Fault("poison", "mass[threadIdx.x] = 0;", ""),
    "statistics_by_atomics": Fault("global-race", "atomicMin(least, x[i]);", "if (x[i] < *least) *least = x[i];"),
    "bitonic_sort": Fault("out-of-bounds", "if (i < n) {", "if (i <= n) {"),
    "tiled_matmul": Fault("lds-race", "}\n        __syncthreads();", "}"),
    "transpose": Fault("out-of-bounds", "top + i < m", "top + i <= m"),
    "stencil_with_halo": Fault("poison", "int(blockDim.x) + 4", "int(blockDim.x) + 3"),
    "sparse_matrix_vector": Fault("poison or wrong-result", "float sum = 0;", 'float sum; asm("" : "=v"(sum));'),
    "diffuse_in_place": Fault("global-race", "__syncthreads();", ""),
}


class FaultyCase(Case):
    variants = ("O3",)

    @property
    def name(self):
        return f"faulty_{super().name}"

    @cached_property
    def launches(self):
        return {kernel: launches for kernel, launches in Case(self.module).launches.items() if kernel in FAULTS}

    def source(self):
        text = super().source()
        for kernel in self.launches:
            fault = FAULTS[kernel]
            at = text.index(fault.right, text.index(f"KERNEL {kernel}("))
            text = text[:at] + fault.wrong + text[at + len(fault.right):]
        return text

    def fault_in(self, kernel, target, variant):
        return None if target in FAULTS[kernel].not_on else FAULTS[kernel].kind
