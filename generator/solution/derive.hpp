#pragma once

#include "generator/solution/diagnostic.hpp"
#include "generator/solution/solution.hpp"

#include <variant>

namespace kernelpin::solution {

/// A solution; or every setting that is not built; or the first rule that the candidate breaks.
std::variant<Solution, std::vector<Diagnostic>>
derive(const config::ProblemType& problem, const config::Parameters& parameters, const target::Target& target);

} // namespace kernelpin::solution
