#pragma once

#include "generator/solution/diagnostic.hpp"
#include "generator/solution/solution.hpp"

#include <variant>
#include <vector>

namespace kernelpin::solution {

/// Tensile chooses and adjusts widths, depth and prefetch by rules of its own. This applies them to a candidate of one
/// of its files, and gives the candidate with those choices made. Whatever else is wrong is left to `derive`.
std::variant<config::Parameters, Diagnostic>
applyTensileRules(const config::ProblemType& problem, config::Parameters parameters, const target::Target& target);

/// Rewords the `unsupported` ones for a candidate of Tensile's.
void nameTensile(std::vector<Diagnostic>& diagnostics);

} // namespace kernelpin::solution
