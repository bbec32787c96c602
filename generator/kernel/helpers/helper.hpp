#pragma once

#include "generator/ir/program.hpp"
#include "generator/solution/helpers.hpp"

namespace kernelpin::kernel {

/// A helper kernel on virtual registers, with no waits or NOPs.
ir::Program buildHelper(const solution::HelperPlan& plan);

} // namespace kernelpin::kernel
