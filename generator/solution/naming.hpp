#pragma once

#include "generator/solution/solution.hpp"

#include <string>

namespace kernelpin::solution {

/// TensileLite's scheme, over resolved values: problem, macro tile, instruction, then the parameters off their default.
std::string kernelName(const Solution& solution);

/// A name of more than 64 characters keeps its first 48, and a hash stands for the whole.
std::string fileNameOf(const std::string& kernelName);

} // namespace kernelpin::solution
