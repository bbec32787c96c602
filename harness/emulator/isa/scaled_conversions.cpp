// The conversions to and from microscaled formats that gfx950 and gfx1250 have: their operands and their modifiers.

#include "harness/emulator/isa/scaled_conversions.hpp"

#include "harness/emulator/isa/float_encoding.hpp"
#include "harness/emulator/isa/scaled_conversion_operation.hpp"

namespace kernelpin::emulator {
namespace {

struct ScaledType {
    const char* name;
    SmallFloat format;

    unsigned bits() const { return bitsIn(format); }
};

constexpr ScaledType wideTypes[] = {{"f32", f32Format}, {"f16", f16}, {"bf16", bf16Format}};
constexpr ScaledType narrowTypes[] = {{"fp8", fp8Ocp}, {"bf8", bf8Ocp}, {"fp6", fp6}, {"bf6", bf6}, {"fp4", fp4}};

enum class ScaledForm {
    Plain,
    TwoSources, ///< They give elements in turn.
    Stochastic,
    SharedScales, ///< A register holds four scales in each lane, and scale_sel chooses among lanes and bytes.
};

struct ScaledRow {
    Targets targets;
    ScaledType to;
    ScaledType from;
    unsigned count;
    ScaledForm form = ScaledForm::Plain;

    std::string mnemonic() const {
        const std::string packing = count == 1                       ? ""
                                    : count == 2                     ? "pk_"
                                    : form == ScaledForm::TwoSources ? fmt::format("2xpk{}_", count / 2)
                                                                     : fmt::format("pk{}_", count);
        return fmt::format("v_cvt_scale{}_{}{}{}_{}", form == ScaledForm::SharedScales ? "" : "f32",
                           form == ScaledForm::Stochastic ? "sr_" : "", packing, to.name, from.name);
    }
};

void addRows(std::vector<ScaledRow>& rows, const ScaledType& wide, const ScaledType& narrow) {
    const bool hasSixBits = narrow.bits() == 6;
    const unsigned count = hasSixBits ? 32 : 2;
    rows.push_back({gfx950, wide, narrow, count});
    if (narrow.bits() == 8 && wide.name != std::string_view("bf16")) {
        rows.push_back({gfx950, wide, narrow, 1});
    }
    rows.push_back({gfx950, narrow, wide, count, wide.bits() == 32 ? ScaledForm::TwoSources : ScaledForm::Plain});
    rows.push_back({gfx950, narrow, wide, narrow.bits() == 8 ? 1 : count, ScaledForm::Stochastic});

    const unsigned laterCount = hasSixBits ? 16 : 8;
    rows.push_back({gfx1250, wide, narrow, laterCount, ScaledForm::SharedScales});
    rows.push_back({gfx1250, narrow, wide, laterCount});
    rows.push_back({gfx1250, narrow, wide, laterCount, ScaledForm::Stochastic});
}

unsigned dwordsFor(unsigned bits) {
    return (bits + 31) / 32;
}

/// Only a single wide float may have modifiers, and only an f32 be an inline float.
ConversionSource takeSource(Decoder& decoder, unsigned bits, bool isOneFloat) {
    const Operand& operand = decoder.takeOperand();
    const bool fits = operand.isRegister()
                          ? operand.registers.count == dwordsFor(bits) && (bits <= 32 || operand.registers.isVector())
                          : bits <= 32;
    const bool isOneF32 = isOneFloat && bits == 32;
    if (!fits || (operand.hasModifiers() && !isOneFloat) || (operand.kind == Operand::Kind::Real && !isOneF32)) {
        decoder.refuse(fmt::format("the source {}", operand.text));
    }
    const std::uint32_t sign = isOneF32 ? f32Sign : f32Sign >> 16;
    return {operand.isRegister() ? ScalarSource{operand.registers} : ScalarSource{{}, constantBits(operand, 32, true)},
            operand.absolute ? sign : 0, operand.negated ? sign : 0};
}

/// Bit 0 of scale_sel chooses the half of the wave that has the scales, and the others the byte for each half.
ScalePlace takeScalePlace(Decoder& decoder, const ScaledRow& row) {
    using Bytes = std::array<std::uint8_t, 2>;
    static constexpr Bytes forEightBits[] = {{0, 0}, {2, 2}, {1, 1}, {3, 3}, {0, 1}};
    static constexpr Bytes forFewer[] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};
    const std::int64_t choice = decoder.statement().takeInteger("scale_sel");
    if (choice > (row.from.bits() == 8 ? 8 : 7)) {
        decoder.refuse("this scale_sel");
    }
    const Bytes bytes = row.from.bits() == 8 ? forEightBits[choice / 2] : forFewer[choice / 2];
    return {{static_cast<std::uint8_t>(8 * bytes[0]), static_cast<std::uint8_t>(8 * bytes[1])}, choice % 2 * 16};
}

/// Where a narrow source or a result is less than a register, op_sel says which part it is. LLVM lists the source's
/// bits first. A half's bit comes after one for each source, and a byte's are the third and the fourth.
void takeParts(Decoder& decoder, const ScaledRow& row, unsigned sources, ScaledConversion& operation) {
    unsigned opSel = decoder.statement().takeBits("op_sel");
    const auto take = [&](unsigned bits, unsigned position) {
        const unsigned mask = bits < 32 ? 32 / bits - 1 : 0;
        const unsigned part = opSel >> position & mask;
        opSel &= ~(mask << position);
        return part * bits;
    };
    const unsigned resultBits = row.count * row.to.bits();
    operation.firstResultBit = take(resultBits, resultBits == 8 ? 2 : sources);
    if (row.from.bits() < row.to.bits()) {
        operation.firstSourceBit = take(row.count * row.from.bits(), 0);
    }
    if (opSel != 0) {
        decoder.refuse("this op_sel");
    }
}

void decode(Decoder& decoder, const ScaledRow& row) {
    ScaledConversion operation{row.from.format, row.to.format, row.count};
    operation.destination = decoder.takeVectors(dwordsFor(row.count * row.to.bits()));
    const unsigned dataSources = row.form == ScaledForm::TwoSources ? 2 : 1;
    const bool isOneFloat = row.count == dataSources && row.from.bits() >= 16;
    for (unsigned index = 0; index < dataSources; ++index) {
        operation.data.push_back(takeSource(decoder, row.count * row.from.bits() / dataSources, isOneFloat));
    }
    if (row.form == ScaledForm::Stochastic) {
        operation.random = takeSource(decoder, 32, false);
    }
    operation.scale = takeSource(decoder, 32, row.form != ScaledForm::SharedScales);
    if (row.form == ScaledForm::SharedScales) {
        operation.scalePlace = takeScalePlace(decoder, row);
    }
    takeParts(decoder, row, dataSources + (operation.random ? 2 : 1), operation);
    setScaledConversionAction(decoder, std::move(operation));
}

} // namespace

void addScaledConversionOpcodes(Emulations& opcodes) {
    std::vector<ScaledRow> rows;
    for (const ScaledType& wide : wideTypes) {
        for (const ScaledType& narrow : narrowTypes) {
            addRows(rows, wide, narrow);
        }
    }
    for (const ScaledRow& row : rows) {
        opcodes.push_back({row.mnemonic(), row.targets, [row](Decoder& decoder) { decode(decoder, row); }});
    }
}

} // namespace kernelpin::emulator
