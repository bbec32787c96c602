#include "generator/target/narrow_instruction.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <vector>

namespace kernelpin::target {
namespace {

using enum ScaleFormat;

struct Opcode {
    Arch arch;
    MatrixShape shape;
    int scaleBlock;
    std::string_view mnemonic;
};

constexpr Opcode opcodes[]{
    {Arch::Gfx950, {16, 128, 1}, 0, "v_mfma_f32_16x16x128_f8f6f4"},
    {Arch::Gfx950, {32, 64, 1}, 0, "v_mfma_f32_32x32x64_f8f6f4"},
    {Arch::Gfx950, {16, 128, 1}, 32, "v_mfma_scale_f32_16x16x128_f8f6f4"},
    {Arch::Gfx950, {32, 64, 1}, 32, "v_mfma_scale_f32_32x32x64_f8f6f4"},
    {Arch::Gfx1250, {16, 128, 1}, 0, "v_wmma_f32_16x16x128_f8f6f4"},
    {Arch::Gfx1250, {16, 128, 1}, 32, "v_wmma_scale_f32_16x16x128_f8f6f4"},
    {Arch::Gfx1250, {16, 128, 1}, 16, "v_wmma_scale16_f32_16x16x128_f8f6f4"},
};

struct NarrowRow {
    NarrowOperation operation;
    MatrixInstruction instruction;
};

/// Only gfx1250's fp4 takes scales with a mantissa, and two such inputs must agree.
std::vector<std::array<ScaleFormat, 2>> scalePairs(const Opcode& opcode, NarrowFormat first, NarrowFormat second) {
    std::vector<std::array<ScaleFormat, 2>> pairs{{E8, E8}};
    if (opcode.arch == Arch::Gfx1250 && opcode.scaleBlock > 0 &&
        (first == NarrowFormat::F4 || second == NarrowFormat::F4)) {
        for (const ScaleFormat scale : {E5M3, E4M3}) {
            pairs.push_back({first == NarrowFormat::F4 ? scale : E8, second == NarrowFormat::F4 ? scale : E8});
        }
    }
    return pairs;
}

/// Both sources' modifiers, from their names and the spelling of each value. The first value needs none.
template <typename Format>
std::string modifiersOf(std::array<Format, 2> formats, std::array<std::string_view, 2> names,
                        std::initializer_list<std::string_view> values) {
    std::string text;
    for (std::size_t source = 0; source < formats.size(); ++source) {
        if (const int value = static_cast<int>(formats[source]); value != 0) {
            text += fmt::format(" {}{}", names[source], values.begin()[value]);
        }
    }
    return text;
}

MatrixInstruction describe(const Opcode& opcode, const NarrowOperation& operation) {
    // Lanes and results are laid out as for plain fp8.
    MatrixInstruction instruction = *findMatrixInstruction(opcode.arch, MatrixInput::F8, MatrixInput::F8, opcode.shape);
    instruction.mnemonic = opcode.mnemonic;
    const bool hasByteInput = std::ranges::min(operation.formats) <= NarrowFormat::B8;
    if (opcode.arch == Arch::Gfx950) {
        instruction.modifiers = modifiersOf(operation.formats, {"cbsz:", "blgp:"}, {"0", "1", "2", "3", "4"});
        // Without an 8-bit input it takes half the passes.
        const int passes = opcode.shape.size / 2;
        instruction.resultWaitStates -= hasByteInput ? 0 : passes / 2;
        return instruction;
    }
    instruction.resultWaitStates = hasByteInput ? 8 : 4;
    instruction.modifiers = modifiersOf(operation.formats, {"matrix_a_fmt:MATRIX_FMT_", "matrix_b_fmt:MATRIX_FMT_"},
                                        {"FP8", "BF8", "FP6", "BF6", "FP4"});
    instruction.scaleFormats =
        modifiersOf(operation.scales, {"matrix_a_scale_fmt:MATRIX_SCALE_FMT_", "matrix_b_scale_fmt:MATRIX_SCALE_FMT_"},
                    {"E8", "E5M3", "E4M3"});
    return instruction;
}

std::vector<NarrowRow> expandOpcodes() {
    using enum NarrowFormat;
    constexpr std::array formats{F8, B8, F6, B6, F4};
    std::vector<NarrowRow> rows;
    for (const Opcode& opcode : opcodes) {
        for (const NarrowFormat first : formats) {
            for (const NarrowFormat second : formats) {
                for (const auto& scales : scalePairs(opcode, first, second)) {
                    const NarrowOperation operation{opcode.shape, {first, second}, opcode.scaleBlock, scales};
                    rows.push_back({operation, describe(opcode, operation)});
                }
            }
        }
    }
    return rows;
}

} // namespace

const MatrixInstruction* findNarrowInstruction(Arch arch, const NarrowOperation& operation) {
    static const std::vector<NarrowRow> rows = expandOpcodes();
    const auto found = std::ranges::find_if(
        rows, [&](const NarrowRow& row) { return row.instruction.arch == arch && row.operation == operation; });
    return found == rows.end() ? nullptr : &found->instruction;
}

} // namespace kernelpin::target
