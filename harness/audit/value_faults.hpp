#pragma once

#include "harness/audit/fault_site.hpp"
#include "harness/audit/mutation.hpp"

#include <span>

namespace kernelpin::audit {

/// The places for a fault that shows only at some values or sizes. They follow from the text alone: a number is
/// narrowed only where the code lets it grow past the narrower width.
std::vector<Site> valueFaultSites(std::string_view assembly, std::span<const Line> instructions, FaultKind kind);

} // namespace kernelpin::audit
