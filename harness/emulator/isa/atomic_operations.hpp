#pragma once

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/machine/wave.hpp"

#include <span>
#include <string>

namespace kernelpin::emulator {

struct AtomicOperands {
    ScalarValue value;
    ScalarValue second; ///< What a compare-and-swap expects, or the like.
};

/// The targets on which each family of instructions has an operation.
struct AtomicTargets {
    Targets lds = 0;
    Targets global = 0;
    Targets buffer = global;
    Targets flat = global;
    Targets scalar = 0;
};

/// What an atomic does to memory. LDS, scalar and vector memory instructions share these.
struct AtomicOperation {
    using Update = U64 (*)(U64 old, U64 value, U64 second);

    std::string stem; ///< With `type`, its name since gfx11 and in LDS: "min" and "u32".
    std::string type;
    std::string gfx9Name; ///< After `atomic_`.
    Update update = nullptr;
    AtomicTargets targets;
    unsigned operandCount = 1;
    /// These follow from the name.
    unsigned dwords = type.ends_with("64") ? 2 : 1;
    bool swaps = stem == "swap";
    bool compares = stem == "cmpswap";

    unsigned bytes() const { return 4 * dwords; }
    unsigned operandDwords() const { return operandCount * dwords; }
    bool exchanges() const { return swaps || compares; }

    /// The new value. It is undefined if anything that it depends on is.
    ScalarValue apply(ScalarValue old, const AtomicOperands& operands) const;
    /// The same in LDS, which flushes denormals as the wave's mode says.
    ScalarValue applyInMode(ScalarValue old, AtomicOperands operands, Mode mode) const;
};

std::span<const AtomicOperation> atomicOperations();
/// gfx1250's barrier in LDS: a count of arrivals to come, a phase above it, and in the high dword the count to start
/// from.
const AtomicOperation& barrierArrival();

using LaneValues = std::array<ScalarValue, waveSize>;

/// The operands of each lane, from `dwords` registers each. `second` may be absent.
std::array<AtomicOperands, waveSize> readAtomicOperands(const Wave& wave, unsigned dwords, Register value,
                                                        std::optional<Register> second);
/// Writes the active lanes.
void writeLaneValues(Wave& wave, Register first, unsigned dwords, const LaneValues& values);

} // namespace kernelpin::emulator
