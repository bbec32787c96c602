#pragma once

#include "harness/gemm/data/placement.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace kernelpin::gemm {

/// Little-endian, like the device.
struct ArgumentBlock {
    std::vector<std::byte> bytes;
    std::vector<Slot> slots;
};

/// Those of a single GEMM.
ArgumentBlock packArguments(const Contract& contract, const Launch& launch, const Operands& operands,
                            const Placement& placement, Recipient recipient = Recipient::MainKernel);

/// One GEMM of a grouped call.
struct Member {
    const Launch& launch;
    const Operands& operands;
    const Placement& placement;
};

struct GroupArguments {
    std::vector<std::byte> kernel;
    std::vector<std::byte> conversion; ///< Empty if the host launches none.
    std::vector<std::byte> members;    ///< The table for both. It goes to the first member's `followUpArguments`.
};

GroupArguments packGroup(const Contract& contract, std::span<const Member> members);

} // namespace kernelpin::gemm
