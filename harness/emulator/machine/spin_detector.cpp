#include "harness/emulator/machine/spin_detector.hpp"

#include <xxhash.h>

namespace kernelpin::emulator {
namespace {

std::uint64_t hashOfVectors(const Wave& wave) {
    std::uint64_t hash = 0;
    const auto end = static_cast<Register>(wave.device->kernel.descriptor.vectorRegisters());
    for (Register number = 0; number < end; ++number) {
        hash = XXH3_64bits_withSeed(wave.vectors.values(number).data(), wave.lanes * sizeof(std::uint32_t), hash);
    }
    return hash;
}

} // namespace

SpinDetector::Verdict SpinDetector::look(const Wave& wave, std::uint64_t changes) {
    if (jumps_ % jumpsBetweenLooks == 0) {
        remember(wave, changes);
        return Verdict::Moving;
    }
    if (wave.scalars != scalars_ || wave.mode != mode_ || changes != changes_) {
        isWatching_ = false;
        return Verdict::Moving;
    }
    const std::uint64_t hash = hashOfVectors(wave);
    if (!vectorHash_) {
        vectorHash_ = hash;
        freshReads_ = wave.freshReads;
        return Verdict::Moving;
    }
    isWatching_ = false;
    if (hash != *vectorHash_) {
        return Verdict::Moving;
    }
    jumps_ |= jumpsBetweenLooks - 1; // A wave that is woken in vain is soon parked again.
    return wave.freshReads != freshReads_ ? Verdict::Polling : Verdict::Spinning;
}

void SpinDetector::remember(const Wave& wave, std::uint64_t changes) {
    branch_ = wave.current;
    scalars_ = wave.scalars;
    mode_ = wave.mode;
    changes_ = changes;
    vectorHash_.reset();
    isWatching_ = true;
}

} // namespace kernelpin::emulator
