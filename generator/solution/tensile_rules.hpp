#pragma once

#include "generator/solution/diagnostic.hpp"
#include "generator/solution/solution.hpp"

#include <variant>

namespace kernelpin::solution {

/// Tensile chooses and adjusts widths, depth and prefetch by rules of its own. This applies them to a candidate of one
/// of its files, and gives the same candidate in TensileLite's terms. Whatever else is wrong is left to `derive`.
std::variant<config::Parameters, Diagnostic>
applyTensileRules(const config::ProblemType& problem, const config::Parameters& asked, const target::Target& target);

} // namespace kernelpin::solution
