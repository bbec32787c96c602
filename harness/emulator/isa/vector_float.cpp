// Vector floating-point arithmetic.

#include "harness/emulator/isa/approximation.hpp"
#include "harness/emulator/isa/conversions.hpp"
#include "harness/emulator/isa/float_operations.hpp"
#include "harness/emulator/isa/vector_alu.hpp"

#include <cmath>

namespace kernelpin::emulator {
namespace {

using enum VectorForm;

/// With a NaN among the three, the hardware gives their minimum.
float median(float a, float b, float c, bool ieee) {
    const bool hasNan = std::isnan(a) || std::isnan(b) || std::isnan(c);
    return hasNan ? minimum(minimum(a, b, ieee), c, ieee) : maximum(minimum(a, b), minimum(maximum(a, b), c));
}

/// a * b + c with a sticky last bit, so that rounding it again to f16 is the same as rounding once.
Half fusedToHalf(double a, double b, double c) {
    const double exact = std::fma(a, b, c);
    const auto nearest = static_cast<float>(exact);
    if (nearest == exact || !std::isfinite(nearest)) {
        return {nearest};
    }
    return {floatOf((bitsOf(nearest) - (std::abs(nearest) > std::abs(exact) ? 1 : 0)) | 1)};
}

/// gfx90a's older multiply-add rounds the product, and has no denormals in any mode.
float unfused(float a, float b, float c) {
    const auto flushed = [](float value) { return floatOf(flushDenormal(bitsOf(value))); };
    return flushed(flushed(flushed(a) * flushed(b)) + flushed(c));
}

template <bool Flushes>
float dot2(U32 a, U32 b, float sum) {
    const auto value = [](U32 bits) { return widen<f16>(Flushes ? flushF16Denormal(bits) : bits); };
    return sum + value(a) * value(b) + value(a >> 16) * value(b >> 16);
}

template <Approximated Function, const Promise& Bound>
LaneKernel approximateHalves() {
    return rare([](Half a, FloatMode mode) {
        return Half{static_cast<float>(approximate(Function, a.value, Bound, mode.errorSeed))};
    });
}

/// `name` is the mnemonic before its type.
template <Approximated Function>
void addApproximations(Emulations& opcodes, const std::string& name, Targets targets, bool hasF64) {
    const auto add = [&](const char* type, const LaneKernel& kernel, Targets among) {
        addVectorOpcodes(opcodes, {{name + type, kernel, arithmetic, Plain, targets & among}});
    };
    const LaneKernel single = rare([](float a, FloatMode mode) {
        return static_cast<float>(approximate(Function, a, f32Promise, mode.errorSeed));
    });
    add("_f32", single, everyTarget);
    if (Function == Approximated::Reciprocal) {
        add("_iflag_f32", single, everyTarget);
    }
    add("_f16", approximateHalves<Function, cdna3F16Promise>(), sinceGfx942);
    add("_f16", approximateHalves<Function, f16Promise>(), everyTarget & ~sinceGfx942);
    if (hasF64) {
        add("_f64", rare([](double a, FloatMode mode) { return approximate(Function, a, f64Promise, mode.errorSeed); }),
            everyTarget);
    }
}

void addTranscendentals(Emulations& opcodes) {
    using enum Approximated;
    addApproximations<Reciprocal>(opcodes, "v_rcp", everyTarget, true);
    addApproximations<ReciprocalRoot>(opcodes, "v_rsq", everyTarget, true);
    addApproximations<Root>(opcodes, "v_sqrt", everyTarget, true);
    addApproximations<Exponential>(opcodes, "v_exp", everyTarget, false);
    addApproximations<Logarithm>(opcodes, "v_log", everyTarget, false);
    addApproximations<Tanh>(opcodes, "v_tanh", gfx1250, false);
}

// clang-format off
void addSingles(Emulations& opcodes) {
    const LaneKernel sum = lanes([](float a, float b) { return a + b; });
    const LaneKernel product = lanes([](float a, float b) { return a * b; });
    const LaneKernel fused = lanes([](float a, float b, float c) { return std::fma(a, b, c); });
    const LaneKernel twoSteps = rare([](float a, float b, float c) { return unfused(a, b, c); });
    const LaneKernel dot = rare([](U32 a, U32 b, float c) { return dot2<false>(a, b, c); });
    const LaneKernel flushingDot = rare([](U32 a, U32 b, float c) { return dot2<true>(a, b, c); });
    addVectorOpcodes(opcodes, {
        {"v_add_f32", sum},
        {"v_pk_add_f32", sum, arithmetic, Packed},
        {"v_sub_f32", lanes([](float a, float b) { return a - b; })},
        {"v_subrev_f32", rare([](float a, float b) { return b - a; })},
        {"v_mul_f32", product},
        {"v_pk_mul_f32", product, arithmetic, Packed},
        {"v_fma_f32", fused},
        {"v_fmaak_f32", fused, arithmetic, Plain, sinceGfx942 | sinceGfx11},
        {"v_fmamk_f32", fused, arithmetic, Plain, sinceGfx942 | sinceGfx11},
        {"v_fmac_f32", fused, arithmetic, Accumulating},
        {"v_mad_f32", twoSteps, arithmetic, Plain, gfx90a},
        {"v_madak_f32", twoSteps, arithmetic, Plain, gfx90a},
        {"v_madmk_f32", twoSteps, arithmetic, Plain, gfx90a},
        {"v_mac_f32", twoSteps, arithmetic, Accumulating, gfx90a},
        {"v_pk_fma_f32", fused, arithmetic, Packed},
        {"v_fma_mix_f32", fused, arithmetic, Mixed},
        {"v_dot2_f32_f16", dot, arithmetic, Dot, everyTarget & ~gfx90a},
        {"v_dot2c_f32_f16", dot, arithmetic, Accumulating, everyTarget & ~gfx90a},
        {"v_dot2_f32_f16", flushingDot, arithmetic, Dot, gfx90a},
        {"v_dot2c_f32_f16", flushingDot, arithmetic, Accumulating, gfx90a},
        {"v_min_f32", lanes([](float a, float b, FloatMode mode) { return minimum(a, b, mode.ieee); })},
        {"v_max_f32", lanes([](float a, float b, FloatMode mode) { return maximum(a, b, mode.ieee); })},
        {"v_min3_f32", rare([](float a, float b, float c, FloatMode mode) {
            return minimum(minimum(a, b, mode.ieee), c, mode.ieee); })},
        {"v_max3_f32", rare([](float a, float b, float c, FloatMode mode) {
            return maximum(maximum(a, b, mode.ieee), c, mode.ieee); })},
        {"v_med3_f32", lanes([](float a, float b, float c, FloatMode mode) { return median(a, b, c, mode.ieee); })},
        {"v_minmax_f32", rare([](float a, float b, float c, FloatMode mode) {
            return maximum(minimum(a, b, mode.ieee), c, mode.ieee); }), arithmetic, Plain, sinceGfx11},
        {"v_maxmin_f32", rare([](float a, float b, float c, FloatMode mode) {
            return minimum(maximum(a, b, mode.ieee), c, mode.ieee); }), arithmetic, Plain, sinceGfx11},
        {"v_minimum_f32", rare([](float a, float b) { return unlessNan(minimum(a, b), a, b); }),
         arithmetic, Plain, sinceGfx12},
        {"v_maximum_f32", rare([](float a, float b) { return unlessNan(maximum(a, b), a, b); }),
         arithmetic, Plain, sinceGfx12},
        {"v_rndne_f32", lanes([](float a) { return std::nearbyint(a); })},
        {"v_trunc_f32", rare([](float a) { return std::trunc(a); })},
        {"v_floor_f32", rare([](float a) { return std::floor(a); })},
        {"v_ceil_f32", rare([](float a) { return std::ceil(a); })},
        {"v_ldexp_f32", rare([](float a, I32 exponent) { return std::ldexp(a, exponent); })},
    });
}

void addDoubles(Emulations& opcodes) {
    const LaneKernel fused = lanes([](double a, double b, double c) { return std::fma(a, b, c); });
    addVectorOpcodes(opcodes, {
        {"v_add_f64", lanes([](double a, double b) { return a + b; })},
        {"v_mul_f64", lanes([](double a, double b) { return a * b; })},
        {"v_fma_f64", fused, arithmetic, Plain, everyTarget},
        {"v_fmac_f64", fused, arithmetic, Accumulating, everyTarget},
        {"v_fmaak_f64", fused, arithmetic, Plain, gfx1250},
        {"v_fmamk_f64", fused, arithmetic, Plain, gfx1250},
        {"v_min_f64", rare([](double a, double b, FloatMode mode) { return minimum(a, b, mode.ieee); })},
        {"v_max_f64", rare([](double a, double b, FloatMode mode) { return maximum(a, b, mode.ieee); })},
        {"v_rndne_f64", rare([](double a) { return std::nearbyint(a); })},
        {"v_trunc_f64", rare([](double a) { return std::trunc(a); })},
        {"v_floor_f64", rare([](double a) { return std::floor(a); })},
        {"v_ceil_f64", rare([](double a) { return std::ceil(a); })},
        {"v_ldexp_f64", rare([](double a, I32 exponent) { return std::ldexp(a, exponent); })},
    });
}

void addHalves(Emulations& opcodes) {
    const LaneKernel sum = rare([](Half a, Half b) { return Half{a.value + b.value}; });
    const LaneKernel product = rare([](Half a, Half b) { return Half{a.value * b.value}; });
    const LaneKernel least = rare([](Half a, Half b, FloatMode mode) {
        return Half{minimum(a.value, b.value, mode.ieee)}; });
    const LaneKernel greatest = rare([](Half a, Half b, FloatMode mode) {
        return Half{maximum(a.value, b.value, mode.ieee)}; });
    const LaneKernel fused = rare([](Half a, Half b, Half c) { return fusedToHalf(a.value, b.value, c.value); });
    const LaneKernel mixed = rare([](float a, float b, float c) { return Half{std::fma(a, b, c)}; });
    addVectorOpcodes(opcodes, {
        {"v_add_f16", sum},
        {"v_pk_add_f16", sum, arithmetic, Packed},
        {"v_sub_f16", rare([](Half a, Half b) { return Half{a.value - b.value}; })},
        {"v_mul_f16", product},
        {"v_pk_mul_f16", product, arithmetic, Packed},
        {"v_min_f16", least},
        {"v_pk_min_f16", least, arithmetic, Packed},
        {"v_max_f16", greatest},
        {"v_pk_max_f16", greatest, arithmetic, Packed},
        {"v_fma_f16", fused, arithmetic, KeepsHalf},
        {"v_fmac_f16", fused, arithmetic, Accumulating, sinceGfx11},
        {"v_fmaak_f16", fused, arithmetic, Plain, sinceGfx11},
        {"v_fmamk_f16", fused, arithmetic, Plain, sinceGfx11},
        {"v_pk_fma_f16", fused, arithmetic, Packed},
        {"v_fma_mixlo_f16", mixed, arithmetic, Mixed},
        {"v_fma_mixhi_f16", mixed, arithmetic, MixedHigh},
    });
}
// clang-format on

} // namespace

void addVectorFloatOpcodes(Emulations& opcodes) {
    for (const auto family : {addSingles, addTranscendentals, addDoubles, addHalves}) {
        family(opcodes);
    }
    addConversionOpcodes(opcodes);
}

} // namespace kernelpin::emulator
