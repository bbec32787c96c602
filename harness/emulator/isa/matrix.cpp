// The dense matrix instructions of each target, and their modifiers.

#include "harness/emulator/isa/matrix_operation.hpp"

namespace kernelpin::emulator {
namespace {

struct MfmaRow {
    std::string mnemonic;
    Targets targets;
    MatrixShape shape;
    Element a;
    Element b = a;
};

// clang-format off
std::vector<MfmaRow> gfx90aRows() {
    using enum Element;
    return {
        {"v_mfma_f32_32x32x1f32", gfx90a, {32, 1, 2}, F32},
        {"v_mfma_f32_16x16x1f32", gfx90a, {16, 1, 4}, F32},
        {"v_mfma_f32_4x4x1f32", gfx90a, {4, 1, 16}, F32},
        {"v_mfma_f32_32x32x2f32", gfx90a, {32, 2, 1}, F32},
        {"v_mfma_f32_16x16x4f32", gfx90a, {16, 4, 1}, F32},
        {"v_mfma_f32_32x32x4f16", gfx90a, {32, 4, 2}, F16Flushed},
        {"v_mfma_f32_16x16x4f16", gfx90a, {16, 4, 4}, F16Flushed},
        {"v_mfma_f32_4x4x4f16", gfx90a, {4, 4, 16}, F16Flushed},
        {"v_mfma_f32_32x32x8f16", gfx90a, {32, 8, 1}, F16Flushed},
        {"v_mfma_f32_16x16x16f16", gfx90a, {16, 16, 1}, F16Flushed},
        {"v_mfma_f32_32x32x2bf16", gfx90a, {32, 2, 2}, Bf16Flushed},
        {"v_mfma_f32_16x16x2bf16", gfx90a, {16, 2, 4}, Bf16Flushed},
        {"v_mfma_f32_4x4x2bf16", gfx90a, {4, 2, 16}, Bf16Flushed},
        {"v_mfma_f32_32x32x4bf16", gfx90a, {32, 4, 1}, Bf16Flushed},
        {"v_mfma_f32_16x16x8bf16", gfx90a, {16, 8, 1}, Bf16Flushed},
        {"v_mfma_f32_32x32x4bf16_1k", gfx90a, {32, 4, 2}, Bf16Flushed},
        {"v_mfma_f32_16x16x4bf16_1k", gfx90a, {16, 4, 4}, Bf16Flushed},
        {"v_mfma_f32_4x4x4bf16_1k", gfx90a, {4, 4, 16}, Bf16Flushed},
        {"v_mfma_f32_32x32x8bf16_1k", gfx90a, {32, 8, 1}, Bf16Flushed},
        {"v_mfma_f32_16x16x16bf16_1k", gfx90a, {16, 16, 1}, Bf16Flushed},
        {"v_mfma_i32_32x32x4i8", gfx90a, {32, 4, 2}, Int8},
        {"v_mfma_i32_16x16x4i8", gfx90a, {16, 4, 4}, Int8},
        {"v_mfma_i32_4x4x4i8", gfx90a, {4, 4, 16}, Int8},
        {"v_mfma_i32_32x32x8i8", gfx90a, {32, 8, 1}, Int8},
        {"v_mfma_i32_16x16x16i8", gfx90a, {16, 16, 1}, Int8},
        {"v_mfma_f64_16x16x4f64", gfx90a, {16, 4, 1}, F64},
        {"v_mfma_f64_4x4x4f64", gfx90a, {4, 4, 4}, F64},
    };
}

std::vector<MfmaRow> laterRows() {
    using enum Element;
    return {
        {"v_mfma_f32_32x32x1_2b_f32", sinceGfx942, {32, 1, 2}, F32},
        {"v_mfma_f32_16x16x1_4b_f32", sinceGfx942, {16, 1, 4}, F32},
        {"v_mfma_f32_4x4x1_16b_f32", sinceGfx942, {4, 1, 16}, F32},
        {"v_mfma_f32_32x32x2_f32", sinceGfx942, {32, 2, 1}, F32},
        {"v_mfma_f32_16x16x4_f32", sinceGfx942, {16, 4, 1}, F32},
        {"v_mfma_f32_32x32x4_xf32", gfx942, {32, 4, 1}, Xf32},
        {"v_mfma_f32_16x16x8_xf32", gfx942, {16, 8, 1}, Xf32},
        {"v_mfma_f32_32x32x4_2b_f16", sinceGfx942, {32, 4, 2}, F16},
        {"v_mfma_f32_16x16x4_4b_f16", sinceGfx942, {16, 4, 4}, F16},
        {"v_mfma_f32_4x4x4_16b_f16", sinceGfx942, {4, 4, 16}, F16},
        {"v_mfma_f32_32x32x8_f16", sinceGfx942, {32, 8, 1}, F16},
        {"v_mfma_f32_16x16x16_f16", sinceGfx942, {16, 16, 1}, F16},
        {"v_mfma_f32_32x32x16_f16", gfx950, {32, 16, 1}, F16},
        {"v_mfma_f32_16x16x32_f16", gfx950, {16, 32, 1}, F16},
        {"v_mfma_f32_32x32x4_2b_bf16", sinceGfx942, {32, 4, 2}, Bf16},
        {"v_mfma_f32_16x16x4_4b_bf16", sinceGfx942, {16, 4, 4}, Bf16},
        {"v_mfma_f32_4x4x4_16b_bf16", sinceGfx942, {4, 4, 16}, Bf16},
        {"v_mfma_f32_32x32x8_bf16", sinceGfx942, {32, 8, 1}, Bf16},
        {"v_mfma_f32_16x16x16_bf16", sinceGfx942, {16, 16, 1}, Bf16},
        {"v_mfma_f32_32x32x16_bf16", gfx950, {32, 16, 1}, Bf16},
        {"v_mfma_f32_16x16x32_bf16", gfx950, {16, 32, 1}, Bf16},
        {"v_mfma_i32_32x32x4_2b_i8", sinceGfx942, {32, 4, 2}, Int8},
        {"v_mfma_i32_16x16x4_4b_i8", sinceGfx942, {16, 4, 4}, Int8},
        {"v_mfma_i32_4x4x4_16b_i8", sinceGfx942, {4, 4, 16}, Int8},
        {"v_mfma_i32_32x32x16_i8", sinceGfx942, {32, 16, 1}, Int8},
        {"v_mfma_i32_16x16x32_i8", sinceGfx942, {16, 32, 1}, Int8},
        {"v_mfma_i32_32x32x32_i8", gfx950, {32, 32, 1}, Int8},
        {"v_mfma_i32_16x16x64_i8", gfx950, {16, 64, 1}, Int8},
        {"v_mfma_f64_16x16x4_f64", gfx942, {16, 4, 1}, F64},
        {"v_mfma_f64_16x16x4_f64", gfx950, {16, 4, 1}, F64},
        {"v_mfma_f64_4x4x4_4b_f64", sinceGfx942, {4, 4, 4}, F64},
    };
}
// clang-format on

void addEightBitFloatRows(std::vector<MfmaRow>& rows, Targets targets, Element fp8, Element bf8) {
    for (const auto& [nameA, a] : {std::pair{"fp8", fp8}, std::pair{"bf8", bf8}}) {
        for (const auto& [nameB, b] : {std::pair{"fp8", fp8}, std::pair{"bf8", bf8}}) {
            rows.push_back({fmt::format("v_mfma_f32_32x32x16_{}_{}", nameA, nameB), targets, {32, 16, 1}, a, b});
            rows.push_back({fmt::format("v_mfma_f32_16x16x32_{}_{}", nameA, nameB), targets, {16, 32, 1}, a, b});
        }
    }
}

/// Each run of 2^cbsz blocks takes its A from block `abid` of the run.
void broadcastBlocks(Decoder& decoder, const MatrixShape& shape, MatrixFactor& a) {
    const unsigned run = 1U << (decoder.statement().takeInteger("cbsz") & 7);
    const auto chosen = static_cast<unsigned>(decoder.statement().takeInteger("abid"));
    if (run > shape.blocks || chosen >= run) {
        decoder.refuse("this cbsz and abid");
    }
    for (unsigned lane = 0; run > 1 && lane < waveSize; ++lane) {
        a.sourceLanes.push_back((lane / shape.size / run * run + chosen) * shape.size + lane % shape.size);
    }
}

/// blgp 1 and 2 broadcast a half of the wave, 3 rotates by a quarter, and 4 to 7 broadcast a quarter.
void regroupLanes(Decoder& decoder, MatrixFactor& b) {
    constexpr unsigned quarter = waveSize / 4;
    const unsigned pattern = decoder.statement().takeInteger("blgp") & 7;
    for (unsigned lane = 0; pattern != 0 && lane < waveSize; ++lane) {
        b.sourceLanes.push_back(pattern < 3    ? (pattern - 1) * halfWave + lane % halfWave
                                : pattern == 3 ? (lane + quarter) % waveSize
                                               : (pattern - 4) * quarter + lane % quarter);
    }
}

void decode(Decoder& decoder, const MfmaRow& row) {
    MatrixOperation operation{row.shape, {.element = row.a}, {.element = row.b}};
    if (row.a == Element::F64) {
        const unsigned negated = decoder.statement().takeBits("neg");
        operation.a.negated = (negated & 1) != 0;
        operation.b.negated = (negated & 2) != 0;
        operation.negatesAccumulator = (negated & 4) != 0;
    } else {
        broadcastBlocks(decoder, row.shape, operation.a);
        regroupLanes(decoder, operation.b);
    }

    const unsigned resultBits = row.a == Element::F64 ? 64 : 32;
    const unsigned resultRegisters = row.shape.resultsPerLane() * resultBits / 32;
    const unsigned factorRegisters = row.shape.factorsPerLane() * bitsIn(row.a) / 32;
    operation.destination = decoder.takeVectors(resultRegisters);
    operation.a.registers = decoder.takeVectors(factorRegisters);
    operation.b.registers = decoder.takeVectors(factorRegisters);
    if (decoder.peek().isRegister()) {
        operation.accumulator = decoder.takeVectors(resultRegisters);
    } else {
        operation.constant = constantBits(decoder.takeOperand(), resultBits, row.a != Element::Int8);
    }

    setMatrixAction(decoder, std::move(operation));
}

} // namespace

void addMatrixOpcodes(Emulations& opcodes) {
    std::vector<MfmaRow> rows = gfx90aRows();
    std::ranges::move(laterRows(), std::back_inserter(rows));
    addEightBitFloatRows(rows, gfx942, Element::Fp8Fnuz, Element::Bf8Fnuz);
    addEightBitFloatRows(rows, gfx950, Element::Fp8Ocp, Element::Bf8Ocp);
    for (const MfmaRow& row : rows) {
        opcodes.push_back({row.mnemonic, row.targets, [row](Decoder& decoder) { decode(decoder, row); }});
    }
}

} // namespace kernelpin::emulator
