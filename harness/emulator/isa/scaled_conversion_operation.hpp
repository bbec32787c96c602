#pragma once

#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/isa/number_formats.hpp"

#include <optional>

namespace kernelpin::emulator {

/// Vector registers, a scalar one or a constant, as a string of bits for each lane.
struct ConversionSource {
    ScalarSource operand;
    std::uint32_t clearedBits = 0; ///< The sign that the modifiers clear in each dword,
    std::uint32_t flippedBits = 0; ///< and then the one that they flip.
};

/// Where a lane finds the eight bits of its scale's exponent.
struct ScalePlace {
    std::array<std::uint8_t, 2> firstBit{f32MantissaBits, f32MantissaBits}; ///< For lanes 0 to 15, and for the others.
    std::optional<std::uint8_t> firstLane; ///< If it is not the lane's own, lane i reads `firstLane + i % 16`.
};

/// Converts `count` elements in each lane. They are divided by the scale on the way to a narrower format, and
/// multiplied on the way to a wider one.
struct ScaledConversion {
    SmallFloat from;
    SmallFloat to;
    unsigned count = 1;
    std::vector<ConversionSource> data; ///< Two of them give elements in turn.
    unsigned firstSourceBit = 0;
    std::optional<ConversionSource> random;
    ConversionSource scale;
    ScalePlace scalePlace;
    RegisterRange destination; ///< The bits that no element takes are kept.
    unsigned firstResultBit = 0;
};

void setScaledConversionAction(Decoder& decoder, ScaledConversion operation);

} // namespace kernelpin::emulator
