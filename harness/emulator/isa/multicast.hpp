#pragma once

#include "harness/emulator/machine/wave.hpp"

namespace kernelpin::emulator {

/// A multicast load's mask names the workgroups of the cluster that ask for the same bytes, so that one fetch may serve
/// them. Each gets only what it asked for itself. Returns false, after a fault, if the mask leaves its own workgroup
/// out.
inline bool joinsMulticast(Wave& wave, ScalarValue mask) {
    constexpr unsigned maskBits = 16;
    const auto& cluster = wave.device->dispatch.cluster;
    const auto& [x, y, z] = wave.workgroup;
    const unsigned rank = x % cluster[0] + cluster[0] * (y % cluster[1] + cluster[1] * (z % cluster[2]));
    if ((mask.poison & lowBits(maskBits)) != 0) {
        wave.fault(FindingKind::Poison, "the multicast mask is undefined");
    } else if ((mask.bits & lowBits(maskBits)) != 0 && !hasLane(mask.bits, rank)) {
        wave.fault(FindingKind::NotModelled, "a multicast mask that leaves out its own workgroup is not modelled");
    }
    return wave.status != WaveStatus::Faulted;
}

inline bool joinsMulticastInM0(Wave& wave) {
    return joinsMulticast(wave, wave.scalars.read(reg::m0));
}

} // namespace kernelpin::emulator
