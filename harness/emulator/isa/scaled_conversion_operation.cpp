// Runs a scaled conversion. It rounds once, to nearest even or stochastically, whatever the rounding mode is.

#include "harness/emulator/isa/scaled_conversion_operation.hpp"

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/float_encoding.hpp"

#include <cmath>
#include <limits>

namespace kernelpin::emulator {
namespace {

constexpr unsigned mostRegisters = 32;
constexpr unsigned exponentBits = 8;

ScalarValue dwordOf(const Wave& wave, const ConversionSource& source, unsigned lane, unsigned dword) {
    const RegisterRange registers = source.operand.registers;
    ScalarValue value = registers.count != 0 && registers.isVector()
                            ? ScalarValue{wave.vectors.values(registers.first + dword)[lane],
                                          wave.vectors.poison(registers.first + dword)[lane]}
                            : source.operand.read(wave);
    value.bits = (value.bits & ~source.clearedBits) ^ source.flippedBits;
    return value;
}

/// A field of six bits may lie across two registers.
ScalarValue fieldOf(const Wave& wave, const ConversionSource& source, unsigned lane, unsigned first, unsigned width) {
    const ScalarValue low = dwordOf(wave, source, lane, first / 32);
    const ScalarValue high = first % 32 + width > 32 ? dwordOf(wave, source, lane, first / 32 + 1) : ScalarValue{};
    return {(high.bits << 32 | low.bits) >> first % 32 & lowBits(width),
            (high.poison << 32 | low.poison) >> first % 32 & lowBits(width)};
}

void insert(std::array<Lanes, mostRegisters>& registers, unsigned lane, unsigned first, unsigned width, U64 bits) {
    U32& low = registers[first / 32][lane];
    low = (low & ~(lowBits(width) << first % 32)) | bits << first % 32;
    if (first % 32 + width > 32) {
        U32& high = registers[first / 32 + 1][lane];
        high = (high & ~lowBits(first % 32 + width - 32)) | bits >> (32 - first % 32);
    }
}

void executeScaledConversion(Wave& wave, const ScaledConversion& operation) {
    const SmallFloat& from = operation.from;
    const SmallFloat& to = operation.to;
    const bool narrows = bitsIn(to) < bitsIn(from);
    const bool flushes =
        narrows && !wave.mode.has(from.bias == f32Bias ? Mode::keepsF32Inputs : Mode::keepsOtherInputs);
    const Saturation saturation = !wave.mode.has(Mode::f16Overflow) || bitsIn(to) == 32 ? Saturation::None
                                  : narrows                                             ? Saturation::All
                                                                                        : Saturation::Finite;
    const ScalePlace& place = operation.scalePlace;
    std::array<Lanes, mostRegisters> values;
    std::array<Lanes, mostRegisters> poison;
    for (unsigned index = 0; index < operation.destination.count; ++index) {
        values[index] = wave.vectors.values(operation.destination.first + index);
        poison[index] = wave.vectors.poison(operation.destination.first + index);
    }
    forEachLane(wave.exec(), [&](unsigned lane) {
        const ScalarValue scale = fieldOf(wave, operation.scale, place.firstLane ? *place.firstLane + lane % 16 : lane,
                                          place.firstBit[lane < 16 ? 0 : 1], exponentBits);
        const double factor = std::ldexp(1.0, (static_cast<int>(scale.bits) - f32Bias) * (narrows ? -1 : 1));
        ScalarValue random = operation.random ? dwordOf(wave, *operation.random, lane, 0) : ScalarValue{};
        for (unsigned element = 0; element < operation.count; ++element) {
            const unsigned sources = operation.data.size();
            const ScalarValue code = fieldOf(wave, operation.data[element % sources], lane,
                                             operation.firstSourceBit + element / sources * bitsIn(from), bitsIn(from));
            const bool isFlushed = flushes && (code.bits & from.topExponent()) == 0;
            double value = decodeFloat(from, isFlushed ? code.bits & from.sign() : code.bits) * factor;
            if (scale.bits == lowBits(exponentBits)) {
                value = std::copysign(std::numeric_limits<double>::quiet_NaN(), value);
            }
            const Narrowing narrowing =
                operation.random ? stochastic(from, to, random.bits, saturation) : Narrowing{.saturation = saturation};
            const unsigned first = operation.firstResultBit + element * bitsIn(to);
            const bool isUndefined = (code.poison | scale.poison | random.poison) != 0;
            insert(values, lane, first, bitsIn(to), encodeFloat(to, value, narrowing));
            insert(poison, lane, first, bitsIn(to), isUndefined ? lowBits(bitsIn(to)) : 0);
            random.bits = nextRandom(random.bits);
        }
    });
    for (unsigned index = 0; index < operation.destination.count; ++index) {
        wave.vectors.write(operation.destination.first + index, values[index], &poison[index], wave.exec());
    }
}

} // namespace

void setScaledConversionAction(Decoder& decoder, ScaledConversion operation) {
    decoder.run<executeScaledConversion>(std::move(operation));
}

} // namespace kernelpin::emulator
