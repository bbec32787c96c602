#pragma once

#include "harness/emulator/checks/global_access.hpp"
#include "harness/emulator/checks/shadow_memory.hpp"

#include <limits>
#include <unordered_map>
#include <vector>

namespace kernelpin::emulator {

/// An access that shadow memory may name.
struct PastAccess {
    static constexpr Epoch never = std::numeric_limits<Epoch>::max();

    WaveId id;
    InstructionIndex instruction = 0;
    Serial serial = 0;
    GlobalAccess access;
    // The epochs of its wave in which it began, became ordered for its workgroup, and for the whole device.
    Epoch issuedAt = never;
    Epoch orderedAt = never;
    Epoch completedAt = never;
    bool isFresh = false;             ///< A load whose caches were invalidated since its wave last read a flag.
    bool repeatsAStore = false;       ///< It stored what another wave had stored there, with no order between them.
    std::shared_ptr<Visibility> news; ///< What it tells its readers, if it can be a flag.
};

/// Which accesses to device memory each wave knows to have happened. That knowledge comes from the wave's own waits,
/// and spreads through barriers and flags.
class WaveOrder {
public:
    /// Something that takes effect when its wave has waited for it.
    template <class Effect>
    struct Pending {
        Queue queue;
        Ticket ticket;
        Effect effect;
    };

    struct CacheControl {
        Caches invalidated = 0;
        Caches writtenBack = 0;
        Visibility known;    ///< When it began.
        VectorClock covered; ///< A write-back reaches only the caches of its own workgroup.
    };

    struct WaveState {
        Knowledge knowledge;
        Epoch epoch = 1;
        bool hasUsedEpoch = false;
        Caches invalidatedSinceFlagRead = 0;
        std::vector<Pending<AccessIndex>> accesses;
        std::vector<Pending<std::shared_ptr<const Visibility>>> flagReads;
        std::vector<Pending<CacheControl>> cacheControls;
    };

    struct Group {
        std::vector<WaveState> waves;
        Knowledge atBarrier;
        Knowledge inLds; ///< What flags and atomics in LDS hand on.
        bool hasInvalidated = false;
        std::vector<std::uint32_t> executedBy; ///< For each instruction that touched memory, a bit for each wave.

        std::uint32_t wavesAt(InstructionIndex index) const {
            return index < executedBy.size() ? executedBy[index] : 0;
        }
    };

    WaveOrder(const SharingRules& rules, const ShadowMemory& shadow) : rules_(rules), shadow_(shadow) {}

    Group& groupOf(const Actor& actor);
    /// The wave's state, after learning from every operation that it has waited for.
    WaveState& settle(const Actor& actor);
    /// The wave must be settled.
    AccessIndex record(const Actor& actor, WaveState& wave, const GlobalAccess& access);
    PastAccess& operator[](AccessIndex index) { return accesses_[index]; }

    void controlCaches(const Actor& actor, Caches invalidated, Caches writtenBack, Queue queue);
    void release(const Actor& actor, Knowledge& handoff);
    void endWorkgroup(std::uint64_t workgroup);

private:
    /// Ends the wave's epoch, so that others can learn of it.
    static void publish(WaveId id, WaveState& wave);
    static void apply(const CacheControl& control, WaveState& wave);
    void complete(AccessIndex index, WaveState& wave);
    AccessIndex allocate();
    void freeForgottenAccesses();

    const SharingRules& rules_;
    const ShadowMemory& shadow_;
    std::vector<PastAccess> accesses_{1};
    std::vector<AccessIndex> free_;
    std::size_t nextSweep_ = 0;
    Serial serial_ = 0;
    std::unordered_map<std::uint64_t, Group> groups_;
};

} // namespace kernelpin::emulator
