#pragma once

#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/isa/dpp.hpp"
#include "harness/emulator/isa/lane_kernel.hpp"
#include "harness/emulator/isa/poison_rule.hpp"

namespace kernelpin::emulator {

/// Part of a dword, as SDWA and op_sel choose it.
struct BitField {
    std::uint8_t shift = 0;
    std::uint8_t width = 32;

    bool isWhole() const { return width == 32; }
};

/// When denormals are flushed: while one of these bits of MODE is clear.
using Flushing = std::uint8_t;
constexpr Flushing neverFlushed = 0;
constexpr Flushing alwaysFlushed = 1; ///< It stands for a bit that is always clear.

/// A source operand, and what happens to it on the way to the kernel, in the order of the members.
struct VectorSource {
    RegisterRange registers; ///< Empty for a constant.
    LaneType type;
    bool isShuffled = false;
    BitField field;
    bool signExtends = false;
    std::array<bool, 2> takesHigh{false, true}; ///< For each half of a dot product's pair.
    Flushing flushing = neverFlushed;
    bool widens = false;     ///< From 16 bits to the f32 that the kernel takes. It comes last.
    bool isModified = false; ///< Anything happens but flushing.
    U32 clearedSigns = 0;
    U32 flippedSigns = 0;
    U64 constant = 0;

    bool movesHalves() const { return takesHigh[0] || !takesHigh[1]; }
};

/// What becomes of the bits of the destination outside the result's field.
enum class UnusedBits : std::uint8_t { Zero, SignExtend, Preserve };

/// A decoded vector ALU instruction. A packed one has two parts, which run the same kernel.
struct VectorOperation {
    RunKernel kernel = nullptr;
    std::uint8_t sourceCount = 0;
    std::uint8_t partCount = 1;
    LaneType result;      ///< Of one part.
    U32 roundingBits = 0; ///< Those of MODE that change how the result is rounded.
    Flushing flushing = neverFlushed;
    std::int8_t scale = 0;       ///< The output modifier, as a power of two.
    U32 bitsThatStopScaling = 0; ///< Of MODE.
    bool clamps = false;
    BitField field;
    UnusedBits unusedBits = UnusedBits::Zero;
    RegisterRange destination; ///< Empty for a comparison.
    RegisterRange flags;       ///< Empty if there are none.
    bool flagsToExec = false;
    bool isScalar = false; ///< It ignores EXEC, and one lane's result goes to an SGPR or to SCC.
    std::shared_ptr<const Dpp> dpp;

    std::array<std::array<VectorSource, mostSources>, 2> sources;
    PoisonRule poison;
};

inline FloatMode floatModeOf(const Wave& wave) {
    return {wave.errorSeed, wave.mode.has(Mode::ieee), wave.mode.has(Mode::f16Overflow),
            static_cast<U8>(wave.mode.roundingOfF32())};
}

void executeVectorOperation(Wave& wave, const VectorOperation& operation);

/// Takes a shorter way than `executeVectorOperation` wherever that gives the same result.
void setVectorAction(Decoder& decoder, const VectorOperation& operation);

} // namespace kernelpin::emulator
