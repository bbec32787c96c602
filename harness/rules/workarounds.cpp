// Workarounds that depend on what a wave has run so far: mostly waits that no register asks for. The rules are those of
// LLVM's SIMemoryLegalizer and SIInsertWaitcnts.
#include "harness/isa/timing.hpp"
#include "harness/rules/pending_loads.hpp"
#include "harness/rules/watch.hpp"

#include <algorithm>

namespace kernelpin::rules {
namespace {

bool writesHalfOfVcc(const Instruction& instruction, const WaveModes& /*modes*/) {
    return std::ranges::any_of(instruction.uses(), [](const RegisterUse& use) {
        return use.isWritten && use.range.count == 1 && use.range.overlaps(vccPair);
    });
}

bool followHalfOfVcc(Watch& /*watch*/, Sight& sight) {
    if (sight.next.is(trait::testsVccz)) {
        return sight.breaks("a write to half of VCC leaves VCCZ as it was; s_mov_b64 vcc, vcc is needed "
                            "(LLVM partialVCCWritesUpdateVCCZ)");
    }
    return !sight.next.writes(vccPair);
}

bool followScalarStore(Watch& /*watch*/, Sight& sight) {
    if (sight.next.is(trait::endsWave)) {
        return sight.breaks("the wave ends while a store may be in the scalar cache; s_dcache_wb is needed "
                            "(LLVM SIInsertWaitcnts)");
    }
    return !sight.next.is(trait::writesBackScalars | trait::cachedScalarStore);
}

template <Queue... Queues>
bool isQueuedIn(const Instruction& instruction, const WaveModes& /*modes*/) {
    return ((instruction.queue == Queues) || ...);
}

/// Whether the cause is still the last of its queue and may be pending. A later one takes its place.
bool staysLast(const Watch& watch, const Sight& sight) {
    const Queue queue = sight.causeOf(watch).queue;
    return sight.next.queue != queue && sight.next.waits.of(queue) != 0;
}

bool followBeforeSystemStore(Watch& watch, Sight& sight) {
    // LLVM leaves the waits out before an atomic store, which is spelt as any global store of up to 8 bytes.
    const bool mayBeAtomic = !sight.next.is(trait::buffer | trait::wideStore);
    if (sight.next.is(trait::systemScopeStore) && (!mayBeAtomic || sight.strictness == Strictness::EveryWorkaround)) {
        return sight.breaks("a store of system scope starts while other accesses may be pending; it needs {} "
                            "(LLVM waits-before-system-scope-stores)",
                            waitText(Generation::Gfx12, sight.causeOf(watch).queue, 0));
    }
    return staysLast(watch, sight);
}

/// Atomics that return a value count as loads.
bool followBeforeWriteBack(Watch& watch, Sight& sight) {
    if (sight.next.is(trait::writesBackDevice)) {
        return sight.breaks(
            "a write-back may overtake earlier accesses; it needs {} (LLVM hasINVWBL2WaitCntRequirement)",
            waitText(Generation::Gfx125, sight.causeOf(watch).queue, 0));
    }
    return staysLast(watch, sight);
}

bool hasTransfers(const Code& code) {
    return std::ranges::count(code.instructions, Queue::Tensor, &Instruction::queue) != 0;
}

bool followTransfer(Watch& watch, Sight& sight) {
    constexpr unsigned mostEarlier = 10;
    std::uint32_t& younger = watch.phase; // More is worse, so it is no count.
    if (sight.next.queue == Queue::Tensor && ++younger > mostEarlier) {
        return sight.breaks("a tensor transfer starts while too many may be pending; s_wait_tensorcnt {} is needed "
                            "(LLVM needs-tdm-drain)",
                            mostEarlier);
    }
    return sight.next.waits.of(Queue::Tensor) > younger;
}

bool followInvalidation(Watch& watch, Sight& sight) {
    const Instruction& next = sight.next;
    const Queue queue = sight.causeOf(watch).queue;
    std::uint8_t& younger = watch.counts[0];
    // It reaches memory, or lets the other waves of its workgroup go on to do so.
    const bool accessesMemory =
        next.queue != Queue::None && next.queue != Queue::Lds && !next.is(trait::controlsCaches);
    if (accessesMemory || next.is(trait::signalsBarrier)) {
        return sight.breaks(
            "later accesses may overtake an invalidation; {} is needed (LLVM hasINVWBL2WaitCntRequirement)",
            waitText(Generation::Gfx125, queue, younger));
    }
    younger += next.queue == queue ? 1 : 0;
    return next.waits.of(queue) > younger && younger < capacityOf(Generation::Gfx125, queue) &&
           !next.is(trait::invalidatesDevice);
}

using enum Queue;
using enum FindingKind;

constexpr WatchRule workaroundRows[] = {
    {gfx9, Hazard, codeHas<trait::testsVccz>, writesHalfOfVcc, followHalfOfVcc},
    {gfx9, Hazard, codeHas<trait::cachedScalarStore>, isAnyOf<trait::cachedScalarStore>, followScalarStore,
     Strictness::CompilerCautions},
    {gfx120x, MissingWait, codeHas<trait::systemScopeStore>, isQueuedIn<VectorMemory, VectorStore, ScalarMemory>,
     followBeforeSystemStore},
    {gfx1250, MissingWait, hasTransfers, isQueuedIn<Tensor>, followTransfer},
    // Other kernels get a finding from the emulator, where data does pass between workgroups without these waits.
    {gfx1250, MissingWait, codeHas<trait::writesBackDevice>, isQueuedIn<VectorMemory, VectorStore>,
     followBeforeWriteBack, Strictness::EveryWorkaround},
    {gfx1250, MissingWait, codeHas<trait::invalidatesDevice>, isAnyOf<trait::invalidatesDevice>, followInvalidation,
     Strictness::EveryWorkaround},
};

} // namespace

std::span<const WatchRule> workaroundRules() {
    return workaroundRows;
}

} // namespace kernelpin::rules
