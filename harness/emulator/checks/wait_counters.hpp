#pragma once

#include "harness/emulator/checks/finding_log.hpp"
#include "harness/emulator/code/lanes.hpp"
#include "harness/emulator/code/model.hpp"

#include <array>
#include <cstdint>
#include <string>

namespace kernelpin::emulator {

/// An operation's position in its queue.
using Ticket = std::uint64_t;

/// Registers as masks over a few words of 64, which are tested without a loop.
struct RegisterWords {
    static constexpr unsigned capacity = 3;

    std::array<std::uint64_t, capacity> masks{};
    std::array<std::uint8_t, capacity> words{};

    /// Returns false if there is no room for all of them.
    bool add(RegisterRange range) {
        for (Register number = range.first; number < range.end(); ++number) {
            unsigned slot = 0;
            while (masks[slot] != 0 && words[slot] != number / 64) {
                if (++slot == capacity) {
                    return false;
                }
            }
            words[slot] = number / 64;
            masks[slot] |= std::uint64_t{1} << number % 64;
        }
        return true;
    }
};

/// One wave's memory operations that may still be in flight, and the registers that they will write.
///
/// The emulator performs each operation at once; this records how late the hardware could. The operations of a
/// queue complete in order, except that scalar ones complete in any order, so only a count of zero proves anything
/// about them. A full counter stalls the wave, which proves the oldest operation complete.
class WaitCounters {
public:
    void reset(Generation generation);
    void issue(const Instruction& instruction, InstructionIndex index);
    /// Says where the lanes of the flat access that is about to be issued go.
    void routeFlatAccess(bool reachesMemory, bool reachesLds) {
        flatReachesMemory_ = reachesMemory || !reachesLds;
        flatReachesLds_ = reachesLds;
    }
    /// Waits until the queue's counter is at most `remaining`.
    void wait(Queue queue, unsigned remaining);
    /// Notes what is complete now, which is all that the next barrier orders.
    void signalBarrier();

    Ticket nextTicket(Queue queue) const { return stateOf(queue).issued; }
    Ticket completedCount(Queue queue) const { return stateOf(queue).completed; }
    bool isComplete(Queue queue, Ticket ticket) const { return ticket < stateOf(queue).completed; }
    bool wasCompleteAtSignal(Queue queue, Ticket ticket) const { return ticket < stateOf(queue).signalled; }
    /// The instruction that would wait for an operation, as the target spells it.
    std::string waitFor(Queue queue, Ticket ticket) const;

    /// Whether a pending operation will write any of these.
    bool touchesPending(const RegisterWords& registers) const {
        const auto hits = [&](unsigned slot) { return pending_[registers.words[slot]] & registers.masks[slot]; };
        return (hits(0) | hits(1) | hits(2)) != 0;
    }

    bool touchesPending(RegisterRange range) const {
        const unsigned word = range.first / 64;
        const unsigned bit = range.first % 64;
        const std::uint64_t window = pending_[word] >> bit | pending_[word + 1] << 1 << (63 - bit);
        return (window & lowBits(range.count)) != 0;
    }

    /// Reports the pending operations that the instruction should have waited for.
    void check(const Code& code, const Instruction& instruction, const Place& place, FindingLog& findings) const;

private:
    static constexpr unsigned largestCapacity = 63;

    struct QueueState {
        Ticket issued = 0;
        Ticket completed = 0;
        Ticket signalled = 0;
        unsigned capacity = 0;
        std::array<RegisterRange, largestCapacity + 1> results; ///< A ring, indexed by ticket.
    };

    struct Writer {
        Ticket ticket = 0;
        InstructionIndex instruction = 0;
        Queue queue = Queue::None;
        std::optional<Ticket> ldsTicket; ///< Of a flat access that has lanes in both memory and LDS.
        Traits half = 0;                 ///< The one that a d16 load fills.
    };

    const QueueState& stateOf(Queue queue) const { return queues_[static_cast<unsigned>(queue)]; }
    QueueState& stateOf(Queue queue) { return queues_[static_cast<unsigned>(queue)]; }
    bool isPending(Register number) const { return (pending_[number / 64] >> number % 64 & 1) != 0; }
    bool isPending(const Writer& writer) const;
    bool mustWaitFor(const Code& code, const Writer& writer, const Instruction& user, const RegisterUse& use) const;
    void release(Register number) { pending_[number / 64] &= ~(std::uint64_t{1} << number % 64); }
    Ticket enqueue(Queue queue, RegisterRange result);
    void completeInOrder(Queue queue, unsigned remaining);

    Generation generation_ = Generation::Gfx9;
    bool flatReachesMemory_ = true;
    bool flatReachesLds_ = false;
    std::array<QueueState, queueCount> queues_;
    std::array<std::uint64_t, registerEnd / 64 + 2> pending_{}; ///< A bit for each register.
    std::array<Writer, registerEnd> writers_;                   ///< Meaningful for pending registers.
    /// The last load into the rest of a VGPR whose writer fills a half. It has no queue if there is none.
    std::array<Writer, reg::bankSize> otherHalves_;
};

} // namespace kernelpin::emulator
