#pragma once

#include "generator/ir/program.hpp"
#include "generator/solution/solution.hpp"

namespace kernelpin::kernel {

/// A solution's kernel on virtual registers, unscheduled, with no waits or NOPs.
ir::Program buildGemm(const solution::Solution& solution);

} // namespace kernelpin::kernel
