// The short way to run a vector ALU instruction. Most have no modifier but a negation, and find clean sources and the
// default modes. Their kernel then goes straight from registers to registers.

#include "harness/emulator/isa/vector_operation.hpp"

namespace kernelpin::emulator {
namespace {

/// Most constants are among these, and then need not be spread over the lanes.
constexpr auto smallConstants = [] {
    std::array<Lanes, 65> constants{};
    for (U32 value = 0; value < constants.size(); ++value) {
        constants[value].fill(value);
    }
    return constants;
}();

/// One dword of a source.
struct PlainInput {
    enum class Kind : U8 { Vector, NegatedVector, Scalar, Constant, SmallConstant, Mask };

    U32 bits = 0; ///< A constant, or the sign to flip.
    Register number = 0;
    Kind kind = Kind::Constant;
    U8 slot = 0; ///< The index of its source, plus `mostSources` for a high dword.
};

struct PlainOperation {
    RunKernel kernel = nullptr;
    U32 heededModes = 0;
    U32 neededModes = 0;
    RegisterRange destination;
    RegisterRange flags;
    bool flagsToExec = false;
    U8 inputCount = 0;
    std::array<PlainInput, 2 * mostSources> inputs;
    std::shared_ptr<const VectorOperation> general;
};

/// Returns whether the source is plain.
bool addInputs(const VectorSource& source, unsigned index, PlainOperation& plain) {
    using enum PlainInput::Kind;
    const RegisterRange registers = source.registers;
    const bool fits = source.type.isMask() ? registers.count != 0 && source.flippedSigns == 0
                                           : registers.count == 0 || registers.count == source.type.dwords();
    if (!fits || !source.field.isWhole() || source.movesHalves() || source.widens || source.clearedSigns != 0) {
        return false;
    }
    for (unsigned dword = 0; dword < source.type.dwords(); ++dword) {
        PlainInput& input = plain.inputs[plain.inputCount++];
        input = {.bits = dword + 1 == source.type.dwords() ? source.flippedSigns : 0,
                 .number = static_cast<Register>(registers.first + dword),
                 .slot = static_cast<U8>(index + dword * mostSources)};
        if (registers.count == 0) {
            input.bits ^= source.constant >> 32 * dword;
            input.kind = input.bits < smallConstants.size() ? SmallConstant : Constant;
        } else if (registers.isVector()) {
            input.kind = input.bits == 0 ? Vector : NegatedVector;
        } else {
            input.kind = source.type.isMask() ? Mask : Scalar;
        }
    }
    plain.neededModes |= source.flushing;
    return true;
}

std::optional<PlainOperation> plainFormOf(const VectorOperation& operation) {
    if (operation.partCount != 1 || operation.scale != 0 || operation.clamps || !operation.field.isWhole() ||
        operation.isScalar || operation.dpp != nullptr) {
        return std::nullopt;
    }
    PlainOperation plain{.kernel = operation.kernel,
                         .neededModes = operation.flushing,
                         .destination = operation.destination,
                         .flags = operation.flags,
                         .flagsToExec = operation.flagsToExec};
    for (unsigned index = 0; index < operation.sourceCount; ++index) {
        if (!addInputs(operation.sources[0][index], index, plain)) {
            return std::nullopt;
        }
    }
    plain.general = std::make_shared<VectorOperation>(operation);
    plain.heededModes = plain.neededModes | operation.roundingBits;
    return (plain.neededModes & alwaysFlushed) == 0 ? std::optional(plain) : std::nullopt;
}

enum class InputState { Undefined, Varying, Uniform };

InputState fetchInput(const Wave& wave, const PlainInput& input, Lanes& scratch, const Lanes*& lanes) {
    using enum PlainInput::Kind;
    lanes = &scratch;
    if (input.kind <= NegatedVector) {
        const Lanes& values = wave.vectors.values(input.number);
        if (input.kind == Vector) [[likely]] {
            lanes = &values;
        } else {
            const U32 sign = input.bits;
#pragma omp simd
            for (unsigned lane = 0; lane < waveSize; ++lane) {
                scratch[lane] = values[lane] ^ sign;
            }
        }
        return static_cast<InputState>(int{wave.vectors.isClean(input.number)} +
                                       int{wave.vectors.isUniform(input.number)});
    }
    if (input.kind == SmallConstant) {
        lanes = &smallConstants[input.bits];
        return InputState::Uniform;
    }
    if (input.kind == Mask) {
        const ScalarValue mask = wave.scalars.read({input.number, static_cast<U16>(wave.lanes / halfWave)});
        expand(mask.bits, scratch);
        return mask.poison == 0 ? InputState::Varying : InputState::Undefined;
    }
    const ScalarValue scalar = input.kind == Scalar ? wave.scalars.read(input.number) : ScalarValue{};
    broadcast(scalar.bits ^ input.bits, scratch);
    return scalar.poison == 0 ? InputState::Uniform : InputState::Undefined;
}

void executePlain(Wave& wave, const PlainOperation& operation) {
    std::array<Lanes, 2 * mostSources> scratch;
    LaneArguments arguments;
    InputState state = InputState::Uniform;
    for (unsigned index = 0; index < operation.inputCount; ++index) {
        const PlainInput& input = operation.inputs[index];
        const Lanes*& lanes = (input.slot < mostSources ? arguments.low : arguments.high)[input.slot % mostSources];
        state = std::min(state, fetchInput(wave, input, scratch[index], lanes));
    }
    if (state == InputState::Undefined || (wave.mode.bits & operation.heededModes) != operation.neededModes)
        [[unlikely]] {
        return executeVectorOperation(wave, *operation.general);
    }
    arguments.mode = floatModeOf(wave);

    const LaneMask active = wave.exec();
    const RegisterRange destination = operation.destination;
    const bool isWhole = active == wave.everyLane();
    const bool isUniform = isWhole && state == InputState::Uniform;
    LaneResults results;
    LaneTargets targets(results);
    if (isWhole && !isUniform && destination.count != 0) {
        targets.low = &wave.vectors.overwrite(destination.first);
        targets.high = destination.count == 2 ? &wave.vectors.overwrite(destination.first + 1) : targets.high;
    }
    arguments.lanes = isUniform ? 1 : wave.lanes;
    operation.kernel(arguments, targets);
    for (unsigned dword = 0; (isUniform || !isWhole) && dword < destination.count; ++dword) {
        const Lanes& values = dword == 0 ? results.low : results.high;
        if (isUniform) {
            wave.vectors.fill(destination.first + dword, values[0]);
        } else {
            wave.vectors.write(destination.first + dword, values, nullptr, active);
        }
    }
    if (operation.flags.count != 0) {
        const LaneMask flags =
            active & (isUniform ? (results.flag[0] != 0 ? allLanes : 0) : nonZeroLanes(results.flag));
        wave.scalars.write(operation.flags, {flags});
        if (operation.flagsToExec) {
            wave.scalars.write(execPair, {flags});
        }
    }
}

struct PlainPair {
    std::array<PlainOperation, 2> parts;
};

void executePlainPair(Wave& wave, const PlainPair& pair) {
    for (const PlainOperation& part : pair.parts) {
        executePlain(wave, part);
    }
}

/// A packed operation on dwords is two operations, unless the second reads the result of the first.
std::optional<PlainPair> plainPairOf(const VectorOperation& operation) {
    if (operation.partCount != 2 || operation.result.bits != 32 || operation.flags.count != 0) {
        return std::nullopt;
    }
    const RegisterRange first{operation.destination.first, 1};
    if (std::ranges::any_of(operation.sources[1],
                            [&](const VectorSource& each) { return each.registers.overlaps(first); })) {
        return std::nullopt;
    }
    PlainPair pair;
    for (unsigned part = 0; part < 2; ++part) {
        VectorOperation single = operation;
        single.partCount = 1;
        single.sources[0] = operation.sources[part];
        single.destination = {static_cast<Register>(first.first + part), 1};
        const std::optional<PlainOperation> plain = plainFormOf(single);
        if (!plain) {
            return std::nullopt;
        }
        pair.parts[part] = *plain;
    }
    return pair;
}

} // namespace

void setVectorAction(Decoder& decoder, const VectorOperation& operation) {
    if (const std::optional<PlainOperation> plain = plainFormOf(operation)) {
        decoder.runFromShelf<executePlain, true>(*plain);
    } else if (const std::optional<PlainPair> pair = plainPairOf(operation)) {
        decoder.runFromShelf<executePlainPair, true>(*pair);
    } else {
        decoder.run<executeVectorOperation>(operation);
    }
}

} // namespace kernelpin::emulator
