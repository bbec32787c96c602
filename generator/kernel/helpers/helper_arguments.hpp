#pragma once

#include "generator/kernel/argument_layout.hpp"
#include "generator/solution/helpers.hpp"

#include <vector>

namespace kernelpin::kernel {

/// What the host passes to a helper.
std::vector<ArgumentSlot> helperLayout(const solution::HelperPlan& plan);

/// What it passes to a conversion kernel for one GEMM. In a group, that is a record of a table in device memory.
std::vector<ArgumentSlot> conversionLayout(const solution::Solution& solution);

} // namespace kernelpin::kernel
