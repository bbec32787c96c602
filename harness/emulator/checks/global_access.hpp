#pragma once

#include "harness/emulator/checks/finding_log.hpp"
#include "harness/emulator/checks/vector_clock.hpp"
#include "harness/emulator/checks/wait_counters.hpp"
#include "harness/emulator/code/coherence.hpp"

namespace kernelpin::emulator {

/// The scopes of the memory model, from narrow to wide.
enum class Scope : std::uint8_t { Wave, Workgroup, Cluster, Device };

/// One execution of an instruction that touches device memory.
struct GlobalAccess {
    enum class Kind : std::uint8_t { Load, Store, Atomic, ReturningAtomic };

    Kind kind = Kind::Load;
    Coherence coherence;
    Queue queue = Queue::None;
    Scope scope = Scope::Wave;   ///< The widest at which the memory model spells an atomic access this way.
    bool isScopeImplied = false; ///< The target spells a plain store the same way.
    bool isPolling = false;      ///< A load that a loop repeats until its value changes.
    bool isNarrow = false;       ///< A lane touches at most 8 bytes, which is the most that can be atomic.
    bool isOneWord = false;      ///< The whole wave writes one dword, or one pair.

    bool isAtomic() const { return kind == Kind::Atomic || kind == Kind::ReturningAtomic; }
};

/// The wave that acts.
struct Actor {
    std::uint64_t workgroup; ///< Its place in the grid.
    Place place;
    const WaitCounters& waits;

    WaveId id() const { return {workgroup, place.wave}; }
};

/// What the memory model says of one dispatch.
struct SharingRules {
    std::array<std::uint32_t, 3> workgroups{1, 1, 1};
    std::array<std::uint32_t, 3> cluster{1, 1, 1};
    bool hasSeveralWaves = false;
    /// The first guess of a compare-and-swap loop may be stale, so such a kernel may read what atomics write.
    bool hasCompareAndSwap = false;
    bool synchronisesInLds = false;
    Caches sharedInWorkgroup = 0; ///< One wave's invalidation of these serves the others.
    /// A workgroup's vector accesses pass one cache in order, so a barrier orders them with no wait.
    bool keepsOrderInWorkgroup = false;
    /// A write-back covers only writes that were waited for, and an invalidation counts only once it is.
    bool cacheControlIsUnordered = false;
    // As in Policy.
    bool trustsColdCaches = false;
    bool forbidsEqualStores = false;
    bool requiresFullFences = false;
};

/// The accesses of other waves that one may follow.
struct Visibility {
    VectorClock passed;
    std::array<VectorClock, cache::count> writtenBack; ///< From each cache.

    void learn(const Visibility& other);
};

/// What a wave knows, or what some waves hand to others.
struct Knowledge {
    Visibility visible;
    std::array<Visibility, cache::count> refreshed; ///< What was visible when each cache was last invalidated.

    void learn(const Knowledge& other, Caches shared);
};

} // namespace kernelpin::emulator
