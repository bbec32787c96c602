#pragma once

#include "harness/emulator/isa/decoder.hpp"

#include <optional>

namespace kernelpin::emulator {

/// The type of a factor's elements, in the order of its encoding.
enum class MicroFormat { Fp8, Bf8, Fp6, Bf6, Fp4 };
enum class ScaleFormat { E8M0, E5M3, E4M3 };

constexpr unsigned bitsIn(MicroFormat format) {
    return format == MicroFormat::Fp4 ? 4 : (format == MicroFormat::Fp6 || format == MicroFormat::Bf6 ? 6 : 8);
}

/// Row i's scale for block b of k is byte `firstByte + b * byteStep` of lane `firstLane + b * laneStep + i`.
struct BlockScales {
    RegisterRange registers;
    ScaleFormat format = ScaleFormat::E8M0;
    unsigned firstLane = 0;
    unsigned laneStep = 0;
    unsigned firstByte = 0;
    unsigned byteStep = 0;
    /// In place of vector registers: one scale for all, in the eight bits from `firstBit`.
    std::optional<ScalarSource> uniform;
    unsigned firstBit = 0;
};

/// The rows of A, or the columns of B. Lane `group * size + i` holds row i. The groups take runs of k in turn: 16
/// elements of 8 bits, or 32 narrower ones. A lane's elements lie end to end in its registers.
struct MicroFactor {
    RegisterRange registers;
    MicroFormat format = MicroFormat::Fp8;
    std::optional<BlockScales> scales;
};

/// D = A * B + C for matrices of 8, 6 or 4 bits, where each block of k may have a scale.
struct MicroscaledOperation {
    unsigned size = 16; ///< D is square, or with two parts twice as tall.
    unsigned depth = 128;
    unsigned blockDepth = 32;
    unsigned lanes = 64;
    /// Each part has its share of the registers of A, C and D, and of the lanes of A's scales.
    unsigned parts = 1;
    unsigned rowRun = 4; ///< The groups of lanes take runs of this many rows of D in turn.
    MicroFactor a;
    MicroFactor b;
    RegisterRange destination;
    RegisterRange accumulator; ///< Empty for a constant.
    std::uint32_t constant = 0;
    std::uint32_t clearedBits = 0; ///< The sign of C that the modifiers clear,
    std::uint32_t flippedBits = 0; ///< and then the one that they flip.
};

void setMicroscaledAction(Decoder& decoder, const MicroscaledOperation& operation);

} // namespace kernelpin::emulator
