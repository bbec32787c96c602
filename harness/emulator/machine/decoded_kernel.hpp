#pragma once

#include "harness/emulator/checks/hazards.hpp"
#include "harness/emulator/checks/wait_counters.hpp"
#include "harness/emulator/code/model.hpp"
#include "harness/emulator/emulator.hpp"
#include "harness/rules/errata.hpp"
#include "harness/rules/resources.hpp"
#include "harness/rules/watch.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace kernelpin::emulator {

struct Wave;

/// What an instruction does to a wave: a function, and the operands that it was decoded with.
struct Action {
    void (*run)(Wave&, const void* operation) = nullptr;
    std::shared_ptr<const void> operation;
};

/// The operands to whose register numbers an instruction adds M0.
enum class Indexing : std::uint8_t {
    None,
    Source,
    Destination,
    Both,
    Apart, ///< Each has a half of M0.
};

/// What the emulator adds to an instruction. It fills one cache line.
struct alignas(64) Behaviour {
    Action action;
    [[no_unique_address]] RegisterWords loadable; ///< The registers that it uses and that a load can write.
    bool hasMoreLoadable = false;                 ///< They do not all fit there.
    bool needsChecks = true; ///< Otherwise only the state of its wave can call for any before it runs.
    bool isRefused = false;  ///< The action only reports why it cannot run.
    Indexing indexing = Indexing::None;
    bool isLastInRun = false;
    bool meetsHazard = false; ///< It comes too soon after an instruction above it.
    bool meetsErratum = false;
    bool mayStartWatch = false; ///< Or change the modes that the watches depend on.
    bool isUnusual = false;     ///< It may jump, write EXEC or end the code.
    bool isQueued = false;
    VgprBanks banks = 0;
    VgprBanks bankBitsUsed = 0;
};

inline bool isLoadable(const RegisterUse& use) {
    return use.range.first < reg::exec && use.role != Role::Ambient;
}

struct DecodedKernel {
    KernelImage image;
    Descriptor descriptor;
    Code code;
    std::vector<Behaviour> behaviours; ///< One for each instruction.
    std::vector<Gap> gaps;
    std::optional<rules::RegisterBudget> registers;
    HazardMap hazards;
    std::vector<rules::Erratum> errata;
    std::vector<const rules::WatchRule*> watchRules;
    bool hasLoadsToLds = false;
    bool hasCompareAndSwap = false;
    bool synchronisesInLds = false;

    /// Of an address in the listing.
    std::optional<InstructionIndex> indexAt(std::uint64_t address) const {
        const auto found = std::ranges::lower_bound(image.listing, address, {}, &ListedInstruction::address);
        if (found == image.listing.end() || found->address != address) {
            return std::nullopt;
        }
        return static_cast<InstructionIndex>(found - image.listing.begin());
    }
};

} // namespace kernelpin::emulator
