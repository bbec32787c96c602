#pragma once

#include "harness/emulator/checks/finding_log.hpp"
#include "harness/emulator/checks/global_races.hpp"
#include "harness/emulator/checks/hazards.hpp"
#include "harness/emulator/checks/lds_races.hpp"
#include "harness/emulator/checks/wait_counters.hpp"
#include "harness/emulator/emulator.hpp"
#include "harness/emulator/machine/decoded_kernel.hpp"
#include "harness/emulator/machine/mode.hpp"
#include "harness/emulator/machine/register_files.hpp"
#include "harness/emulator/machine/scratch.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace kernelpin::emulator {

/// Stops soon after the first undefined byte of a dense region, since the rest may be huge and untouched.
[[gnu::noinline]] inline bool isAllDefined(const DeviceMemory::Region& region) {
    constexpr std::uint64_t block = 1024;
    std::uint8_t common = DeviceMemory::defined;
    for (std::uint64_t done = 0; done < region.size && common != 0; done += block) {
        for (const std::uint8_t state : std::span(region.state + done, std::min(block, region.size - done))) {
            common &= state;
        }
    }
    return common != 0;
}

/// What all the waves of a dispatch share.
struct Device {
    const DecodedKernel& kernel;
    const Dispatch& dispatch;
    DeviceMemory& memory;
    FindingLog findings;
    GlobalRaces globalRaces;
    std::uint64_t stores = 0; ///< Rises whenever memory may have changed.
    std::vector<FirstAccess> firstAccesses;
    std::uint64_t clock = 0;
    std::vector<std::pair<const DeviceMemory::Region*, bool>> definedRegions; ///< The answers of `staysDefined`.

    /// Whether every byte of a dense region is defined, and no kernel can change that.
    bool staysDefined(const DeviceMemory::Region& region) {
        for (const auto& [known, answer] : definedRegions) {
            if (known == &region) {
                return answer;
            }
        }
        return definedRegions.emplace_back(&region, !region.takesStores() && isAllDefined(region)).second;
    }

    /// There is no time here. Every clock is this one, which moves on whenever it is read.
    std::uint64_t readClock() {
        constexpr std::uint64_t ticksPerRead = 64;
        return clock += ticksPerRead;
    }
};

/// The regions that a workgroup has loaded from or stored to.
struct Footprint {
    std::uint64_t workgroup = 0;
    std::vector<const DeviceMemory::Region*> regions;
};

/// A workgroup's LDS. Bytes have the same states as those of device memory.
struct Lds {
    std::uint32_t size = 0;
    std::vector<std::uint8_t> data;
    std::vector<std::uint8_t> state;
    LdsRaces races;
};

enum class WaveStatus {
    Running,
    AtBarrier,
    AtCountingBarrier, ///< A named one, or the cluster's.
    Polling,           ///< It repeats itself until another wave stores something.
    Spinning,          ///< The same, but it can see only what the waves of its own workgroup store.
    Ended,
    Faulted, ///< Nothing after this point would mean anything, so the dispatch stops.
};

class Barriers;

struct Wave {
    Device* device = nullptr;
    Lds* lds = nullptr;
    Footprint* footprint = nullptr;
    Barriers* barriers = nullptr;
    std::array<std::uint32_t, 3> workgroup{};
    unsigned number = 0;
    unsigned lanes = waveSize;
    std::uint32_t errorSeed = 0; ///< For the approximate instructions.

    WaveStatus status = WaveStatus::Ended;
    InstructionIndex current = 0;
    InstructionIndex next = 0;
    std::uint64_t effects = 0;    ///< LDS writes and barriers so far.
    std::uint64_t freshReads = 0; ///< Loads that bypass the cache, atomics and cache invalidations so far.
    std::optional<InstructionIndex> barrierSignal; ///< One that the wave has yet to wait for.
    std::uint8_t banks = 0;                        ///< What s_set_vgpr_msb last set.

    Mode mode;
    Scratch scratch;
    ScalarFile scalars;
    WaitCounters waits;
    HazardPath path;
    VectorFile vectors;

    Target target() const { return device->kernel.image.target; }
    LaneMask everyLane() const { return lowBits(lanes); }
    LaneMask exec() const { return scalars.read(execPair).bits & everyLane(); }
    Place place() const { return {workgroup, number, current}; }
    FindingLog& findings() const { return device->findings; }

    GlobalRaces::Actor actor() const { return {footprint->workgroup, place(), waits}; }

    /// Notes the workgroup's first access to a region, which may be null.
    void visit(const DeviceMemory::Region* region, std::uint64_t address) const {
        if (region != nullptr && std::ranges::find(footprint->regions, region) == footprint->regions.end())
            [[unlikely]] {
            noteFirstAccess(region, address);
        }
    }

    [[gnu::noinline]] void noteFirstAccess(const DeviceMemory::Region* region, std::uint64_t address) const {
        footprint->regions.push_back(region);
        device->firstAccesses.push_back({footprint->workgroup, address});
    }

    /// Reports a fault that leaves no sensible way on.
    template <class... Arguments>
    void fault(FindingKind kind, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        findings().report(kind, place(), format, std::forward<Arguments>(arguments)...);
        status = WaveStatus::Faulted;
    }
};

} // namespace kernelpin::emulator
