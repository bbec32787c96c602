#pragma once

#include "harness/isa/code.hpp"
#include "harness/isa/descriptor.hpp"

#include <bitset>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::rules {

using namespace isa;

constexpr unsigned mostThreads = 1024;

/// Why no device can start a workgroup of this many threads: a sentence for each cause.
std::vector<std::string> obstaclesToLaunch(Target target, const Descriptor& descriptor, std::uint64_t threads);

/// Why the grid cannot be cut into clusters of this many workgroups, if it cannot.
std::optional<std::string> obstacleToClusters(Target target, const std::array<std::uint32_t, 3>& grid,
                                              const std::array<std::uint32_t, 3>& cluster);

/// How many workgroups that can be launched fit on four SIMDs: a compute unit, or a workgroup processor of RDNA.
unsigned occupancyOf(Target target, const Descriptor& descriptor, std::uint64_t threads);

/// The finding for a path that reaches an instruction with other VGPR banks than it was read with.
std::string describeOtherBanks(VgprBanks banks, const Instruction& instruction);

/// The registers that a wave is given.
class RegisterBudget {
public:
    RegisterBudget(const Code& code, const Descriptor& descriptor);

    /// Which register the instruction names and does not have, if any.
    std::optional<std::string> excessOf(const Instruction& instruction) const;
    std::optional<std::string> excessOf(RegisterRange range) const;

private:
    const Descriptor& descriptor_;
    unsigned vgprs_;
    unsigned sgprs_;
    std::bitset<reg::bankSize> agprsInUse_;
};

} // namespace kernelpin::rules
