// The assembly that goes into a library's code objects, for code object version 4 or 5.
#pragma once

#include "library/plan/plan.hpp"

#include <span>
#include <string>
#include <string_view>

namespace kernelpin::library {

/// Whether a kernel's file has the code of its helpers, or only their names.
enum class Helpers { Included, Named };

/// Generates the kernel again, with the launch values of all the solutions that share it.
std::string kernelSource(const Plan& plan, std::span<const Solution* const> solutions, int version, Helpers helpers);

std::string helperSource(const Helper& helper, int version);

/// Of a code object with no kernel.
std::string emptySource(std::string_view target, int version);

} // namespace kernelpin::library
