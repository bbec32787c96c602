// The dense, unscaled WMMA instructions of each target, and their modifiers.

#include "harness/emulator/isa/number_formats.hpp"
#include "harness/emulator/isa/sparse.hpp"
#include "harness/emulator/isa/wmma_operation.hpp"

namespace kernelpin::emulator {
namespace {

using enum WmmaType;

struct WmmaRow {
    std::string mnemonic;
    Targets targets;
    unsigned depth;
    WmmaType a;
    WmmaType d;
    WmmaType b = a;
    WmmaType c = d;
};

// clang-format off
std::vector<WmmaRow> namedRows() {
    constexpr Targets rdna = gfx11 | gfx120x;
    return {
        {"v_wmma_f32_16x16x16_f16", rdna, 16, F16, F32},
        {"v_wmma_f32_16x16x16_bf16", rdna, 16, Bf16, F32},
        {"v_wmma_f16_16x16x16_f16", rdna, 16, F16, F16},
        {"v_wmma_bf16_16x16x16_bf16", rdna, 16, Bf16, Bf16},
        {"v_wmma_i32_16x16x16_iu8", rdna, 16, Uint8, Int32},
        {"v_wmma_i32_16x16x16_iu4", rdna, 16, Uint4, Int32},
        {"v_wmma_i32_16x16x32_iu4", gfx120x, 32, Uint4, Int32},
        {"v_wmma_f32_16x16x4_f32", gfx1250, 4, F32, F32},
        {"v_wmma_f32_16x16x32_f16", gfx1250, 32, F16, F32},
        {"v_wmma_f32_16x16x32_bf16", gfx1250, 32, Bf16, F32},
        {"v_wmma_f16_16x16x32_f16", gfx1250, 32, F16, F16},
        {"v_wmma_bf16_16x16x32_bf16", gfx1250, 32, Bf16, Bf16},
        {"v_wmma_bf16f32_16x16x32_bf16", gfx1250, 32, Bf16, Bf16, Bf16, F32},
        {"v_wmma_i32_16x16x64_iu8", gfx1250, 64, Uint8, Int32},
    };
}
// clang-format on

void addEightBitFloatRows(std::vector<WmmaRow>& rows) {
    for (const auto& [nameA, a] : {std::pair{"fp8", Fp8}, std::pair{"bf8", Bf8}}) {
        for (const auto& [nameB, b] : {std::pair{"fp8", Fp8}, std::pair{"bf8", Bf8}}) {
            rows.push_back({fmt::format("v_wmma_f32_16x16x16_{}_{}", nameA, nameB), gfx120x, 16, a, F32, b});
            for (const unsigned depth : {64, 128}) {
                const std::string shapeAndTypes = fmt::format("16x16x{}_{}_{}", depth, nameA, nameB);
                rows.push_back({"v_wmma_f32_" + shapeAndTypes, gfx1250, depth, a, F32, b});
                rows.push_back({"v_wmma_f16_" + shapeAndTypes, gfx1250, depth, a, F16, b});
            }
        }
    }
}

/// With integers, neg_lo makes a factor signed. With floats, neg_lo and neg_hi negate the low and the high elements of
/// a factor, while for C the first negates and the second takes the absolute value.
void takeSigns(Decoder& decoder, WmmaOperation& operation) {
    const unsigned low = decoder.statement().takeBits("neg_lo");
    const unsigned high = decoder.statement().takeBits("neg_hi");
    const bool isInteger = operation.d.type == Int32;
    unsigned bit = 1;
    for (WmmaMatrix* factor : {&operation.a, &operation.b}) {
        const bool isLowSet = (low & bit) != 0;
        const bool isHighSet = (high & bit) != 0;
        if (isInteger && isLowSet && !isHighSet) {
            factor->type = factor->type == Uint8 ? Int8 : Int4;
        } else if (bitsIn(factor->type) == 16) {
            factor->flippedBits = (isLowSet ? f16.sign() : 0) | (isHighSet ? f32Sign : 0);
        } else if (isLowSet || isHighSet) {
            decoder.refuse("this negation of a factor");
        }
        bit <<= 1;
    }
    // An integer C has no sign to choose, and TensileLite's kernels set the bit. gfx120x ignores it with 8-bit floats
    // too.
    if (isInteger || (decoder.isOn(gfx120x) && bitsIn(operation.a.type) == 8)) {
        return;
    }
    const std::uint32_t sign = bitsIn(operation.c.type) == 16 ? f16.sign() : f32Sign;
    operation.c.flippedBits = (low & bit) != 0 ? sign : 0;
    operation.c.clearedBits = (high & bit) != 0 ? sign : 0;
}

std::uint32_t constantOf(const Operand& operand, WmmaType type) {
    if (type == Bf16 && operand.kind == Operand::Kind::Real) {
        return narrowToBf16(static_cast<float>(operand.real));
    }
    return constantBits(operand, bitsIn(type), type != Int32);
}

void decode(Decoder& decoder, const WmmaRow& row) {
    constexpr unsigned size = 16;
    constexpr unsigned accumulatorBit = 4;
    CheckedStatement& statement = decoder.statement();
    const bool isGfx11 = decoder.isOn(gfx11);
    const unsigned rowDwords = row.depth * bitsIn(row.a) / 32;
    const unsigned factorGroups = isGfx11 ? 1 : std::min(decoder.lanes() / size, rowDwords);
    const unsigned factorRegisters = rowDwords / factorGroups;
    const unsigned resultsPerLane = size * size / decoder.lanes();
    const auto resultRegisters = [&](WmmaType type) { return resultsPerLane * (isGfx11 ? 32 : bitsIn(type)) / 32; };

    WmmaOperation operation{
        .c = {.type = row.c}, .lanes = decoder.lanes(), .factorLanes = size * factorGroups, .hasGfx11Layout = isGfx11};
    operation.d = {takeMatrix(decoder, resultRegisters(row.d)), row.d};
    operation.a = {takeMatrix(decoder, factorRegisters), row.a};
    operation.b = {takeMatrix(decoder, factorRegisters), row.b};
    if (decoder.peek().isRegister()) {
        operation.c.registers = takeMatrix(decoder, resultRegisters(row.c));
    } else {
        operation.constant = constantOf(decoder.takeOperand(), row.c);
    }
    takeSigns(decoder, operation);
    operation.saturates = row.d == Int32 && statement.takeFlag("clamp");
    if (operation.saturates && !decoder.isOn(gfx1250)) {
        operation.step = isGfx11 ? 16 / bitsIn(row.a) : row.depth / 2;
    } else if (bitsIn(row.d) == 16 && !decoder.isOn(gfx1250)) {
        operation.step = isGfx11 ? 2 : 4;
    }
    takeReuseHints(decoder);
    if (isGfx11 && bitsIn(row.d) == 16) {
        operation.usesHighHalves = (statement.takeBits("op_sel") & accumulatorBit) != 0;
    }

    setWmmaAction(decoder, operation);
}

} // namespace

RegisterRange takeMatrix(Decoder& decoder, unsigned registers) {
    const bool isHalved =
        decoder.lanes() == waveSize && !decoder.isOn(gfx9) && decoder.peek().registers.count > registers;
    return {decoder.takeVectors(isHalved ? 2 * registers : registers).first, static_cast<std::uint16_t>(registers)};
}

void takeReuseHints(Decoder& decoder) {
    decoder.statement().takeFlag("matrix_a_reuse");
    decoder.statement().takeFlag("matrix_b_reuse");
}

void addWmmaOpcodes(Emulations& opcodes) {
    addSparseOpcodes(opcodes);
    std::vector<WmmaRow> rows = namedRows();
    addEightBitFloatRows(rows);
    for (const WmmaRow& row : rows) {
        opcodes.push_back({row.mnemonic, row.targets, [row](Decoder& decoder) { decode(decoder, row); }});
    }
}

} // namespace kernelpin::emulator
