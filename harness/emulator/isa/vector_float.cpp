// Vector floating-point sums, products and roundings, and the parts of a number.

#include "harness/emulator/isa/vector_float.hpp"

#include "harness/emulator/isa/conversions.hpp"

#include <cmath>

namespace kernelpin::emulator {
namespace {

using enum VectorForm;

/// gfx90a's older multiply-add rounds the product, and has no denormals in any mode.
float unfused(float a, float b, float c) {
    return floatOf(flushDenormal(bitsOf(a * b))) + c;
}

/// The same for gfx9's f16.
Half unfused(Half a, Half b, Half c) {
    const auto flushed = [](float value) { return widen<f16>(flushF16Denormal(narrow<f16>(value))); };
    const float sum = flushed(flushed(a) * flushed(b)) + flushed(c);
    return {std::abs(flushed(sum)) == 0 ? flushed(sum) : sum};
}

/// Direct3D 9's rule: zero times anything is zero.
bool hasZero(float a, float b) {
    return a == 0 || b == 0;
}

float dx9Product(float a, float b) {
    return hasZero(a, b) ? 0 : a * b;
}

Bf16 fusedToBf16(float a, float b, float c) {
    return {roundedToOdd(fusedWithStickyBit<double>(a, b, c))};
}

/// It stays below one, which a small negative number would round to.
template <class Operand>
Operand fraction(RealOf<Operand> value) {
    using Real = RealOf<Operand>;
    constexpr Real largest = std::is_same_v<Operand, Half> ? 1 - 0x1p-11 : 1 - std::numeric_limits<Real>::epsilon() / 2;
    const Real rest = value - std::floor(value);
    return {rest > largest ? largest : (rest == 0 ? 0 : rest)};
}

template <class Real>
std::pair<Real, int> mantissaAndExponent(Real value) {
    int exponent = 0;
    const Real mantissa = std::frexp(value, &exponent);
    return {quieted(mantissa), std::isfinite(value) ? exponent : 0};
}

/// A direction as a point on the face of a cube.
struct CubePoint {
    float face;
    float s;
    float t;
    float major;
};

CubePoint cubePoint(float x, float y, float z) {
    if (std::abs(z) >= std::abs(x) && std::abs(z) >= std::abs(y)) {
        return z < 0 ? CubePoint{5, -x, -y, z} : CubePoint{4, x, -y, z};
    }
    if (std::abs(y) >= std::abs(x)) {
        return y < 0 ? CubePoint{3, x, -z, y} : CubePoint{2, x, z, y};
    }
    return x < 0 ? CubePoint{1, z, -y, x} : CubePoint{0, -z, -y, x};
}

// clang-format off
void addSingles(Emulations& opcodes) {
    const LaneKernel sum = lanes([](float a, float b) { return a + b; });
    const LaneKernel product = lanes([](float a, float b) { return a * b; });
    const LaneKernel fused = lanes([](float a, float b, float c) { return std::fma(a, b, c); });
    addVectorOpcodes(opcodes, {
        {"v_add_f32", sum},
        {"v_pk_add_f32", sum, arithmetic, Packed, gfx9 | gfx1250},
        {"v_sub_f32", lanes([](float a, float b) { return a - b; })},
        {"v_subrev_f32", rare([](float a, float b) { return b - a; })},
        {"v_mul_f32", product},
        {"v_pk_mul_f32", product, arithmetic, Packed, gfx9 | gfx1250},
        {"v_fma_f32", fused},
        {"v_fmaak_f32", fused, arithmetic, Plain, sinceGfx942 | sinceGfx11},
        {"v_fmamk_f32", fused, arithmetic, Plain, sinceGfx942 | sinceGfx11},
        {"v_fmac_f32", fused, arithmetic, Accumulating},
        {"v_pk_fma_f32", fused, arithmetic, Packed, gfx9 | gfx1250},
        {"v_fma_mix_f32", fused, arithmetic, Mixed},
        {"v_fma_mix_f32_bf16", fused, arithmetic, Mixed, gfx1250},
        {"v_rndne_f32", lanes([](float a) { return std::nearbyint(a); }).with({.roundsToNearest = true})},
        {"v_ldexp_f32", lanes([](float a, I32 exponent) -> float {
            return a * twoToThe(std::min(std::max(exponent, -400), 400)); })},
    });
}

/// What is left of older graphics.
void addLegacySingles(Emulations& opcodes) {
    constexpr FloatRules flushing{.flushesF32 = true};
    const LaneKernel twoSteps = rare([](float a, float b, float c) { return unfused(a, b, c); }).with(flushing);
    const LaneKernel product = rare([](float a, float b) { return dx9Product(a, b); });
    const LaneKernel fused = rare([](float a, float b, float c) { return hasZero(a, b) ? 0 + c : std::fma(a, b, c); });
    addVectorOpcodes(opcodes, {
        {"v_mad_f32", twoSteps, arithmetic, Plain, gfx90a},
        {"v_madak_f32", twoSteps, arithmetic, Plain, gfx90a},
        {"v_madmk_f32", twoSteps, arithmetic, Plain, gfx90a},
        {"v_mac_f32", twoSteps, arithmetic, Accumulating, gfx90a},
        {"v_mad_legacy_f32", rare([](float a, float b, float c) {
            return hasZero(a, b) ? 0 + c : unfused(a, b, c); }).with(flushing), arithmetic, Plain, gfx90a},
        {"v_mul_legacy_f32", product, arithmetic, Plain, gfx9},
        {"v_mul_dx9_zero_f32", product, arithmetic, Plain, sinceGfx11},
        {"v_fma_dx9_zero_f32", fused, arithmetic, Plain, sinceGfx11},
        {"v_fmac_dx9_zero_f32", fused, arithmetic, Accumulating, gfx11},
        {"v_mullit_f32", rare([](float a, float b, float c) {
            constexpr float lowest = std::numeric_limits<float>::lowest();
            return b > lowest && c > 0 ? dx9Product(a, b) : lowest; }), arithmetic, Plain, sinceGfx11},
        {"v_cubeid_f32", rare([](float x, float y, float z) { return cubePoint(x, y, z).face; })},
        {"v_cubesc_f32", rare([](float x, float y, float z) { return quieted(cubePoint(x, y, z).s); })},
        {"v_cubetc_f32", rare([](float x, float y, float z) { return quieted(cubePoint(x, y, z).t); })},
        {"v_cubema_f32", rare([](float x, float y, float z) { return 2 * cubePoint(x, y, z).major; })},
    });
}

void addDoubles(Emulations& opcodes) {
    const LaneKernel fused = lanes([](double a, double b, double c) { return std::fma(a, b, c); });
    addVectorOpcodes(opcodes, {
        {"v_add_f64", lanes([](double a, double b) { return a + b; })},
        {"v_mul_f64", lanes([](double a, double b) { return a * b; })},
        {"v_fma_f64", fused},
        {"v_fmac_f64", fused, arithmetic, Accumulating, gfx9 | gfx1250},
        {"v_fmaak_f64", fused, arithmetic, Plain, gfx1250},
        {"v_fmamk_f64", fused, arithmetic, Plain, gfx1250},
        {"v_rndne_f64", rare([](double a) { return std::nearbyint(a); }).with({.roundsToNearest = true})},
        {"v_ldexp_f64", rare([](double a, I32 exponent) { return std::ldexp(a, exponent); })},
    });
}

void addHalves(Emulations& opcodes) {
    const LaneKernel sum = lanes([](Half a, Half b) { return Half{a + b}; });
    const LaneKernel product = lanes([](Half a, Half b) { return Half{a * b}; });
    const LaneKernel fused = lanes([](Half a, Half b, Half c) {
        return Half{roundedToOdd(double{a.value} * b.value + c.value)}; });
    const LaneKernel twoSteps = rare([](Half a, Half b, Half c) { return unfused(a, b, c); });
    const LaneKernel mixed = rare([](float a, float b, float c) { return Half{std::fma(a, b, c)}; });
    addVectorOpcodes(opcodes, {
        {"v_add_f16", sum},
        {"v_pk_add_f16", sum, arithmetic, Packed},
        {"v_sub_f16", rare([](Half a, Half b) { return Half{a - b}; })},
        {"v_subrev_f16", rare([](Half a, Half b) { return Half{b - a}; })},
        {"v_mul_f16", product},
        {"v_pk_mul_f16", product, arithmetic, Packed},
        {"v_fma_f16", fused, arithmetic, KeepsHalf},
        {"v_fma_legacy_f16", fused, arithmetic, Plain, gfx9},
        {"v_fmac_f16", fused, arithmetic, Accumulating, sinceGfx11},
        {"v_fmaak_f16", fused, arithmetic, Plain, sinceGfx11},
        {"v_fmamk_f16", fused, arithmetic, Plain, sinceGfx11},
        {"v_pk_fma_f16", fused, arithmetic, Packed},
        {"v_pk_fmac_f16", fused, arithmetic, PackedAccumulating},
        {"v_mad_f16", twoSteps, arithmetic, KeepsHalf, gfx9},
        {"v_mad_legacy_f16", twoSteps, arithmetic, Plain, gfx9},
        {"v_madak_f16", twoSteps, arithmetic, Plain, gfx9},
        {"v_madmk_f16", twoSteps, arithmetic, Plain, gfx9},
        {"v_mac_f16", twoSteps, arithmetic, Accumulating, gfx9},
        {"v_fma_mixlo_f16", mixed, arithmetic, Mixed},
        {"v_fma_mixhi_f16", mixed, arithmetic, MixedHigh},
        {"v_rndne_f16", rare([](Half a) { return Half{std::nearbyint(a.value)}; }).with({.roundsToNearest = true})},
        {"v_ldexp_f16", rare([](Half a, I16 exponent) {
            return Half{std::ldexp(a.value, std::clamp<int>(exponent, -64, 64))}; })},
    });
}

void addBf16(Emulations& opcodes) {
    constexpr FloatRules nearest{.roundsToNearest = true};
    const LaneKernel mixed = rare([](float a, float b, float c) { return fusedToBf16(a, b, c); });
    addVectorOpcodes(opcodes, {
        {"v_pk_add_bf16", rare([](Bf16 a, Bf16 b) {
            return Bf16{roundedToOdd(double{a.value} + b.value)}; }).with(nearest), arithmetic, Packed, gfx1250},
        {"v_pk_mul_bf16", rare([](Bf16 a, Bf16 b) {
            return Bf16{roundedToOdd(double{a.value} * b.value)}; }).with(nearest), arithmetic, Packed, gfx1250},
        {"v_pk_fma_bf16", rare([](Bf16 a, Bf16 b, Bf16 c) { return fusedToBf16(a, b, c); }).with(nearest),
         arithmetic, Packed, gfx1250},
        {"v_fma_mixlo_bf16", mixed, arithmetic, Mixed, gfx1250},
        {"v_fma_mixhi_bf16", mixed, arithmetic, MixedHigh, gfx1250},
    });
}

template <class Operand, class Exponent>
void addParts(Emulations& opcodes) {
    using Real = RealOf<Operand>;
    const std::string type = suffixOf<Operand>();
    addVectorOpcodes(opcodes, {
        {"v_trunc" + type, rare([](Operand a) { return Operand{quieted(std::trunc(Real{a}))}; })},
        {"v_floor" + type, rare([](Operand a) { return Operand{quieted(std::floor(Real{a}))}; })},
        {"v_ceil" + type, rare([](Operand a) { return Operand{quieted(std::ceil(Real{a}))}; })},
        {"v_fract" + type, rare([](Operand a) { return fraction<Operand>(a); })},
        {"v_frexp_mant" + type, rare([](Operand a) { return Operand{mantissaAndExponent<Real>(a).first}; })},
        {fmt::format("v_frexp_exp_i{}{}", 8 * sizeof(Exponent), type),
         rare([](Operand a) -> Exponent { return mantissaAndExponent<Real>(a).second; })},
    });
}
// clang-format on

} // namespace

void addVectorFloatOpcodes(Emulations& opcodes) {
    for (const auto family : {addSingles, addLegacySingles, addDoubles, addHalves, addBf16, addParts<Half, I16>,
                              addParts<float, I32>, addParts<double, I32>, addFloatExtremes, addFloatDivision,
                              addFloatDots, addTranscendentals, addConversionOpcodes}) {
        family(opcodes);
    }
}

} // namespace kernelpin::emulator
