// The dependences that gfx12 can leave to the kernel, by the rules of LLVM's SIInsertWaitcnts:
//
// - In expert scheduling mode, a memory instruction does not wait for a VALU's result (va_vdst), nor does a write wait
//   for a memory instruction to read its VGPRs (vm_vsrc).
// - On gfx1250, an access may be replayed until its address is translated, and needs its operands again (xcnt).
//
// Several units share each counter. Each finishes its own instructions in order, so a count of N proves one done if N
// more have followed in its unit.
#include "harness/isa/timing.hpp"
#include "harness/rules/watch.hpp"

#include <algorithm>

namespace kernelpin::rules {
namespace {

enum class Unit { Ordinary, DoublePrecision, Transcendental, Matrix, VectorMemory, Lds, ScalarMemory, None };

Unit unitOf(const Instruction& instruction) {
    if (instruction.is(trait::valu | trait::wmma)) {
        return instruction.is(trait::vectorNop)         ? Unit::None
               : instruction.passes != 0                ? Unit::Matrix
               : instruction.is(trait::transcendental)  ? Unit::Transcendental
               : instruction.is(trait::doublePrecision) ? Unit::DoublePrecision
                                                        : Unit::Ordinary;
    }
    if (instruction.queue == Queue::None || instruction.queue == Queue::Tensor) {
        return Unit::None;
    }
    return instruction.is(trait::vmem)   ? Unit::VectorMemory
           : instruction.is(trait::lds)  ? Unit::Lds
           : instruction.is(trait::smem) ? Unit::ScalarMemory
                                         : Unit::None;
}

bool readsVgprsLate(Unit unit) {
    return unit == Unit::VectorMemory || unit == Unit::Lds;
}

/// The first register that `writer` writes and `reader` fetches.
std::optional<Register> contested(const Instruction& writer, const Instruction& reader, bool onlyVectors) {
    for (const RegisterUse& written : writer.uses()) {
        if (!written.isWritten || (onlyVectors && !written.range.isVector())) {
            continue;
        }
        for (const RegisterUse& read : reader.uses()) {
            if (read.isFetched() && read.range.overlaps(written.range)) {
                return std::max(read.range.first, written.range.first);
            }
        }
    }
    return std::nullopt;
}

/// The counts of a watch on an access: the accesses that have followed it in its unit, and of those, in each queue.
class LaterAccesses {
public:
    LaterAccesses(Watch& watch, const Instruction& cause) : counts_(watch.counts), cause_(cause) {}

    unsigned followers() const { return counts_[0]; }

    /// An access that is complete has long since read its operands, and so have those before it.
    bool areCompletedBy(const Instruction& wait) const {
        if (!wait.is(trait::wait)) {
            return false;
        }
        if (cause_.queue == Queue::ScalarMemory) {
            return wait.waits.of(Queue::ScalarMemory) == 0;
        }
        for (unsigned slot = 0; slot < std::size(queues); ++slot) {
            if (wait.waits.of(queues[slot]) < counts_[slot + 1] + (cause_.countsIn(queues[slot]) ? 1 : 0)) {
                return true;
            }
        }
        return false;
    }

    /// Whether the counter still has room. A full one stalls the wave, which proves the oldest access done.
    bool add(const Instruction& access) {
        for (unsigned slot = 0; slot < std::size(queues); ++slot) {
            counts_[slot + 1] += access.countsIn(queues[slot]) ? 1 : 0;
        }
        return ++counts_[0] < capacityOf(Generation::Gfx12, Queue::VectorMemory);
    }

private:
    static constexpr Queue queues[] = {Queue::VectorMemory, Queue::VectorStore, Queue::Lds,
                                       Queue::Async,        Queue::Sample,      Queue::Bvh};

    std::array<std::uint8_t, 8>& counts_;
    const Instruction& cause_;
};

bool usesExpertMode(const Code& code) {
    return std::ranges::any_of(code.instructions,
                               [](const Instruction& each) { return each.modes.expertScheduling == true; });
}

bool startsResult(const Instruction& instruction, const WaveModes& modes) {
    return modes.isExpert && unitOf(instruction) <= Unit::Matrix && instruction.result().isVector();
}

bool followResult(Watch& watch, Sight& sight) {
    constexpr unsigned capacity = 15;
    const Instruction& cause = sight.causeOf(watch);
    const Instruction& next = sight.next;
    std::uint8_t& followers = watch.counts[0];
    if (next.modes.expertScheduling == false || next.waits.vectorResults <= followers) {
        return false;
    }
    const Unit unit = unitOf(next);
    for (const RegisterUse& use : readsVgprsLate(unit) ? next.uses() : std::span<const RegisterUse>()) {
        if (use.range.isVector() && cause.writes(use.range)) {
            return sight.breaks("in expert scheduling mode, {} is used before a VALU may have written it; "
                                "s_wait_alu depctr_va_vdst({}) is needed",
                                registerName(std::max(use.range.first, cause.result().first)), followers);
        }
    }
    if (unit == unitOf(cause)) {
        // A scaled WMMA is two instructions to the hardware, and counts twice.
        followers += next.opcode->name.starts_with("v_wmma_scale") ? 2 : 1;
    }
    return followers < capacity;
}

bool startsSource(const Instruction& instruction, const WaveModes& modes) {
    return modes.isExpert && readsVgprsLate(unitOf(instruction));
}

bool followSource(Watch& watch, Sight& sight) {
    constexpr unsigned largestCount = 6;
    const Instruction& cause = sight.causeOf(watch);
    const Instruction& next = sight.next;
    LaterAccesses later(watch, cause);
    const Unit unit = unitOf(cause);
    if (next.modes.expertScheduling == false || next.waits.memorySources <= later.followers() ||
        (unit == Unit::VectorMemory && next.waits.translations <= later.followers()) || later.areCompletedBy(next)) {
        return false;
    }
    if (unitOf(next) == unit) {
        return later.add(next);
    }
    if (const std::optional<Register> number = contested(next, cause, true)) {
        return sight.breaks(
            "in expert scheduling mode, {} is overwritten before a memory instruction may have read it; "
            "s_wait_alu depctr_vm_vsrc({}) is needed",
            registerName(*number), std::min(later.followers(), largestCount));
    }
    return true;
}

/// Cache control has no address to translate.
template <bool InReplayMode>
bool startsTranslation(const Instruction& instruction, const WaveModes& modes) {
    return instruction.is(trait::vmem | trait::smem) && !instruction.is(trait::controlsCaches) &&
           modes.replaysGroups == InReplayMode && unitOf(instruction) != Unit::None;
}

/// Vector accesses are translated in order. So one that writes an operand of another waits for that and all before it.
bool waitsForEarlierAccess(const Watch& watch, Sight& sight) {
    // A branch ends the watch, so the path is the code between.
    while (!sight.overwritesAccess && sight.searchedFrom > watch.cause) {
        const Instruction& earlier = sight.code.instructions[--sight.searchedFrom];
        sight.overwritesAccess = earlier.is(trait::vmem) && contested(sight.next, earlier, true);
    }
    return sight.overwritesAccess && sight.searchedFrom >= watch.cause;
}

bool followTranslation(Watch& watch, Sight& sight) {
    const Instruction& cause = sight.causeOf(watch);
    const Instruction& next = sight.next;
    LaterAccesses later(watch, cause);
    const bool isVector = cause.is(trait::vmem);
    const unsigned needed = isVector ? later.followers() : 0; // Scalar accesses are translated in any order.
    // The hardware itself waits at a branch, and between a scalar and a vector access.
    if (next.is(trait::jump | (isVector ? trait::smem : trait::vmem)) || next.waits.translations <= needed ||
        later.areCompletedBy(next)) {
        return false;
    }
    if (cause.queue == Queue::Async && sight.strictness == Strictness::Any) {
        return false; // LLVM 22 does not wait for these, and nor do AMD's kernels.
    }
    const bool isAccess = next.is(trait::vmem | trait::smem) && unitOf(next) != Unit::None;
    if (isVector && isAccess) {
        if (waitsForEarlierAccess(watch, sight)) {
            return false;
        }
        // Of the plain accesses before an atomic, the last is blamed. LLVM does not wait before a buffer atomic.
        constexpr Traits repeatable = trait::atomic | trait::controlsCaches;
        watch.phase |= next.is(repeatable) ? 0 : 1;
        if (next.is(trait::atomic) && !cause.is(repeatable) && watch.phase == 0 &&
            (!next.is(trait::buffer) || sight.strictness != Strictness::Any)) {
            return sight.breaks("an atomic runs twice if an earlier access is replayed; s_wait_xcnt 0 is needed");
        }
        return later.add(next);
    }
    const std::optional<Register> number =
        isVector && next.is(trait::writesExec) ? reg::exec : contested(next, cause, false);
    if (number) {
        return sight.breaks("{} is overwritten while an access that uses it may be replayed; s_wait_xcnt {} is needed",
                            registerName(*number), needed);
    }
    return !isAccess || later.add(next);
}

constexpr WatchRule manualWaitRows[] = {
    {sinceGfx12, FindingKind::MissingWait, usesExpertMode, startsResult, followResult},
    {sinceGfx12, FindingKind::MissingWait, usesExpertMode, startsSource, followSource},
    {gfx1250, FindingKind::MissingWait, codeHas<trait::setsHardwareRegister>, startsTranslation<true>,
     followTranslation},
    {gfx1250, FindingKind::MissingWait, anyCode, startsTranslation<false>, followTranslation,
     Strictness::CompilerCautions},
};

} // namespace

std::span<const WatchRule> manualWaitRules() {
    return manualWaitRows;
}

} // namespace kernelpin::rules
