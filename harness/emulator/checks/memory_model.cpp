// When one access may follow another, by the sections on the memory model in LLVM's AMDGPUUsage.

#include "harness/emulator/checks/memory_model.hpp"

namespace kernelpin::emulator {
namespace {

using Kind = GlobalAccess::Kind;

bool shareCluster(const SharingRules& rules, std::uint64_t first, std::uint64_t second) {
    if (rules.cluster[0] * rules.cluster[1] * rules.cluster[2] == 1) {
        return false;
    }
    for (unsigned axis = 0; axis < 3; ++axis) {
        const std::uint32_t length = rules.workgroups[axis];
        if (first % length / rules.cluster[axis] != second % length / rules.cluster[axis]) {
            return false;
        }
        first /= length;
        second /= length;
    }
    return true;
}

bool mayRead(const Conflict& conflict, const PastAccess& load, const GlobalAccess& write, Scope scope) {
    if (write.isAtomic() && conflict.rules.hasCompareAndSwap) {
        return true;
    }
    const bool hasScope = load.access.scope >= scope;
    if (!write.isOneWord) {
        return hasScope && load.access.isNarrow && write.isNarrow && !conflict.rules.requiresFullFences;
    }
    // A loop may poll with plain loads if it invalidates the caches. Its first load comes before any invalidation.
    const bool polls = load.access.isPolling ? load.isFresh || &load == &conflict.earlier
                                             : load.isFresh && conflict.rules.requiresFullFences;
    return hasScope || (scope != Scope::Workgroup && polls);
}

bool mayWrite(const SharingRules& rules, const GlobalAccess& store, const GlobalAccess& other, Scope scope) {
    if (store.isScopeImplied) {
        // It may open a lock or set a flag. Far more often it clears a sum, which others must wait for.
        return store.isOneWord && other.kind == Kind::ReturningAtomic &&
               (scope != Scope::Workgroup || rules.hasCompareAndSwap);
    }
    if (rules.requiresFullFences) {
        return store.isOneWord && other.isAtomic();
    }
    return store.isNarrow && other.isNarrow && !other.isScopeImplied;
}

/// Whether every one of the caches has had `isDone(level)`.
template <class Test>
bool allCaches(Caches caches, const Test& isDone) {
    bool all = true;
    forEachLane(caches, [&](unsigned level) { all = all && isDone(level); });
    return all;
}

const char* objectionInWorkgroup(const Conflict& conflict, const Knowledge& knowledge, bool isCold) {
    const PastAccess& earlier = conflict.earlier;
    const VectorClock& passed = knowledge.visible.passed;
    if (!passed.knows(earlier.id, earlier.orderedAt)) {
        return passed.knows(earlier.id, earlier.issuedAt)
                   ? "and the first of them was not waited for before the barrier"
                   : "with no barrier between";
    }
    const GlobalAccess& later = conflict.later.access;
    const bool isScalar = later.queue == Queue::ScalarMemory;
    const bool meetsScalarCache = isScalar && !isCold && earlier.access.queue != Queue::ScalarMemory;
    const Caches apart = (cache::near & ~conflict.rules.sharedInWorkgroup) | (meetsScalarCache ? cache::scalar : 0);
    if (later.kind != Kind::Load || allCaches(later.coherence.caches & apart, [&](unsigned level) {
            return knowledge.refreshed[level].passed.knows(earlier.id, earlier.orderedAt);
        })) {
        return nullptr;
    }
    return isScalar ? "but may find an old value in the scalar cache"
                    : "but may find an old value: the two may be on different compute units, so the load needs "
                      "workgroup scope, or an invalidation after the barrier";
}

} // namespace

Scope Conflict::scope() const {
    if (earlier.id.workgroup == later.id.workgroup) {
        return Scope::Workgroup;
    }
    return shareCluster(rules, earlier.id.workgroup, later.id.workgroup) ? Scope::Cluster : Scope::Device;
}

bool Conflict::isBetweenAtomics() const {
    const Scope needed = scope();
    // The first is a load if there is one, or else a store if there is one.
    const bool isSwapped = later.access.kind < earlier.access.kind;
    const PastAccess& first = isSwapped ? later : earlier;
    const GlobalAccess& second = (isSwapped ? earlier : later).access;
    if (second.scope < needed) {
        return false;
    }
    if (first.access.kind == Kind::Load) {
        return mayRead(*this, first, second, needed);
    }
    return first.access.scope >= needed && (first.access.isAtomic() || mayWrite(rules, first.access, second, needed));
}

const char* Conflict::objection(const WaveOrder::WaveState& wave, bool isCold) const {
    const Knowledge& knowledge = wave.knowledge;
    const Scope needed = scope();
    if (needed == Scope::Workgroup) {
        return objectionInWorkgroup(*this, knowledge, isCold);
    }
    const bool wasRead = earlier.access.kind == Kind::Load;
    if (!knowledge.visible.passed.knows(earlier.id, earlier.completedAt)) {
        if (earlier.access.isAtomic() && later.access.isAtomic()) {
            return "and the two atomics do not both have device scope";
        }
        return wasRead ? "with nothing to order the two: that read must be waited for before a flag that this wave has "
                         "seen"
                       : "with nothing to order the two: that write must be waited for before a flag that this wave "
                         "has seen";
    }
    if (wasRead) {
        return nullptr;
    }
    const Caches apart = needed == Scope::Cluster ? cache::near | cache::scalar : lowBits(cache::count);
    const Epoch coveredAt = rules.cacheControlIsUnordered ? earlier.completedAt : earlier.issuedAt;
    const auto isWrittenBack = [&](const Visibility& visible) {
        return allCaches(earlier.access.coherence.caches & apart,
                         [&](unsigned level) { return visible.writtenBack[level].knows(earlier.id, coveredAt); });
    };
    if (!isWrittenBack(knowledge.visible)) {
        return rules.cacheControlIsUnordered
                   ? "but that write may still be in a cache: it needs device scope, or a wait and then a write-back "
                     "before the flag"
                   : "but that write may still be in a cache: it needs device scope, or a write-back before the flag";
    }
    if (later.access.kind != Kind::Load || isCold ||
        allCaches(later.access.coherence.caches & apart, [&](unsigned level) {
            const Visibility& refreshed = knowledge.refreshed[level];
            return refreshed.passed.knows(earlier.id, earlier.completedAt) && isWrittenBack(refreshed);
        })) {
        return nullptr;
    }
    const bool isInvalidating =
        std::ranges::any_of(wave.cacheControls, [](const auto& pending) { return pending.effect.invalidated != 0; });
    return isInvalidating ? "but may find an old value in a cache: the invalidation must be waited for"
                          : "but may find an old value in a cache: the load needs device scope, or an invalidation "
                            "after the flag";
}

} // namespace kernelpin::emulator
