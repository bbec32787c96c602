#pragma once

#include "harness/emulator/checks/wave_order.hpp"

namespace kernelpin::emulator {

/// Two accesses to one byte, by different waves, of which at least one writes.
struct Conflict {
    const SharingRules& rules;
    const PastAccess& earlier;
    const PastAccess& later;

    /// The narrowest that holds both waves.
    Scope scope() const;
    /// Whether the memory model spells both as atomic accesses, which need no order.
    bool isBetweenAtomics() const;
    /// Why the later may not follow the earlier, or null if it may. `isCold` says that no cache can have fetched the
    /// byte before the earlier access.
    const char* objection(const WaveOrder::WaveState& wave, bool isCold) const;
};

} // namespace kernelpin::emulator
