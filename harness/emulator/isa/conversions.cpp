// Vector conversions between number formats, without a scale.

#include "harness/emulator/isa/conversions.hpp"

#include "harness/emulator/isa/float_encoding.hpp"
#include "harness/emulator/isa/float_operations.hpp"
#include "harness/emulator/isa/vector_alu.hpp"

#include <cmath>

namespace kernelpin::emulator {
namespace {

using enum VectorForm;

/// Where rounding to nearest went away from zero, the answer is the code before, also for an infinity.
Half halfTowardsZero(float value) {
    const U32 nearest = narrow<f16>(value);
    return {widen<f16>(nearest - (std::abs(widen<f16>(nearest)) > std::abs(value) ? 1 : 0))};
}

template <SmallFloat Format>
U16 stochasticHalf(float value, U32 random, FloatMode mode) {
    const Saturation saturation = mode.clampsOverflow ? Saturation::Finite : Saturation::None;
    return encodeFloat(Format, value, stochastic(f32Format, Format, random, saturation));
}

/// Each result has its own half of the random bits.
template <SmallFloat Format>
U32 stochasticPair(float low, float high, U32 random, FloatMode mode) {
    return stochasticHalf<Format>(low, random << 16, mode) | U32{stochasticHalf<Format>(high, random, mode)} << 16;
}

/// Unlike the other conversions to integers, these two take a NaN as the infinity of its sign.
I32 floorOf(float value, double added) {
    return toInteger<I32>(std::isnan(value) ? std::copysign(HUGE_VAL, value) : std::floor(value + added));
}

/// 1 is the largest integer, and -1 is minus that.
template <class Integer>
Integer normalised(float value) {
    return toInteger<Integer>(std::nearbyint(std::clamp<double>(value, -1, 1) * std::numeric_limits<Integer>::max()));
}

U32 withByte(float value, U32 position, U32 bytes, FloatMode mode) {
    const float rounded[] = {std::nearbyint(value), std::ceil(value), std::floor(value), std::trunc(value)};
    const unsigned shift = position % 4 * 8;
    return (bytes & ~(0xFFU << shift)) | U32{toInteger<U8>(rounded[mode.f32Rounding])} << shift;
}

/// Limits each element of `from` bits to half as many, and packs them.
U16 saturatedElements(U32 bits, unsigned from, bool isSigned, I32 least, I32 most) {
    U32 packed = 0;
    for (unsigned shift = 0; shift < 32; shift += from) {
        const I32 value = isSigned ? signExtend(bits >> shift, from) : static_cast<I32>(bits >> shift & lowBits(from));
        packed |= (std::clamp(value, least, most) & lowBits(from / 2)) << shift / 2;
    }
    return packed;
}

/// gfx11 put an underscore into some names, and spelt others out.
void addUnderBothNames(Emulations& opcodes, const std::string& laterName, VectorOpcode opcode) {
    opcode.targets = gfx9;
    addVectorOpcodes(opcodes, {opcode});
    opcode.mnemonic = laterName;
    opcode.targets = sinceGfx11;
    addVectorOpcodes(opcodes, {opcode});
}

// clang-format off
void addConversions(Emulations& opcodes) {
    constexpr FloatRules nearest{.roundsToNearest = true};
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
        {"v_cvt_pk_f16_f32", toHalf.with(nearest), arithmetic, Packing, gfx950 | gfx1250},
        {"v_cvt_pk_bf16_f32", lanes([](float a) { return Bf16{a}; }).with(nearest),
         arithmetic, Packing, gfx950 | gfx1250},
        {"v_cvt_f32_bf16", lanes([](Bf16 a) { return a.value; }).with({.keepsResult = true}),
         arithmetic, Plain, gfx950 | gfx1250},
        {"v_cvt_off_f32_i4", rare([](U32 a) { return static_cast<float>(signExtend(a, 4)) / 16; }),
         arithmetic.reading(0, 0xF)},
    });
}

template <SmallFloat Format>
void addStochasticConversions(Emulations& opcodes, const std::string& name) {
    addVectorOpcodes(opcodes, {
        {"v_cvt_sr_" + name + "_f32", rare([](float a, U32 random, FloatMode mode) {
            return stochasticHalf<Format>(a, random, mode); }), arithmetic, KeepsHalf, gfx950},
        {"v_cvt_sr_pk_" + name + "_f32", rare([](float a, float b, U32 random, FloatMode mode) {
            return stochasticPair<Format>(a, b, random, mode); }), arithmetic, Plain, gfx1250},
    });
}

template <class Integer>
void addSixteenBitIntegers(Emulations& opcodes, const std::string& name) {
    const LaneKernel ofSingle = rare([](float a) { return normalised<Integer>(a); });
    const LaneKernel ofHalf = rare([](Half a) { return normalised<Integer>(a); });
    addUnderBothNames(opcodes, "v_cvt_pk_norm_" + name + "_f32",
                      {"v_cvt_pknorm_" + name + "_f32", ofSingle, arithmetic, Packing});
    addUnderBothNames(opcodes, "v_cvt_pk_norm_" + name + "_f16",
                      {"v_cvt_pknorm_" + name + "_f16", ofHalf, arithmetic, Packing});
    addVectorOpcodes(opcodes, {
        {"v_cvt_norm_" + name + "_f16", ofHalf},
        {"v_cvt_pk_" + name + "_f32", rare([](float a) { return toInteger<Integer>(a); }),
         arithmetic, Packing, sinceGfx11},
    });
}

void addOtherIntegers(Emulations& opcodes) {
    const LaneKernel intoByte = rare([](float a, U32 b, U32 c, FloatMode mode) { return withByte(a, b, c, mode); });
    constexpr PoisonRule keepsOtherBytes = bitwiseIn(2).reading(1, 3);
    addUnderBothNames(opcodes, "v_cvt_floor_i32_f32",
                      {"v_cvt_flr_i32_f32", rare([](float a) { return floorOf(a, 0); })});
    addUnderBothNames(opcodes, "v_cvt_nearest_i32_f32",
                      {"v_cvt_rpi_i32_f32", rare([](float a) { return floorOf(a, 0.5); })});
    addVectorOpcodes(opcodes, {
        {"v_cvt_pk_u8_f32", intoByte, keepsOtherBytes},
        {"v_cvt_pkaccum_u8_f32", intoByte, keepsOtherBytes, Accumulating, gfx9},
        {"v_sat_pk_u8_i16", rare([](U32 a) { return saturatedElements(a, 16, true, 0, 255); })},
        {"v_sat_pk4_i4_i8", rare([](U32 a) { return saturatedElements(a, 8, true, -8, 7); }),
         arithmetic, Plain, gfx1250},
        {"v_sat_pk4_u4_u8", rare([](U32 a) { return saturatedElements(a, 8, false, 0, 15); }),
         arithmetic, Plain, gfx1250},
        {"v_prng_b32", rare([](U32 a) { return nextRandom(a); }), arithmetic, Plain, gfx950 | gfx1250},
    });
}
// clang-format on

} // namespace

void addConversionOpcodes(Emulations& opcodes) {
    addConversions(opcodes);
    addStochasticConversions<f16>(opcodes, "f16");
    addStochasticConversions<bf16Format>(opcodes, "bf16");
    addSixteenBitIntegers<I16>(opcodes, "i16");
    addSixteenBitIntegers<U16>(opcodes, "u16");
    addOtherIntegers(opcodes);
    addEightBitConversionOpcodes(opcodes);
}

} // namespace kernelpin::emulator
