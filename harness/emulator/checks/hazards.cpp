#include "harness/emulator/checks/hazards.hpp"

#include <algorithm>
#include <bit>

namespace kernelpin::emulator {
namespace {

unsigned waitStatesAfter(const Instruction& producer, const HazardRule& rule) {
    return rule.waitStates[producer.passes == 0 ? 0 : std::countr_zero(producer.passes) - 1];
}

/// How a use by the producer ties it to an overlapping use by the consumer.
Links linkOf(const RegisterUse& earlier, const RegisterUse& later) {
    if (earlier.role != Role::Written) {
        if (later.role != Role::Written) {
            return 0;
        }
        return (earlier.role == Role::Read ? link::overwritesSource : 0) |
               (earlier.role == Role::Accumulator ? link::overwritesAccumulator : 0) |
               (earlier.role == Role::StoreData ? link::overwritesStoreData : 0);
    }
    if (!earlier.range.isVector()) {
        // LLVM pads before a carry-in too, but table 11 of the CDNA4 guide asks for nothing there.
        if (later.role == Role::Written || later.role == Role::Selector) {
            return 0;
        }
        return link::readsScalar | (later.role == Role::LaneSelect ? link::selectsLane : 0) |
               (later.range.first == reg::m0 ? link::readsM0 : 0);
    }
    switch (later.role) {
    case Role::Written: return link::overwrites;
    case Role::Accumulator: return earlier.range == later.range ? link::sameAccumulator : link::overlapAccumulator;
    default: return link::readsOperand;
    }
}

Links linksBetween(const Instruction& producer, const Instruction& consumer, bool followsDgemm) {
    Links links = link::always;
    for (const RegisterUse& earlier : producer.uses()) {
        // Of a WMMA's sources only the factors count, and they are wider than any scale.
        const bool readsLate =
            producer.is(trait::transcendental) || (producer.is(trait::wmma) && earlier.range.count > 2);
        if (earlier.role == Role::Read && !readsLate) {
            continue;
        }
        for (const RegisterUse& later : consumer.uses()) {
            if (earlier.range.overlaps(later.range)) {
                links |= linkOf(earlier, later);
            }
        }
        if (earlier.role == Role::Written && earlier.range.overlaps(execPair)) {
            links |= link::afterExecWrite;
        }
    }
    const Links chainBreakers =
        producer.opcode == consumer.opcode ? link::readsOperand : link::reads | link::overwrites;
    if ((links & chainBreakers) != 0) {
        links |= link::breaksDotChain;
    }
    if (followsDgemm && (links & link::reads) != 0) {
        links |= link::readsAcrossDgemm;
    }
    return links | ((links & link::reads) != 0 ? link::readsUndrained : 0);
}

/// After this, what a vector instruction wrote to EXEC is of no account.
bool replacesExec(const Instruction& instruction) {
    return instruction.is(trait::salu) && instruction.is(trait::writesExec) &&
           std::ranges::any_of(instruction.uses(), [](const RegisterUse& use) {
               return use.role == Role::Written && use.range == execPair;
           });
}

/// Most vector instructions write no scalar register, which spares them the rules with the longest reach.
Links possibleLinks(const Instruction& producer) {
    constexpr Links scalarLinks = link::readsScalar | link::selectsLane | link::readsM0 | link::afterExecWrite;
    const bool writesScalar = std::ranges::any_of(
        producer.uses(), [](const RegisterUse& use) { return use.role == Role::Written && !use.range.isVector(); });
    return writesScalar ? ~Links{0} : ~scalarLinks;
}

} // namespace

Interval Interval::with(const Instruction& instruction) const {
    return with(Interval{replacesExec(instruction), instruction.is(trait::drainsValu | trait::vmem | trait::lds),
                         instruction.is(trait::transcendental)});
}

Interval Interval::with(const Interval& other) const {
    // A second transcendental instruction cannot start until the one before the first has finished.
    const unsigned count = transcendentals + other.transcendentals;
    return {execIsReplaced || other.execIsReplaced, valuHasDrained || other.valuHasDrained || count > 1, count != 0};
}

HazardMap::HazardMap(Target target, std::span<Instruction> code) : code_(code), reach_(code.size()) {
    if (isIn(target, sinceGfx11)) {
        for (Instruction& instruction : code) {
            instruction.waitStates = instruction.is(trait::valu | trait::wmma) ? 1 : 0;
        }
    }
    for (const HazardRule& rule : hazardRules()) {
        if ((rule.targets & only(target)) != 0) {
            rules_.push_back(&rule);
        }
    }
    for (InstructionIndex index = 0; index < code.size(); ++index) {
        const Links possible = possibleLinks(code[index]);
        unsigned reach = 0;
        for (const HazardRule* rule : rules_) {
            if (code[index].is(rule->producer) && (rule->links & possible) != 0) {
                reach = std::max(reach, waitStatesAfter(code[index], *rule));
            }
        }
        reach_[index] = reach;
        longestReach_ = std::max(longestReach_, reach);
        scan({index}, index + 1, straight_);
    }
    std::ranges::stable_sort(straight_, {}, &Hazard::consumer);
    for (const Hazard& hazard : straight_) {
        code[hazard.consumer].traits |= trait::meetsHazard;
    }
}

std::span<const Hazard> HazardMap::straightHazardsAt(InstructionIndex consumer) const {
    const auto found = std::ranges::equal_range(straight_, consumer, {}, &Hazard::consumer);
    return {found.begin(), found.end()};
}

void HazardMap::scan(Producer state, InstructionIndex start, std::vector<Hazard>& hazards) const {
    auto& [producer, elapsed, since] = state;
    const Instruction& earlier = code_[producer];
    for (InstructionIndex consumer = start; consumer < code_.size() && elapsed < reach_[producer];
         elapsed += code_[consumer++].waitStates) {
        const Instruction& later = code_[consumer];
        const Links broken =
            (since.execIsReplaced ? link::afterExecWrite : 0) | (since.valuHasDrained ? link::readsUndrained : 0);
        since = since.with(later);
        const Links links =
            linksBetween(earlier, later, consumer > start && code_[consumer - 1].is(trait::dgemm)) & ~broken;
        if (links == link::always && !earlier.is(trait::dgemm)) {
            continue;
        }
        Hazard worst{producer, consumer, nullptr, elapsed, elapsed};
        for (const HazardRule* rule : rules_) {
            if ((rule->links & links) != 0 && earlier.is(rule->producer) && later.is(rule->consumer) &&
                !earlier.is(rule->exemptProducer) && !later.is(rule->exemptConsumer) &&
                waitStatesAfter(earlier, *rule) > worst.needed) {
                worst.rule = rule;
                worst.needed = waitStatesAfter(earlier, *rule);
            }
        }
        if (worst.rule != nullptr) {
            hazards.push_back(worst);
        }
    }
}

void HazardPath::reset(InstructionIndex entry, bool heedsCautions) {
    heedsCautions_ = heedsCautions;
    landing_ = entry;
    inReach_.clear();
    acrossJump_.clear();
}

void HazardPath::jump(const HazardMap& map, InstructionIndex from, InstructionIndex to) {
    scratch_.clear();
    unsigned elapsed = 0;
    Interval since;
    for (InstructionIndex index = from + 1; index-- > landing_ && elapsed < map.longestReach();) {
        if (elapsed < map.reachOf(index)) {
            scratch_.push_back({index, elapsed, since});
        }
        elapsed += map.instruction(index).waitStates;
        since = since.with(map.instruction(index));
    }
    for (const Producer& producer : inReach_) {
        if (producer.elapsed + elapsed < map.reachOf(producer.index)) {
            scratch_.push_back({producer.index, producer.elapsed + elapsed, producer.since.with(since)});
        }
    }
    if (to == landing_ && scratch_ == inReach_) {
        return; // Another trip of the same loop.
    }
    landing_ = to;
    inReach_.swap(scratch_);
    acrossJump_.clear();
    for (const Producer& producer : inReach_) {
        map.scan(producer, to, acrossJump_);
    }
}

void HazardPath::check(const HazardMap& map, const Place& place, FindingLog& findings) const {
    // In a short loop, several trips of one producer can be in reach. The nearest comes first.
    std::vector<InstructionIndex> blamed;
    const auto report = [&](const Hazard& hazard) {
        if (std::ranges::count(blamed, hazard.producer) != 0 || (hazard.rule->isCompilerCaution && !heedsCautions_)) {
            return;
        }
        blamed.push_back(hazard.producer);
        findings.report(FindingKind::Hazard, place.after(hazard.producer),
                        "{} after {} of the {} wait states needed ({})", hazard.rule->what, hazard.present,
                        hazard.needed, hazard.rule->source);
    };
    for (const Hazard& hazard : map.straightHazardsAt(place.instruction)) {
        if (hazard.producer >= landing_) {
            report(hazard);
        }
    }
    for (const Hazard& hazard : acrossJump_) {
        if (hazard.consumer == place.instruction) {
            report(hazard);
        }
    }
}

} // namespace kernelpin::emulator
