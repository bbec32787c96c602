// How large a call a solution of a library can serve.
#pragma once

#include "generator/solution/limits.hpp"
#include "library/compose/library.hpp"

#include <string>
#include <vector>

namespace kernelpin::library {

/// The limits of the kernels that declare none. They mark an access as out of range with its offset's top bit, compare
/// counts as signed numbers, and multiply a count of tiles by WorkGroupMapping.
solution::Limits undeclaredLimits(const SizeMapping& mapping);

/// The predicates that keep the runtime within a kernel's limits. Up to `interleave` tiles share their columns.
std::vector<Predicate> limitPredicates(const Solution& solution, const solution::Limits& limits, int interleave);

/// Whether a solution was built before kernels declared limits. Its predicates then admit more than its kernel can do.
bool lacksLimits(const Solution& solution);

/// The limits that a call is beyond and that the solution's predicates do not state, each to follow the word "needs".
std::vector<std::string> unmetLimits(const Solution& solution, const Query& query);

} // namespace kernelpin::library
