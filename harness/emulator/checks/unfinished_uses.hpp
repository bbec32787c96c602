#pragma once

#include "harness/emulator/checks/wait_counters.hpp"
#include "harness/emulator/code/instruction.hpp"

#include <algorithm>
#include <vector>

namespace kernelpin::emulator {

/// Instructions that may not have finished with their registers, under one counter that several units share.
/// Each unit finishes its own in order, so a count of N proves an instruction done if N more have followed in its unit.
class UnfinishedUses {
public:
    struct Entry {
        const Instruction* instruction = nullptr;
        InstructionIndex index = 0;
        unsigned unit = 0;
        Ticket ticket = 0; ///< In its memory queue, if it has one.
        unsigned followers = 0;
    };

    /// A full counter stalls the wave, which proves the oldest instruction done.
    explicit UnfinishedUses(unsigned capacity) : capacity_(capacity) {}

    const std::vector<Entry>& entries() const { return entries_; }
    void clear() { entries_.clear(); }

    void add(const Entry& entry) {
        for (Entry& earlier : entries_) {
            earlier.followers += earlier.unit == entry.unit ? 1 : 0;
        }
        wait(capacity_);
        entries_.push_back(entry);
    }

    void wait(unsigned count) {
        std::erase_if(entries_, [&](const Entry& entry) { return entry.followers >= count; });
    }

    /// Forgets the last instruction of the unit for which `isDone` holds, and those before it.
    template <class Test>
    void finishThrough(unsigned unit, const Test& isDone) {
        const auto last = std::find_if(entries_.rbegin(), entries_.rend(),
                                       [&](const Entry& entry) { return entry.unit == unit && isDone(entry); });
        if (last != entries_.rend()) {
            const unsigned count = last->followers;
            std::erase_if(entries_, [&](const Entry& entry) { return entry.unit == unit && entry.followers >= count; });
        }
    }

    void finishUnit(unsigned unit) {
        std::erase_if(entries_, [&](const Entry& entry) { return entry.unit == unit; });
    }

private:
    unsigned capacity_;
    std::vector<Entry> entries_;
};

} // namespace kernelpin::emulator
