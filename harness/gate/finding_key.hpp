#pragma once

#include "harness/baseline/baseline.hpp"

#include <cstdint>

namespace kernelpin::gate {

/// The finding without what a new register allocation or a move of the code would change.
/// docs/gate-owners/known-findings.md gives the rules.
baseline::FindingKey keyOf(const run::Finding& finding);

/// How many times the finding counts under its key: once, unless it is about results, and then once for each.
std::uint64_t weightOf(const run::Finding& finding);

} // namespace kernelpin::gate
