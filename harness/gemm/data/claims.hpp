#pragma once

#include "harness/gemm/data/placement.hpp"

#include <array>
#include <string>
#include <string_view>
#include <vector>

// The sizes that a kernel claims to handle: its size multiples, the predicates of BAddrInterleave and KRingShift,
// and its limits.
namespace kernelpin::gemm {

/// TensileLite's AssertKRingShiftTailWrapOnly, but for its demands on N: no shift reaches beyond the K tail.
bool wrapsOnlyInTail(const Contract& contract, const Size& size, std::uint64_t leadingB);

/// A sentence for each size multiple or predicate that the size breaks.
std::vector<std::string> brokenPredicates(const Contract& contract, const Size& size, std::uint64_t leadingB);

/// Something that is larger than the kernel or the hardware allows.
struct Excess {
    std::string_view what;
    double amount = 0;
    double most = 0;
};

/// `leading` is of A, B, and the wider of C and D.
std::vector<Excess> excessesOf(const Contract& contract, const Launch& launch,
                               const std::array<std::uint64_t, 3>& leading);

/// A sentence for each of both.
std::vector<std::string> brokenClaims(const Contract& contract, const Launch& launch, const Placement& placement);

} // namespace kernelpin::gemm
