// The matrix instructions with 8-bit, 6-bit or 4-bit factors that gfx950 and gfx1250 have, with and without scales.

#include "harness/emulator/isa/microscaled_operation.hpp"
#include "harness/emulator/isa/number_formats.hpp"
#include "harness/emulator/isa/scaled_conversions.hpp"
#include "harness/emulator/isa/wmma_operation.hpp"

#include <algorithm>

namespace kernelpin::emulator {
namespace {

constexpr std::string_view formatNames[] = {"MATRIX_FMT_FP8", "MATRIX_FMT_BF8", "MATRIX_FMT_FP6", "MATRIX_FMT_BF6",
                                            "MATRIX_FMT_FP4"};
constexpr std::string_view scaleFormatNames[] = {"MATRIX_SCALE_FMT_E8", "MATRIX_SCALE_FMT_E5M3",
                                                 "MATRIX_SCALE_FMT_E4M3"};
constexpr std::string_view scaleRowNames[] = {"MATRIX_SCALE_ROW0", "MATRIX_SCALE_ROW1"};

/// The place of a modifier's value among `names`. The first is the default.
unsigned takeChoice(Decoder& decoder, const std::string& modifier, std::span<const std::string_view> names) {
    const auto name = std::ranges::find(names, decoder.statement().takeText(modifier).value_or(names.front()));
    if (name == names.end()) {
        decoder.refuse("this " + modifier);
    }
    return name - names.begin();
}

void takeMatrices(Decoder& decoder, MicroscaledOperation& operation) {
    const unsigned results = operation.parts * operation.size * operation.size / operation.lanes;
    const unsigned perLane = operation.size * operation.depth / operation.lanes;
    operation.destination = decoder.takeVectors(results);
    operation.a.registers = decoder.takeVectors(operation.parts * perLane * bitsIn(operation.a.format) / 32);
    operation.b.registers = decoder.takeVectors(perLane * bitsIn(operation.b.format) / 32);
    if (decoder.peek().isRegister()) {
        operation.accumulator = decoder.takeVectors(results);
    } else {
        operation.constant = constantBits(decoder.takeOperand(), 32, true);
    }
}

MicroFormat takeMfmaFormat(Decoder& decoder, const std::string& modifier) {
    const std::int64_t format = decoder.statement().takeInteger(modifier);
    if (format >= std::ssize(formatNames)) {
        decoder.refuse("this " + modifier);
    }
    return static_cast<MicroFormat>(format);
}

BlockScales takeScales(Decoder& decoder, unsigned registers) {
    if (!decoder.peek().isRegister()) {
        return {.uniform = ScalarSource{{}, constantBits(decoder.takeOperand(), 32, true)}};
    }
    if (decoder.peek().registers.isVector()) {
        return {.registers = decoder.takeVectors(registers)};
    }
    return {.uniform = ScalarSource{decoder.takeScalars(registers)}};
}

void decodeMfma(Decoder& decoder, unsigned size, bool isScaled) {
    MicroscaledOperation operation{.size = size, .depth = size == 16 ? 128U : 64U};
    operation.a.format = takeMfmaFormat(decoder, "cbsz");
    operation.b.format = takeMfmaFormat(decoder, "blgp");
    takeMatrices(decoder, operation);
    if (isScaled) {
        // Each group of lanes has the scales of one block. Two bits for each factor choose the byte.
        const unsigned low = decoder.statement().takeBits("op_sel");
        const unsigned high = decoder.statement().takeBits("op_sel_hi");
        for (const unsigned side : {0, 1}) {
            BlockScales scales = takeScales(decoder, 1);
            scales.laneStep = size;
            scales.firstByte = (low >> side & 1) + 2 * (high >> side & 1);
            scales.firstBit = f32MantissaBits; // A scalar is taken as an f32, whatever op_sel says.
            (side == 0 ? operation.a : operation.b).scales = scales;
        }
    }
    setMicroscaledAction(decoder, operation);
}

/// A lane has all the scales of its row, a byte for each block.
BlockScales takeWmmaScales(Decoder& decoder, const MicroscaledOperation& operation, const std::string& matrix) {
    BlockScales scales = takeScales(decoder, operation.depth / operation.blockDepth / 4);
    scales.format = static_cast<ScaleFormat>(takeChoice(decoder, matrix + "_scale_fmt", scaleFormatNames));
    scales.firstLane = takeChoice(decoder, matrix + "_scale", scaleRowNames) * operation.size;
    scales.byteStep = 1;
    if (scales.uniform && scales.uniform->registers.count == 0) {
        if (scales.uniform->constant != 0 || scales.format != ScaleFormat::E8M0) {
            decoder.refuse("this constant scale");
        }
        scales.uniform->constant = f32Bias; // The constant 0 stands for a scale of 1.
    }
    return scales;
}

/// The assembler accepts any formats, but only 4-bit factors may have scales other than E8M0, and two of them alike.
bool hasLegalScales(const MicroFactor& a, const MicroFactor& b) {
    const auto isLegal = [](const MicroFactor& factor) {
        return factor.format == MicroFormat::Fp4 || factor.scales->format == ScaleFormat::E8M0;
    };
    return isLegal(a) && isLegal(b) && (a.format != b.format || a.scales->format == b.scales->format);
}

void reportIllegalScales(Wave& wave, const MicroscaledOperation& /*operation*/) {
    wave.fault(FindingKind::Illegal, "the hardware has no such pair of scale formats for these factors");
}

/// `blockDepth` is 0 for an instruction with no scales.
void decodeWmma(Decoder& decoder, unsigned parts, unsigned blockDepth) {
    MicroscaledOperation operation{.lanes = decoder.lanes(), .parts = parts, .rowRun = 8};
    for (const auto& [factor, modifier] : {std::pair{&operation.a, "matrix_a_fmt"}, {&operation.b, "matrix_b_fmt"}}) {
        factor->format =
            parts == 2 ? MicroFormat::Fp4 : static_cast<MicroFormat>(takeChoice(decoder, modifier, formatNames));
    }
    takeMatrices(decoder, operation);
    takeReuseHints(decoder);
    constexpr unsigned accumulatorBit = 4;
    for (const auto& [sign, modifier] :
         {std::pair{&operation.flippedBits, "neg_lo"}, {&operation.clearedBits, "neg_hi"}}) {
        const unsigned bits = decoder.statement().takeBits(modifier);
        if ((bits & ~accumulatorBit) != 0) {
            decoder.refuse("this negation of a factor");
        }
        *sign = bits != 0 ? f32Sign : 0;
    }
    if (blockDepth != 0) {
        operation.blockDepth = blockDepth;
        operation.a.scales = takeWmmaScales(decoder, operation, "matrix_a");
        operation.b.scales = takeWmmaScales(decoder, operation, "matrix_b");
        if (parts == 2 && operation.a.scales->firstLane != 0) {
            decoder.refuse("matrix_a_scale");
        }
        if (!hasLegalScales(operation.a, operation.b)) {
            decoder.run<reportIllegalScales>(operation);
            return;
        }
    }
    setMicroscaledAction(decoder, operation);
}

} // namespace

void addMicroscaledOpcodes(Emulations& opcodes) {
    addScaledConversionOpcodes(opcodes);
    for (const bool isScaled : {false, true}) {
        for (const unsigned size : {16, 32}) {
            opcodes.push_back(
                {fmt::format("v_mfma{}_f32_{}_f8f6f4", isScaled ? "_scale" : "", size == 16 ? "16x16x128" : "32x32x64"),
                 gfx950, [=](Decoder& decoder) { decodeMfma(decoder, size, isScaled); }});
        }
    }
    for (const unsigned blockDepth : {0, 32, 16}) {
        const char* scale = blockDepth == 0 ? "" : (blockDepth == 32 ? "_scale" : "_scale16");
        for (const unsigned parts : {1, 2}) {
            opcodes.push_back({fmt::format("v_wmma{}_f32_{}", scale, parts == 1 ? "16x16x128_f8f6f4" : "32x16x128_f4"),
                               gfx1250, [=](Decoder& decoder) { decodeWmma(decoder, parts, blockDepth); }});
        }
    }
}

} // namespace kernelpin::emulator
