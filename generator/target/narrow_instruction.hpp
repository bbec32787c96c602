#pragma once

#include "generator/target/matrix_instruction.hpp"

#include <array>

// The f8f6f4 instructions: one opcode multiplies any two floats of 4 to 8 bits, with or without block scales.
namespace kernelpin::target {

/// Both enumerations have the values that the instruction encodes.
enum class NarrowFormat { F8, B8, F6, B6, F4 };
enum class ScaleFormat { E8, E5M3, E4M3 };

struct NarrowOperation {
    MatrixShape shape;
    std::array<NarrowFormat, 2> formats; ///< Of the first source and the second.
    int scaleBlock = 0;                  ///< Elements of K that share a scale, or 0 for no scales.
    std::array<ScaleFormat, 2> scales{};

    bool operator==(const NarrowOperation&) const = default;
};

/// Null when the target has no such instruction. The assembler takes any pair of scale formats; the hardware does not.
const MatrixInstruction* findNarrowInstruction(Arch arch, const NarrowOperation& operation);

/// A lane holds runs of this many consecutive elements of K, in turn with the other lanes of its row.
constexpr int narrowDepthRun(NarrowFormat format) {
    return format <= NarrowFormat::B8 ? 16 : 32;
}

} // namespace kernelpin::target
