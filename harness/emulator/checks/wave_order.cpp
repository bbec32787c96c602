#include "harness/emulator/checks/wave_order.hpp"

#include <algorithm>
#include <utility>

namespace kernelpin::emulator {
namespace {

using Kind = GlobalAccess::Kind;

/// Removes what the wave has waited for, and passes each effect on.
template <class Effect, class Apply>
void drain(std::vector<WaveOrder::Pending<Effect>>& list, const WaitCounters& waits, const Apply& apply) {
    std::erase_if(list, [&](const WaveOrder::Pending<Effect>& pending) {
        const bool isComplete = waits.isComplete(pending.queue, pending.ticket);
        if (isComplete) {
            apply(pending.effect);
        }
        return isComplete;
    });
}

bool passesOneCacheInOrder(const SharingRules& rules, Queue queue) {
    return rules.keepsOrderInWorkgroup && queue != Queue::ScalarMemory;
}

} // namespace

void Visibility::learn(const Visibility& other) {
    passed.learn(other.passed);
    for (unsigned level = 0; level < cache::count; ++level) {
        writtenBack[level].learn(other.writtenBack[level]);
    }
}

void Knowledge::learn(const Knowledge& other, Caches shared) {
    visible.learn(other.visible);
    forEachLane(shared, [&](unsigned level) { refreshed[level].learn(other.refreshed[level]); });
}

WaveOrder::Group& WaveOrder::groupOf(const Actor& actor) {
    Group& group = groups_[actor.workgroup];
    group.waves.resize(std::max<std::size_t>(group.waves.size(), actor.place.wave + 1));
    return group;
}

void WaveOrder::endWorkgroup(std::uint64_t workgroup) {
    groups_.erase(workgroup);
}

void WaveOrder::complete(AccessIndex index, WaveState& wave) {
    PastAccess& past = accesses_[index];
    past.orderedAt = std::min(past.orderedAt, wave.epoch);
    past.completedAt = std::min(past.completedAt, wave.epoch);
    wave.hasUsedEpoch = true;
}

void WaveOrder::apply(const CacheControl& control, WaveState& wave) {
    wave.invalidatedSinceFlagRead |= control.invalidated;
    forEachLane(control.invalidated, [&](unsigned level) { wave.knowledge.refreshed[level].learn(control.known); });
    forEachLane(control.writtenBack,
                [&](unsigned level) { wave.knowledge.visible.writtenBack[level].learn(control.covered); });
}

WaveOrder::WaveState& WaveOrder::settle(const Actor& actor) {
    WaveState& wave = groupOf(actor).waves[actor.place.wave];
    drain(wave.accesses, actor.waits, [&](AccessIndex index) { complete(index, wave); });
    drain(wave.flagReads, actor.waits, [&](const auto& news) { wave.knowledge.visible.learn(*news); });
    drain(wave.cacheControls, actor.waits, [&](const CacheControl& control) { apply(control, wave); });
    return wave;
}

void WaveOrder::publish(WaveId id, WaveState& wave) {
    if (std::exchange(wave.hasUsedEpoch, false)) {
        wave.knowledge.visible.passed.learn(id, wave.epoch++);
    }
}

AccessIndex WaveOrder::record(const Actor& actor, WaveState& wave, const GlobalAccess& access) {
    const AccessIndex index = allocate();
    PastAccess& past = accesses_[index];
    past = {.id = actor.id(),
            .instruction = actor.place.instruction,
            .serial = ++serial_,
            .access = access,
            .issuedAt = wave.epoch,
            .orderedAt = passesOneCacheInOrder(rules_, access.queue) ? wave.epoch : PastAccess::never,
            .isFresh = (access.coherence.caches & ~wave.invalidatedSinceFlagRead) == 0};
    wave.hasUsedEpoch = true;
    wave.accesses.push_back({access.queue, actor.waits.nextTicket(access.queue), index});

    const bool isSpelledAtomic = access.kind != Kind::Load && access.isNarrow && !access.isScopeImplied;
    if (access.scope != Scope::Wave && (access.isOneWord || (isSpelledAtomic && !rules_.requiresFullFences))) {
        // Whoever sees a flag knows that the flag itself has been written. What may be a plain store must first be
        // seen.
        const bool isFlag = access.isOneWord && (!access.isScopeImplied || rules_.requiresFullFences);
        if (access.scope == Scope::Device && (isFlag || access.kind == Kind::ReturningAtomic)) {
            past.completedAt = wave.epoch;
        }
        publish(past.id, wave);
        past.news = std::make_shared<Visibility>(wave.knowledge.visible);
    }
    return index;
}

void WaveOrder::controlCaches(const Actor& actor, Caches invalidated, Caches writtenBack, Queue queue) {
    WaveState& wave = settle(actor);
    if (writtenBack != 0) {
        publish(actor.id(), wave);
    }
    groupOf(actor).hasInvalidated |= (invalidated & cache::near) != 0;
    // LLVM 22 drops the wait after a write-back if nothing else is pending.
    const Caches laterWrittenBack = rules_.requiresFullFences ? writtenBack : 0;
    const Caches laterInvalidated = rules_.cacheControlIsUnordered && (invalidated & cache::far) != 0 ? invalidated : 0;
    CacheControl control{static_cast<Caches>(invalidated & ~laterInvalidated),
                         static_cast<Caches>(writtenBack & ~laterWrittenBack), wave.knowledge.visible};
    if (writtenBack != 0) {
        control.covered = control.known.passed.partOf(actor.workgroup);
    }
    apply(control, wave);
    if ((laterInvalidated | laterWrittenBack) != 0) {
        control.invalidated = laterInvalidated;
        control.writtenBack = laterWrittenBack;
        wave.cacheControls.push_back({queue, actor.waits.nextTicket(queue), std::move(control)});
    }
}

void WaveOrder::release(const Actor& actor, Knowledge& handoff) {
    WaveState& wave = settle(actor);
    // LLVM waits for nothing here, and leaves it to the wave that later releases to the device.
    if (!rules_.requiresFullFences) {
        std::erase_if(wave.accesses, [&](const Pending<AccessIndex>& pending) {
            const bool isOrdered = passesOneCacheInOrder(rules_, pending.queue);
            if (isOrdered) {
                complete(pending.effect, wave);
            }
            return isOrdered;
        });
    }
    publish(actor.id(), wave);
    handoff.learn(wave.knowledge, rules_.sharedInWorkgroup);
}

AccessIndex WaveOrder::allocate() {
    constexpr std::size_t leastWorthSweeping = 1 << 16;
    if (free_.empty() && accesses_.size() >= std::max(nextSweep_, leastWorthSweeping)) {
        freeForgottenAccesses();
    }
    if (free_.empty()) {
        accesses_.emplace_back();
        return accesses_.size() - 1;
    }
    const AccessIndex index = free_.back();
    free_.pop_back();
    return index;
}

/// A sweep comes only after accesses in proportion to its cost, so a loop over one buffer takes constant memory.
void WaveOrder::freeForgottenAccesses() {
    std::vector<bool> isNamed(accesses_.size());
    shadow_.markAccesses(isNamed);
    for (const auto& [workgroup, group] : groups_) {
        for (const WaveState& wave : group.waves) {
            for (const Pending<AccessIndex>& pending : wave.accesses) {
                isNamed[pending.effect] = true;
            }
        }
    }
    for (AccessIndex index = 1; index < accesses_.size(); ++index) {
        if (!isNamed[index]) {
            accesses_[index].news.reset();
            free_.push_back(index);
        }
    }
    nextSweep_ = 2 * (accesses_.size() - free_.size()) + shadow_.cellCount() / 32;
}

} // namespace kernelpin::emulator
