#include "harness/rules/resources.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::rules {

std::vector<std::string> obstaclesToLaunch(Target target, const Descriptor& descriptor, std::uint64_t threads) {
    const TargetFacts& facts = factsOf(target);
    const unsigned lanesOfAll = descriptor.simds * descriptor.lanes;
    const std::uint64_t wavesPerSimd = (threads + lanesOfAll - 1) / lanesOfAll;
    std::vector<std::string> obstacles;
    if (threads == 0 || threads > mostThreads) {
        obstacles.push_back(fmt::format("a workgroup cannot have {} threads", threads));
    } else if (descriptor.vectorRegisters() > facts.vgprsPerWave) {
        obstacles.push_back(fmt::format("the kernel declares {} vector registers, and a wave of {} can have {}",
                                        descriptor.vectorRegisters(), facts.name, facts.vgprsPerWave));
    } else if (wavesPerSimd * descriptor.vectorRegisters() * descriptor.lanes > facts.vgprsPerSimd * facts.lanes) {
        obstacles.push_back(fmt::format("{} threads with {} vector registers each do not fit on a compute unit",
                                        threads, descriptor.vectorRegisters()));
    }
    if (descriptor.ldsBytes > facts.ldsBytes) {
        obstacles.push_back(fmt::format("the kernel declares {} bytes of LDS, and {} has {}", descriptor.ldsBytes,
                                        facts.name, facts.ldsBytes));
    }
    if (descriptor.scratchBytes > facts.scratchBytesPerWave / descriptor.lanes) {
        obstacles.push_back(fmt::format("the kernel declares {} bytes of scratch for a lane, and {} allows {}",
                                        descriptor.scratchBytes, facts.name,
                                        facts.scratchBytesPerWave / descriptor.lanes));
    }
    if (const unsigned wanted = descriptor.firstPreloadSgpr + descriptor.preloadDwords; wanted > descriptor.userSgprs) {
        obstacles.push_back(
            fmt::format("the descriptor asks for {} user SGPRs, and counts {}", wanted, descriptor.userSgprs));
    }
    return obstacles;
}

std::optional<std::string> obstacleToClusters(Target target, const std::array<std::uint32_t, 3>& grid,
                                              const std::array<std::uint32_t, 3>& cluster) {
    // A wave is told its cluster's size in a field of four bits.
    const std::uint64_t most = isIn(target, gfx1250) ? 16 : 1;
    const auto& [x, y, z] = cluster;
    if (std::min({x, y, z}) == 0 || std::max({x, y, z}) > most || x * y * z > most) {
        return fmt::format("a cluster on {} cannot have {} x {} x {} workgroups", nameOf(target), x, y, z);
    }
    if (grid[0] % x != 0 || grid[1] % y != 0 || grid[2] % z != 0) {
        return fmt::format("the grid is not a whole number of clusters of {} x {} x {} workgroups", x, y, z);
    }
    return std::nullopt;
}

unsigned occupancyOf(Target target, const Descriptor& descriptor, std::uint64_t threads) {
    constexpr unsigned simds = 4;
    const TargetFacts& facts = factsOf(target);
    const unsigned wavesPerSimd =
        std::min(isIn(target, gfx9) ? 8U : 16U,
                 facts.vgprsPerSimd * facts.lanes / (descriptor.vectorRegisters() * descriptor.lanes));
    const unsigned byWaves = simds * wavesPerSimd / ((threads + descriptor.lanes - 1) / descriptor.lanes);
    const std::uint32_t lds = facts.ldsBytes * (isIn(target, gfx11 | gfx120x) ? 2 : 1);
    return descriptor.ldsBytes == 0 ? byWaves : std::min(byWaves, lds / descriptor.ldsBytes);
}

std::string describeOtherBanks(VgprBanks banks, const Instruction& instruction) {
    return fmt::format("one path reaches the instruction with s_set_vgpr_msb {:#x}, and another with {:#x}", banks,
                       instruction.banks);
}

RegisterBudget::RegisterBudget(const Code& code, const Descriptor& descriptor)
    : descriptor_(descriptor), vgprs_(descriptor.hasDynamicVgprs ? reg::bankSize : descriptor.vectorRegisters()),
      sgprs_(descriptor.sgprs) {
    if (code.dialect.generation != Generation::Gfx9) {
        return;
    }
    bool usesVcc = false;
    for (const Instruction& instruction : code.instructions) {
        for (const RegisterUse& use : instruction.uses()) {
            usesVcc |= use.range.overlaps(vccPair);
            if (use.range.first >= reg::firstAgpr && use.range.isVector()) {
                for (Register number = use.range.first; number < use.range.end(); ++number) {
                    agprsInUse_.set(number - reg::firstAgpr);
                }
            }
        }
    }
    // The top of the allocation holds VCC, and since gfx942 always the XNACK mask and flat scratch as well.
    sgprs_ -= code.dialect.target != Target::Gfx90a ? 6 : usesVcc ? 2 : 0;
}

std::optional<std::string> RegisterBudget::excessOf(const Instruction& instruction) const {
    for (const RegisterUse& use : instruction.uses()) {
        if (std::optional<std::string> excess = excessOf(use.range)) {
            return excess;
        }
    }
    return std::nullopt;
}

std::optional<std::string> RegisterBudget::excessOf(RegisterRange range) const {
    const Register last = range.end() - 1;
    const auto beyond = [&](unsigned count, std::string_view file) {
        return fmt::format("{} is beyond the {} {} that the descriptor declares", registerName(last), count, file);
    };
    if (!range.isVector()) {
        // Where the descriptor counts SGPRs, the numbers from flat scratch on are not among them.
        if (last < reg::flatScratch && last >= reg::firstScalar + sgprs_) {
            return beyond(sgprs_, "SGPRs");
        }
    } else if (range.first >= reg::firstAgpr) {
        if (last >= reg::firstAgpr + descriptor_.agprs) {
            return beyond(descriptor_.agprs, "AGPRs");
        }
    } else if (last >= vgprs_) {
        return beyond(vgprs_, "VGPRs");
    } else if (agprsInUse_.any()) {
        // gfx9 has one file, in which the AGPRs start at `accum_offset`. A VGPR may lie there if no AGPR does.
        for (unsigned number = std::max<unsigned>(range.first, descriptor_.vgprs); number <= last; ++number) {
            if (agprsInUse_[(number - descriptor_.vgprs) % reg::bankSize]) {
                return fmt::format("{} and {} are one register, since accum_offset is {}", registerName(number),
                                   registerName(reg::firstAgpr + number - descriptor_.vgprs), descriptor_.vgprs);
            }
        }
    }
    return std::nullopt;
}

} // namespace kernelpin::rules
