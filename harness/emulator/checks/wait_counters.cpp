#include "harness/emulator/checks/wait_counters.hpp"

#include <algorithm>
#include <vector>

namespace kernelpin::emulator {
namespace {

/// Whether a load's result lands after that of an earlier load in its queue, so that it may overwrite it with no wait.
/// Since gfx12, vector memory loads are counted in order but write their lanes in any order.
bool landsInOrder(Target target, Queue queue) {
    return queue == Queue::Lds || (queue == Queue::VectorMemory && !isIn(target, sinceGfx12));
}

constexpr Traits eitherHalf = trait::loadsLowHalf | trait::loadsHighHalf;

} // namespace

void WaitCounters::reset(Target target) {
    constexpr unsigned gfx9LgkmCapacity = 15;
    target_ = target;
    for (QueueState& queue : queues_) {
        queue.issued = 0;
        queue.completed = 0;
        queue.signalled = 0;
        queue.capacity = largestCapacity;
    }
    if (isIn(target, gfx9)) {
        stateOf(Queue::Lds).capacity = gfx9LgkmCapacity;
    }
    pending_.fill(0);
}

void WaitCounters::issue(const Instruction& instruction, InstructionIndex index) {
    QueueState& queue = stateOf(instruction.queue);
    const Ticket ticket = queue.issued++;
    const auto uses = instruction.uses();
    const auto written = std::ranges::find(uses, Role::Written, &RegisterUse::role);
    const RegisterRange result = written == uses.end() ? RegisterRange{} : written->range;
    queue.results[ticket % queue.results.size()] = result;
    for (Register number = result.first; number < result.end(); ++number) {
        pending_[number / 64] |= std::uint64_t{1} << number % 64;
        writers_[number] = {ticket, index, instruction.queue, instruction.is(trait::loadsLowHalf),
                            instruction.is(trait::loadsHighHalf)};
    }
    if (instruction.queue != Queue::ScalarMemory) {
        completeInOrder(instruction.queue, queue.capacity);
    }
}

void WaitCounters::wait(Queue queue, unsigned remaining) {
    if (queue != Queue::ScalarMemory) {
        completeInOrder(queue, remaining);
    } else if (remaining == 0) {
        stateOf(queue).completed = stateOf(queue).issued;
        std::fill(pending_.begin() + reg::firstScalar / 64, pending_.end(), 0);
    }
}

void WaitCounters::signalBarrier() {
    for (QueueState& queue : queues_) {
        queue.signalled = queue.completed;
    }
}

void WaitCounters::completeInOrder(Queue queue, unsigned remaining) {
    QueueState& state = stateOf(queue);
    for (; state.issued - state.completed > remaining; ++state.completed) {
        const RegisterRange result = state.results[state.completed % state.results.size()];
        for (Register number = result.first; number < result.end(); ++number) {
            if (writers_[number].ticket == state.completed && writers_[number].queue == queue) {
                release(number);
            }
        }
    }
}

std::string WaitCounters::waitFor(Queue queue, Ticket ticket) const {
    const Ticket count = queue == Queue::ScalarMemory ? 0 : nextTicket(queue) - 1 - ticket;
    if (isIn(target_, sinceGfx12)) {
        constexpr std::array<std::string_view, queueCount> counters{"load", "store", "ds", "km", "async", "tensor"};
        return fmt::format("s_wait_{}cnt {}", counters[static_cast<unsigned>(queue)], count);
    }
    if (queue == Queue::VectorStore) {
        return fmt::format("s_waitcnt_vscnt null, {}", count);
    }
    return fmt::format("s_waitcnt {}({})", queue == Queue::VectorMemory ? "vmcnt" : "lgkmcnt", count);
}

void WaitCounters::check(const Instruction& instruction, const Place& place, FindingLog& findings) const {
    std::vector<InstructionIndex> blamed;
    for (const RegisterUse& use : instruction.uses()) {
        const bool writes = use.role == Role::Written;
        for (Register number = use.range.first; number < use.range.end(); ++number) {
            if (!isPending(number)) {
                continue;
            }
            const Writer& writer = writers_[number];
            const Traits loadedHalf = instruction.traits & eitherHalf;
            const bool fillsOtherHalf = (writer.lowHalfOnly && loadedHalf == trait::loadsHighHalf) ||
                                        (writer.highHalfOnly && loadedHalf == trait::loadsLowHalf);
            const bool isHarmless =
                writes && writer.queue == instruction.queue && (fillsOtherHalf || landsInOrder(target_, writer.queue));
            if (isHarmless || std::ranges::count(blamed, writer.instruction) != 0) {
                continue;
            }
            blamed.push_back(writer.instruction);
            findings.report(FindingKind::MissingWait, place.after(writer.instruction),
                            "{} is {} while a load into it may be pending; {} is needed", registerName(target_, number),
                            writes ? "overwritten" : "read", waitFor(writer.queue, writer.ticket));
        }
    }
}

} // namespace kernelpin::emulator
