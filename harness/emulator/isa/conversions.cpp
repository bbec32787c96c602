// Vector conversions between number formats, without a scale.

#include "harness/emulator/isa/conversions.hpp"

#include "harness/emulator/isa/float_operations.hpp"
#include "harness/emulator/isa/vector_alu.hpp"

#include <cmath>

namespace kernelpin::emulator {
namespace {

using enum VectorForm;

/// Where rounding to nearest went away from zero, the answer is the code before, also for an infinity.
U16 halfTowardsZero(float value) {
    const U32 nearest = narrow<f16>(value);
    return nearest - (std::abs(widen<f16>(nearest)) > std::abs(value) ? 1 : 0);
}

/// The random bits are added below the last place that will be kept, and the sum is cut off there.
template <SmallFloat Format>
U8 narrowStochastically(float value, U32 random) {
    const U32 bits = bitsOf(value);
    const int exponent = static_cast<int>((bits & f32Infinity) >> f32MantissaBits) - f32Bias;
    if (!std::isfinite(value)) {
        return narrow<Format>(value);
    }
    const double step =
        std::ldexp(1.0, std::max(exponent - static_cast<int>(Format.mantissaBits), Format.leastExponent()));
    const double noise = std::ldexp(random >> (32 - Format.droppedBits()), -static_cast<int>(Format.droppedBits()));
    return narrow<Format>(std::copysign(std::floor(std::abs(value) / step + noise) * step, value));
}

// clang-format off
void addConversions(Emulations& opcodes) {
    const LaneKernel toHalf = lanes([](float a) { return Half{a}; });
    addVectorOpcodes(opcodes, {
        {"v_cvt_f32_i32", lanes([](I32 a) { return static_cast<float>(a); })},
        {"v_cvt_f32_u32", lanes([](U32 a) { return static_cast<float>(a); })},
        {"v_cvt_i32_f32", lanes([](float a) { return toInteger<I32>(a); })},
        {"v_cvt_u32_f32", lanes([](float a) { return toInteger<U32>(a); })},
        {"v_cvt_f64_i32", rare([](I32 a) { return static_cast<double>(a); })},
        {"v_cvt_f64_u32", rare([](U32 a) { return static_cast<double>(a); })},
        {"v_cvt_i32_f64", rare([](double a) { return toInteger<I32>(a); })},
        {"v_cvt_u32_f64", rare([](double a) { return toInteger<U32>(a); })},
        {"v_cvt_f64_f32", rare([](float a) { return static_cast<double>(a); })},
        {"v_cvt_f32_f64", rare([](double a) { return static_cast<float>(a); })},
        {"v_cvt_f32_f16", lanes([](Half a) { return quieted(a.value); })},
        {"v_cvt_f16_f32", toHalf},
        {"v_cvt_pkrtz_f16_f32", lanes([](float a) { return halfTowardsZero(a); }), arithmetic, Packing},
        {"v_cvt_f16_i16", rare([](I16 a) { return Half{static_cast<float>(a)}; })},
        {"v_cvt_f16_u16", rare([](U16 a) { return Half{static_cast<float>(a)}; })},
        {"v_cvt_i16_f16", rare([](Half a) { return toInteger<I16>(a.value); })},
        {"v_cvt_u16_f16", rare([](Half a) { return toInteger<U16>(a.value); })},
        {"v_cvt_f32_ubyte0", rare([](U8 a) { return static_cast<float>(a); })},
        {"v_cvt_f32_ubyte1", rare([](U16 a) { return static_cast<float>(a >> 8); }), arithmetic.reading(0, 0xFF00)},
        {"v_cvt_f32_ubyte2", rare([](U32 a) { return static_cast<float>(a >> 16 & 0xFF); }),
         arithmetic.reading(0, 0xFF'0000)},
        {"v_cvt_f32_ubyte3", rare([](U32 a) { return static_cast<float>(a >> 24); }),
         arithmetic.reading(0, 0xFF00'0000)},
        {"v_cvt_pk_f16_f32", toHalf, arithmetic, Packing, gfx950 | gfx1250},
        {"v_cvt_pk_bf16_f32", lanes([](float a) -> U16 { return narrowToBf16(a); }),
         arithmetic, Packing, gfx950 | gfx1250},
        {"v_cvt_f32_bf16", lanes([](U16 a) { return widenBf16(a); }), arithmetic, Plain, gfx950 | gfx1250},
    });
}

template <SmallFloat Format>
void addEightBitConversions(Emulations& opcodes, const std::string& name, Targets targets) {
    const LaneKernel toSingle = lanes([](U8 a) { return quieted(widen<Format>(a)); });
    addVectorOpcodes(opcodes, {
        {"v_cvt_f32_" + name, toSingle, arithmetic, Plain, targets},
        {"v_cvt_pk_f32_" + name, toSingle, arithmetic, Unpacking, targets},
        {"v_cvt_pk_" + name + "_f32", lanes([](float a) -> U8 { return narrow<Format>(a); }),
         arithmetic, Packing, targets},
        {"v_cvt_sr_" + name + "_f32", rare([](float a, U32 random) { return narrowStochastically<Format>(a, random); }),
         arithmetic, IntoByte, targets},
    });
}
// clang-format on

} // namespace

void addConversionOpcodes(Emulations& opcodes) {
    addConversions(opcodes);
    addEightBitConversions<fp8Fnuz>(opcodes, "fp8", gfx942);
    addEightBitConversions<bf8Fnuz>(opcodes, "bf8", gfx942);
    addEightBitConversions<fp8Ocp>(opcodes, "fp8", gfx950 | sinceGfx12);
    addEightBitConversions<bf8Ocp>(opcodes, "bf8", gfx950 | sinceGfx12);
}

} // namespace kernelpin::emulator
