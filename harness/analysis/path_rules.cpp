#include "harness/analysis/path_rules.hpp"

#include "harness/isa/timing.hpp"
#include "harness/rules/barriers.hpp"
#include "harness/rules/hazards.hpp"
#include "harness/rules/pending_loads.hpp"
#include "harness/rules/resources.hpp"

#include <algorithm>
#include <bit>

namespace kernelpin::analysis {
namespace {

using namespace rules;

constexpr std::uint8_t complete = 0xFF;

bool startsLoad(const Instruction& instruction, const WaveModes& /*modes*/) {
    return instruction.queue != Queue::None && instruction.result().count != 0;
}

/// Scalar operations complete in any order, and on gfx9 so do flat ones. Only a count of 0 proves anything of them.
bool completesInOrder(const Instruction& operation, Generation generation) {
    return operation.queue != Queue::ScalarMemory && (!operation.is(trait::flat) || generation != Generation::Gfx9);
}

/// `younger` counts the operations that must complete after the load.
void countIn(Queue queue, std::uint8_t& younger, const Instruction& load, const Sight& sight) {
    if (queue == Queue::None || younger == complete || sight.next.waits.of(queue) <= younger) {
        younger = complete;
        return;
    }
    const Generation generation = sight.code.dialect.generation;
    if (sight.next.countsIn(queue) && completesInOrder(load, generation) && completesInOrder(sight.next, generation) &&
        ++younger >= capacityOf(generation, queue)) {
        younger = complete;
    }
}

std::string waitsFor(const Watch& watch, const Instruction& load, Generation generation) {
    std::string text = watch.counts[0] == complete ? "" : waitText(generation, load.queue, watch.counts[0]);
    if (load.secondQueue != Queue::None && watch.counts[1] != complete) {
        text += (text.empty() ? "" : " and ") + waitText(generation, load.secondQueue, watch.counts[1]);
    }
    return text;
}

bool followLoad(Watch& watch, Sight& sight) {
    const Instruction& load = sight.causeOf(watch);
    const Instruction& next = sight.next;
    const Generation generation = sight.code.dialect.generation;
    const RegisterRange result = load.result();
    bool isReplaced = false;
    for (const RegisterUse& use : next.uses()) {
        if (!use.range.overlaps(result)) {
            continue;
        }
        if (mustWaitFor(generation, load, next, use)) {
            const Register number = std::max(use.range.first, result.first);
            return sight.breaks("{}", describeEarlyUse(number, use, waitsFor(watch, load, generation)));
        }
        isReplaced |= use.isWritten && use.range.covers(result) && !next.is(eitherHalf);
    }
    if (next.queue == Queue::None && !next.is(trait::wait)) {
        // A barrier cannot be passed before the signal has told whether it was the first.
        return !load.is(trait::barrier) || !next.is(trait::awaitsBarrier);
    }
    countIn(load.queue, watch.counts[0], load, sight);
    countIn(load.secondQueue, watch.counts[1], load, sight);
    return !isReplaced && (watch.counts[0] != complete || watch.counts[1] != complete);
}

bool anyInstruction(const Instruction& /*instruction*/, const WaveModes& /*modes*/) {
    return true;
}

/// The phase holds one more than the producer's reach, and below that the unit of an MFMA that came last.
bool followProducer(Watch& watch, Sight& sight) {
    const HazardRules& hazards = HazardRules::of(*sight.code.dialect.target);
    const Instruction& producer = sight.causeOf(watch);
    constexpr unsigned reachShift = std::bit_width(trait::mfma);
    const unsigned reach = watch.phase == 0 ? hazards.reachOf(producer) : (watch.phase >> reachShift) - 1;
    const unsigned elapsed = watch.counts[0];
    if (elapsed >= reach) {
        return false;
    }
    rules::Interval since{watch.counts[1] != 0, watch.counts[2] != 0, watch.counts[3]};
    const std::optional<rules::Hazard> hazard =
        hazards.between(producer, sight.next, elapsed, since, watch.phase & trait::mfma);
    if (hazard && (!hazard->rule->isCompilerCaution || sight.strictness != Strictness::Any)) {
        sight.breach = hazard->message();
    }
    since = since.with(sight.next);
    watch.counts = {static_cast<std::uint8_t>(elapsed + sight.next.waitStates), since.execIsReplaced,
                    since.valuHasDrained, since.transcendentals};
    watch.phase = (reach + 1) << reachShift | (sight.next.traits & trait::mfma);
    return watch.counts[0] < reach && !supersedes(sight.next, producer);
}

bool followSignal(Watch& /*watch*/, Sight& sight) {
    if (sight.next.is(trait::signalsBarrier | trait::endsWave)) {
        return sight.breaks("{}", sight.next.is(trait::endsWave) ? endedUnawaited : signalledTwice);
    }
    return !sight.next.is(trait::awaitsBarrier);
}

bool followPassedBarrier(Watch& /*watch*/, Sight& sight) {
    if (sight.next.is(trait::awaitsBarrier)) {
        return sight.breaks("{}", awaitedUnsignalled);
    }
    return !sight.next.is(trait::signalsBarrier);
}

bool followBanks(Watch& watch, Sight& sight) {
    const auto banks =
        static_cast<VgprBanks>(watch.cause == Watch::atEntry ? 0 : sight.causeOf(watch).immediate.value_or(0));
    if (((banks ^ sight.next.banks) & sight.next.bankBitsUsed) != 0) {
        return sight.breaks("{}", describeOtherBanks(banks, sight.next));
    }
    return !sight.next.is(trait::setsBanks);
}

constexpr bool startsAtEntry = true;

constexpr WatchRule pathRows[] = {
    {everyTarget, FindingKind::MissingWait, anyCode, startsLoad, followLoad},
    {everyTarget, FindingKind::Hazard, anyCode, anyInstruction, followProducer},
    {sinceGfx12, FindingKind::UnpairedBarrier, anyCode, isAnyOf<trait::signalsBarrier>, followSignal},
    {sinceGfx12, FindingKind::UnpairedBarrier, codeHas<trait::awaitsBarrier>, isAnyOf<trait::awaitsBarrier>,
     followPassedBarrier, Strictness::Any, startsAtEntry},
    {gfx1250, FindingKind::Hazard, codeHas<trait::setsBanks>, isAnyOf<trait::setsBanks>, followBanks, Strictness::Any,
     startsAtEntry},
};

} // namespace

std::span<const WatchRule> pathRules() {
    return pathRows;
}

} // namespace kernelpin::analysis
