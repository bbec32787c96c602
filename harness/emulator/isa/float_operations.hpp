#pragma once

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace kernelpin::emulator {

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == 8, std::uint64_t, std::uint32_t>;

/// What a lane's operand of a floating-point type is computed on as.
template <class Operand>
using RealOf = std::conditional_t<std::is_same_v<Operand, double>, double, float>;

template <class Real>
constexpr BitsOf<Real> quietBit = BitsOf<Real>{1} << (std::numeric_limits<Real>::digits - 2);

template <class Real>
Real quieted(Real value) {
    return std::bit_cast<Real>(std::bit_cast<BitsOf<Real>>(value) | (std::isnan(value) ? quietBit<Real> : 0));
}

// These have no branches, so that loops over lanes vectorise.

/// In IEEE mode a signalling NaN among the sources is the result.
template <class Real>
Real unlessSignalling(Real result, Real a, Real b, bool ieee) {
    const BitsOf<Real> heeded = ieee ? quietBit<Real> : 0;
    const auto unless = [=](Real value, Real otherwise) {
        return (std::isnan(value) ? ~std::bit_cast<BitsOf<Real>>(value) & heeded : 0) != 0 ? value : otherwise;
    };
    return quieted(unless(a, unless(b, result)));
}

/// An integer in the order of the numbers, with -0 below +0.
template <class Real>
auto rankOf(Real value, bool nanIsLeast) {
    using Rank = std::make_signed_t<BitsOf<Real>>;
    using Limits = std::numeric_limits<Rank>;
    const auto bits = std::bit_cast<Rank>(value);
    return std::isnan(value) ? (nanIsLeast ? Limits::min() : Limits::max()) : bits ^ (bits < 0 ? Limits::max() : 0);
}

/// A NaN loses to a number.
template <class Real>
Real maximum(Real a, Real b, bool ieee = false) {
    return unlessSignalling(rankOf(a, true) >= rankOf(b, true) ? a : b, a, b, ieee);
}

template <class Real>
Real minimum(Real a, Real b, bool ieee = false) {
    return unlessSignalling(rankOf(a, false) <= rankOf(b, false) ? a : b, a, b, ieee);
}

/// IEEE 754's minimum and maximum of 2019, which give NaN if either source is one.
template <class Real>
Real unlessNan(Real result, Real a, Real b) {
    return unlessSignalling(std::isnan(a) ? a : (std::isnan(b) ? b : result), a, b, true);
}

/// For an exponent that a normal double can have.
constexpr double twoToThe(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// An f32 with a sticky last bit, so that rounding it again to 16 bits is the same as rounding once.
inline float roundedToOdd(double exact) {
    const auto rounded = static_cast<float>(exact);
    const double excess = std::abs(rounded) - std::abs(exact);
    const std::uint32_t towardsZero = std::bit_cast<std::uint32_t>(rounded) - (excess > 0 ? 1 : 0);
    return std::bit_cast<float>(towardsZero | (std::abs(excess) > 0 ? 1 : 0));
}

/// a * b + c, such that rounding it again to a narrower type is the same as rounding once.
template <class Wide>
Wide fusedWithStickyBit(Wide a, Wide b, Wide c) {
    const Wide fused = std::fma(a, b, c);
    // Two roundings in one direction do no harm.
    if (!std::isfinite(fused) || std::fegetround() != FE_TONEAREST) {
        return fused;
    }
    const Wide product = a * b;
    const Wide sum = product + c;
    const Wide ofC = sum - product;
    const Wide lost = (sum - fused) + ((product - (sum - ofC)) + (c - ofC)) + std::fma(a, b, -product);
    if (lost == 0) {
        return fused;
    }
    const Wide inLastPlaces = std::scalbn(fused, std::numeric_limits<Wide>::digits - 1 - std::ilogb(fused));
    const Wide towards = std::copysign(std::numeric_limits<Wide>::infinity(), lost);
    return std::fmod(inLastPlaces, Wide{2}) != 0 ? fused : std::nextafter(fused, towards);
}

/// Rounds towards zero and saturates. NaN gives 0.
template <class Integer>
Integer toInteger(double value) {
    using Limits = std::numeric_limits<Integer>;
    const double number = std::isnan(value) ? 0 : value;
    return static_cast<Integer>(std::min<double>(std::max<double>(number, Limits::min()), Limits::max()));
}

} // namespace kernelpin::emulator
