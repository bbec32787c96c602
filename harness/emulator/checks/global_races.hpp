#pragma once

#include "harness/emulator/checks/global_access.hpp"
#include "harness/emulator/device_memory.hpp"

#include <memory>

namespace kernelpin::emulator {

/// Finds data that passes between waves through device memory without the order that LLVM's memory model asks for.
///
/// Each byte that a kernel may store to remembers its last write and two reads. Other regions cost nothing.
class GlobalRaces {
public:
    using Actor = emulator::Actor;
    using Handoff = Knowledge;

    /// Consecutive bytes of one region that an access touches.
    struct Stretch {
        std::uint64_t address = 0;
        unsigned bytes = 0;
        std::optional<unsigned> lane;       ///< The first, if the access has lanes.
        unsigned laneBytes = bytes;         ///< The next lane has the bytes after these.
        const std::uint8_t* data = nullptr; ///< What a store is about to put there, with its states.
        const std::uint8_t* states = nullptr;
        unsigned lanePitch = laneBytes; ///< In those two.
    };

    GlobalRaces(const SharingRules& rules, const DeviceMemory& memory, FindingLog& findings);
    GlobalRaces(const GlobalRaces&) = delete;
    GlobalRaces& operator=(const GlobalRaces&) = delete;
    ~GlobalRaces();

    const SharingRules& rules() const { return rules_; }
    /// Whether an access to the region needs `begin` and `touch`.
    bool watches(const DeviceMemory::Region& region) const { return rules_.hasSeveralWaves && region.takesStores(); }

    void begin(const Actor& actor, const GlobalAccess& access);
    /// Some bytes of the access that was begun last. Call it before they change.
    ///
    /// Returns the lanes of a load that must get an undefined value. Where a tensor is smaller than its workgroup,
    /// Triton has every wave load it and only the first store it. The others' loads race with that store, which does no
    /// harm unless they use the value.
    LaneMask touch(const DeviceMemory::Region& region, const Stretch& stretch);
    void notePoisonStored() { hasStoredPoison_ = true; }
    /// Reports the races that gave undefined values, if any undefined value has been used.
    void finish();

    void controlCaches(const Actor& actor, Caches invalidated, Caches writtenBack, Queue queue);
    /// Adds what the wave knows, and what it has done as far as a barrier would order that.
    void release(const Actor& actor, Handoff& handoff);
    void acquire(const Actor& actor, const Handoff& handoff, bool isFromOwnWorkgroup);
    /// The same through a flag or an atomic in LDS.
    void releaseInLds(const Actor& actor);
    void acquireInLds(const Actor& actor);
    void arriveAtBarrier(const Actor& actor);
    /// Call it for every wave once all have arrived, before any goes on.
    void leaveBarrier(const Actor& actor);
    void endWorkgroup(std::uint64_t workgroup);

private:
    class History;

    History& history();

    SharingRules rules_;
    const DeviceMemory& memory_;
    FindingLog& findings_;
    std::unique_ptr<History> history_; ///< Null until there is something to remember.
    bool hasStoredPoison_ = false;
};

} // namespace kernelpin::emulator
