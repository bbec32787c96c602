// The steps around the Newton iterations of a correctly rounded division.
//
// AMD's pseudocode for the first two does not give right quotients. The limits here are those that rocjitsu's authors
// measured on gfx1100 and gfx1201.

#include "harness/emulator/isa/vector_float.hpp"

namespace kernelpin::emulator {
namespace {

template <class Real>
struct Division {
    using Limits = std::numeric_limits<Real>;
    using Wider = std::conditional_t<sizeof(Real) == 8, long double, double>;

    static constexpr int bias = Limits::max_exponent - 1;
    /// The power of two that an operand is scaled by.
    static constexpr int step = sizeof(Real) == 8 ? 128 : 64;
    /// A quotient whose exponent is this far from zero is itself computed scaled.
    static constexpr int farApart = 3 * Limits::max_exponent / 4;

    /// The field as it is stored, so zero for a denormal.
    static int exponentOf(Real value) {
        return static_cast<int>(std::bit_cast<BitsOf<Real>>(value) << 1 >> Limits::digits);
    }

    static Real invalid() { return -Limits::quiet_NaN(); }

    /// `value` is one of the other two. The flag says that the quotient has to be scaled back.
    static Flagged<Real> scale(Real value, Real denominator, Real numerator) {
        const bool isDenominator = std::bit_cast<BitsOf<Real>>(value) == std::bit_cast<BitsOf<Real>>(denominator);
        const int below = exponentOf(denominator);
        const int above = exponentOf(numerator);
        const bool isHuge = above - below >= farApart;
        const bool isTiny = below - above >= farApart;
        int exponent = 0;
        if (isHuge) {
            exponent = isDenominator ? step : 0;
        } else if (below >= 2 * bias - 1) { // Its reciprocal would be a denormal.
            exponent = isDenominator || !isTiny ? -step : 0;
        } else if (isTiny) {
            exponent = isDenominator ? 0 : step;
        } else if (below == 0 || above <= Limits::digits) { // A remainder would be a denormal.
            exponent = step;
        }
        return {denominator == 0 || numerator == 0 ? invalid()
                                                   : quieted(exponent == 0 ? value : std::ldexp(value, exponent)),
                isHuge || isTiny};
    }

    /// The size of `quotient` tells which way it was scaled. There is one rounding, also into a denormal.
    static Real finish(Real remainder, Real reciprocal, Real quotient, bool isScaled) {
        if (!isScaled) {
            return std::fma(remainder, reciprocal, quotient);
        }
        const auto sum = fusedWithStickyBit<Wider>(remainder, reciprocal, quotient);
        return static_cast<Real>(std::ldexp(sum, exponentOf(quotient) > bias ? step : -step));
    }

    /// Gives the special cases their results, and the quotient its sign.
    static Real fixUp(Real quotient, Real denominator, Real numerator) {
        if (std::isnan(numerator) || std::isnan(denominator)) {
            return quieted(std::isnan(numerator) ? numerator : denominator);
        }
        if (denominator == 0 || numerator == 0 || std::isinf(denominator) || std::isinf(numerator)) {
            const Real special = numerator / denominator;
            return std::isnan(special) ? invalid() : special;
        }
        // The products underflow and overflow as the rounding mode says.
        const Real sign = std::signbit(denominator) == std::signbit(numerator) ? 1 : -1;
        if (exponentOf(denominator) - exponentOf(numerator) >= bias + Limits::digits) {
            return std::copysign(Limits::min(), sign) * Limits::min();
        }
        return std::isfinite(quotient) ? std::copysign(quotient, sign) : std::copysign(Limits::max(), sign) * 2;
    }
};

// clang-format off
template <class Real>
void addSteps(Emulations& opcodes) {
    using Steps = Division<Real>;
    const std::string type = suffixOf<Real>();
    addVectorOpcodes(opcodes, {
        {"v_div_scale" + type, rare([](Real a, Real b, Real c) { return Steps::scale(a, b, c); })},
        {"v_div_fmas" + type, rare([](Real a, Real b, Real c, bool isScaled) {
            return Steps::finish(a, b, c, isScaled); }).with({.keptSources = 7}), arithmetic, VectorForm::ReadsVcc},
        {"v_div_fixup" + type, rare([](Real a, Real b, Real c) {
            return Steps::fixUp(a, b, c); }).with({.keptSources = 1, .keepsResult = true})},
    });
}
// clang-format on

} // namespace

void addFloatDivision(Emulations& opcodes) {
    addSteps<float>(opcodes);
    addSteps<double>(opcodes);
    const LaneKernel fixUp = rare([](Half quotient, Half denominator, Half numerator) {
                                 // Any f32 beyond the range of f16 overflows as the modes say.
                                 const float finite = std::isfinite(quotient.value) ? quotient.value : 0x1p20F;
                                 return Half{Division<float>::fixUp(finite, denominator, numerator)};
                             }).with({.keptSources = 1, .keepsResult = true});
    addVectorOpcodes(opcodes, {{"v_div_fixup_f16", fixUp, arithmetic, VectorForm::KeepsHalf},
                               {"v_div_fixup_legacy_f16", fixUp, arithmetic, VectorForm::Plain, gfx9}});
}

} // namespace kernelpin::emulator
