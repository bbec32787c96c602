#include "harness/emulator/checks/wait_counters.hpp"

#include <algorithm>
#include <vector>

namespace kernelpin::emulator {

void WaitCounters::reset() {
    for (QueueState& queue : queues_) {
        queue.issued = 0;
        queue.completed = 0;
    }
    pending_.fill(0);
}

void WaitCounters::issue(const Instruction& instruction, InstructionIndex index) {
    QueueState& queue = queues_[static_cast<unsigned>(instruction.queue)];
    const Ticket ticket = queue.issued++;
    const auto uses = instruction.uses();
    const auto written = std::ranges::find(uses, Role::Written, &RegisterUse::role);
    const RegisterRange result = written == uses.end() ? RegisterRange{} : written->range;
    queue.results[ticket % queue.results.size()] = result;
    for (Register number = result.first; number < result.end(); ++number) {
        pending_[number / 64] |= std::uint64_t{1} << number % 64;
        writers_[number] = {ticket, index, instruction.queue};
    }
    if (instruction.queue != Queue::ScalarMemory) {
        completeInOrder(instruction.queue, instruction.queue == Queue::Lds ? lgkmCapacity : vmCapacity);
    }
}

void WaitCounters::wait(unsigned vmCount, unsigned lgkmCount) {
    completeInOrder(Queue::VectorMemory, vmCount);
    // Scalar operations may all have finished, so they do not help to bound the LDS operations that remain.
    completeInOrder(Queue::Lds, lgkmCount);
    if (lgkmCount == 0) {
        completeScalars();
    }
}

void WaitCounters::completeInOrder(Queue queue, unsigned remaining) {
    QueueState& state = queues_[static_cast<unsigned>(queue)];
    for (; state.issued - state.completed > remaining; ++state.completed) {
        const RegisterRange result = state.results[state.completed % state.results.size()];
        for (Register number = result.first; number < result.end(); ++number) {
            if (writers_[number].ticket == state.completed && writers_[number].queue == queue) {
                release(number);
            }
        }
    }
}

void WaitCounters::completeScalars() {
    std::fill(pending_.begin() + reg::firstScalar / 64, pending_.end(), 0);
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
            const bool isScalar = writer.queue == Queue::ScalarMemory;
            const bool landsLater = writes && writer.queue == instruction.queue && !isScalar;
            if (landsLater || std::ranges::count(blamed, writer.instruction) != 0) {
                continue;
            }
            blamed.push_back(writer.instruction);
            findings.report(FindingKind::MissingWait, place.after(writer.instruction),
                            "{} is {} while a load into it may be pending; s_waitcnt {}({}) is needed",
                            registerName(number), writes ? "overwritten" : "read",
                            writer.queue == Queue::VectorMemory ? "vmcnt" : "lgkmcnt",
                            isScalar ? 0 : nextTicket(writer.queue) - 1 - writer.ticket);
        }
    }
}

} // namespace kernelpin::emulator
