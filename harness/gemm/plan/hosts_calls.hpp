#pragma once

#include "harness/gemm/grid/launch.hpp"

#include <vector>

// The launch values and calls that TensileLite's host can give a kernel.
namespace kernelpin::gemm {

/// For a kernel that TensileLite made: the nearest to `wanted`. Where only a solution's own values will do, the
/// solutions take turns.
Ordering passableOrdering(const Contract& contract, Ordering wanted, std::size_t turn);

/// The ways to pass a group that the kernel has an entry for.
std::vector<Passing> groupedPassings(const Contract& contract, bool isSplit);

/// One of the ways in which the kernel's solutions are called.
Passing passingOf(const Contract& contract, const Launch& launch, std::size_t turn);

} // namespace kernelpin::gemm
