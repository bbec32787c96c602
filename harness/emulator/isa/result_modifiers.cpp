#include "harness/emulator/isa/result_modifiers.hpp"

namespace kernelpin::emulator {
namespace {

/// Whether it is a conversion or the like, on which `clamp` and an output modifier change no value.
bool makesInteger(const VectorOpcode& opcode) {
    return opcode.kernel.sources[0].isFloat && !opcode.kernel.result.isFloat && opcode.form == VectorForm::Plain;
}

void takeClamp(Decoder& decoder, const VectorOpcode& opcode, VectorOperation& operation) {
    if (!decoder.statement().takeFlag("clamp")) {
        return;
    }
    if (opcode.saturating.run != nullptr) {
        operation.kernel = opcode.saturating.run;
        operation.poison = arithmetic;
    } else if (operation.result.isFloat && !decoder.statement().mnemonic().ends_with("_fp8")) {
        operation.clamps = true;
    } else if (operation.result.bits != 0 && !makesInteger(opcode)) {
        decoder.refuse("clamp"); // Elsewhere it only chooses which exceptions are raised.
    }
}

void takeOutputModifier(Decoder& decoder, const VectorOpcode& opcode, VectorOperation& operation) {
    const std::int64_t factor = decoder.statement().takeInteger("mul", 1);
    const std::int64_t divisor = decoder.statement().takeInteger("div", 1);
    if ((factor == 1 && divisor == 1) || makesInteger(opcode)) {
        return;
    }
    if (!operation.result.isFloat || operation.partCount == 2) {
        decoder.refuse("an output modifier");
    }
    operation.scale = static_cast<std::int8_t>(divisor == 2 ? -1 : (factor == 4 ? 2 : 1));
    if (!decoder.isOn(sinceGfx12)) {
        operation.bitsThatStopScaling =
            Mode::ieee | (operation.result.bits == 32 ? Mode::keepsF32Results : Mode::keepsOtherResults);
    }
}

} // namespace

void takeResultModifiers(Decoder& decoder, const VectorOpcode& opcode, VectorOperation& operation) {
    takeClamp(decoder, opcode, operation);
    takeOutputModifier(decoder, opcode, operation);
}

void applyFloatRules(const LaneKernel& kernel, VectorOperation& operation) {
    const FloatRules rules = kernel.floats;
    const auto flushingOf = [&](LaneType type, bool isKept, Flushing ofF32, Flushing ofOthers) {
        if (!type.isFloat || type.isBf16 || isKept) {
            return neverFlushed;
        }
        return type.bits != 32 ? ofOthers : (rules.flushesF32 ? alwaysFlushed : ofF32);
    };
    const LaneType result = kernel.result;
    operation.flushing = flushingOf(result, rules.keepsResult, Mode::keepsF32Results, Mode::keepsOtherResults);
    if (result.isFloat && !rules.roundsToNearest) {
        operation.roundingBits = result.bits == 32 ? Mode::f32Rounding : Mode::otherRounding;
    }
    operation.roundingBits |= result.isFloat && result.bits == 16 ? Mode::f16Overflow : 0;
    for (auto& part : operation.sources) {
        for (unsigned index = 0; index < kernel.sourceCount; ++index) {
            VectorSource& source = part[index];
            source.flushing = flushingOf(source.type, (rules.keptSources >> index & 1) != 0, Mode::keepsF32Inputs,
                                         Mode::keepsOtherInputs);
        }
    }
}

} // namespace kernelpin::emulator
