#pragma once

#include "generator/kernel/entry.hpp"

// Grouped GEMM: one flat grid has the workgroups of several GEMMs, one GEMM after another.
namespace kernelpin::kernel {

/// Finds the GEMM that this workgroup belongs to, and loads its arguments. A workgroup that has none ends here.
Entry enterGroup(Builder& b, const Solution& solution, const Entry& launch);

} // namespace kernelpin::kernel
