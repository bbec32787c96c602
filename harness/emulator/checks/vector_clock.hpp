#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace kernelpin::emulator {

/// A wave's number among all those of a dispatch.
using WaveId = std::uint64_t;
/// A wave's own time. It starts at 1.
using Epoch = std::uint32_t;

/// For each wave, the latest of its epochs that is known to have passed. Waves never heard of take no room.
class VectorClock {
public:
    bool knows(WaveId wave, Epoch epoch) const {
        const auto entry = std::ranges::lower_bound(entries_, wave, {}, &Entry::wave);
        return entry != entries_.end() && entry->wave == wave && entry->epoch >= epoch;
    }

    void learn(WaveId wave, Epoch epoch) {
        const auto entry = std::ranges::lower_bound(entries_, wave, {}, &Entry::wave);
        if (entry != entries_.end() && entry->wave == wave) {
            entry->epoch = std::max(entry->epoch, epoch);
        } else {
            entries_.insert(entry, {wave, epoch});
        }
    }

    void learn(const VectorClock& other) {
        for (const Entry& entry : other.entries_) {
            learn(entry.wave, entry.epoch);
        }
    }

private:
    struct Entry {
        WaveId wave;
        Epoch epoch;
    };

    std::vector<Entry> entries_; ///< Sorted by wave.
};

} // namespace kernelpin::emulator
