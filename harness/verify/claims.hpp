#pragma once

#include "harness/verify/contract.hpp"
#include "harness/verify/verify.hpp"

#include <string>
#include <vector>

// The sizes that a kernel claims to handle: its size multiples, and the predicates of BAddrInterleave and KRingShift.
namespace kernelpin::verify {

/// TensileLite's AssertKRingShiftTailWrapOnly, but for its demands on N: no shift reaches beyond the K tail.
bool wrapsOnlyInTail(const Contract& contract, const Size& size, std::uint64_t leadingB);

/// A sentence for each claim that the size breaks.
std::vector<std::string> brokenClaims(const Contract& contract, const Size& size, std::uint64_t leadingB);

} // namespace kernelpin::verify
