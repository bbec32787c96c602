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

/// A follow-up kernel sees the real C and D where the main kernel may see the workspace, and is given that last.
enum class Recipient { MainKernel, FollowUp };

/// Those of a single GEMM, or of each GEMM in the host's table of a group.
std::vector<Slot> slotsOf(const Contract& contract, Recipient recipient);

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
    std::vector<std::byte> members; ///< They go to the first member's `followUpArguments`.
};

GroupArguments packGroup(const Contract& contract, std::span<const Member> members);

} // namespace kernelpin::gemm
