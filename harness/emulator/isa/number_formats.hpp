#pragma once

#include <bit>
#include <cstdint>

namespace kernelpin::emulator {

// The conversions have no branches, so that loops over lanes vectorise.

constexpr std::uint32_t f32Sign = 0x8000'0000;
constexpr std::uint32_t f32Infinity = 0x7F80'0000;
constexpr std::uint32_t f32Nan = 0x7FC0'0000;
constexpr unsigned f32MantissaBits = 23;
constexpr int f32Bias = 127;

constexpr std::uint32_t bitsOf(float value) {
    return std::bit_cast<std::uint32_t>(value);
}

constexpr float floatOf(std::uint32_t bits) {
    return std::bit_cast<float>(bits);
}

constexpr float powerOfTwo(int exponent) {
    return floatOf(static_cast<std::uint32_t>(exponent + f32Bias) << f32MantissaBits);
}

constexpr std::uint32_t flushDenormal(std::uint32_t f32Bits) {
    return (f32Bits & f32Infinity) == 0 ? f32Bits & f32Sign : f32Bits;
}

/// A floating-point format no wider than f32. The templates below need one with fewer exponent bits.
struct SmallFloat {
    enum class Specials {
        Ieee,      ///< The top exponent holds infinity and NaNs.
        NanOnTop,  ///< No infinity; the largest magnitude is NaN.
        NanAtZero, ///< No infinity; minus zero is NaN (FNUZ).
        None,      ///< Every code is a number.
    };

    unsigned exponentBits;
    unsigned mantissaBits;
    int bias;
    Specials specials;

    constexpr unsigned signPosition() const { return exponentBits + mantissaBits; }
    constexpr std::uint32_t sign() const { return 1U << signPosition(); }
    constexpr std::uint32_t topExponent() const { return sign() - (1U << mantissaBits); }
    constexpr unsigned droppedBits() const { return f32MantissaBits - mantissaBits; }
    constexpr std::uint32_t rebias() const { return static_cast<std::uint32_t>(f32Bias - bias) << f32MantissaBits; }
    /// The power of two that the smallest denormal is.
    constexpr int leastExponent() const { return 1 - bias - static_cast<int>(mantissaBits); }
};

constexpr SmallFloat f16{5, 10, 15, SmallFloat::Specials::Ieee};
constexpr SmallFloat fp8Ocp{4, 3, 7, SmallFloat::Specials::NanOnTop};
constexpr SmallFloat bf8Ocp{5, 2, 15, SmallFloat::Specials::Ieee};
constexpr SmallFloat fp8Fnuz{4, 3, 8, SmallFloat::Specials::NanAtZero};
constexpr SmallFloat bf8Fnuz{5, 2, 16, SmallFloat::Specials::NanAtZero};

/// The value in the low bits of `bits`. The bits above it are ignored.
template <SmallFloat Format>
constexpr float widen(std::uint32_t bits) {
    const std::uint32_t magnitude = bits & (Format.sign() - 1);
    const std::uint32_t sign = (bits & Format.sign()) << (31 - Format.signPosition());
    const std::uint32_t normal = (magnitude << Format.droppedBits()) + Format.rebias();
    const float denormal =
        static_cast<float>(static_cast<std::int32_t>(magnitude)) * powerOfTwo(Format.leastExponent());
    std::uint32_t result = magnitude >> Format.mantissaBits == 0 ? bitsOf(denormal) : normal;
    if constexpr (Format.specials == SmallFloat::Specials::Ieee) {
        result |= magnitude >= Format.topExponent() ? f32Infinity : 0;
    } else if constexpr (Format.specials == SmallFloat::Specials::NanOnTop) {
        result = magnitude == Format.sign() - 1 ? f32Nan : result;
    } else if constexpr (Format.specials == SmallFloat::Specials::NanAtZero) {
        result = (bits & (2 * Format.sign() - 1)) == Format.sign() ? f32Nan : result;
    }
    return floatOf(result | sign);
}

/// Rounds to nearest even. It does not saturate: too large a value gives infinity, or NaN where there is none.
template <SmallFloat Format>
constexpr std::uint32_t narrow(float value) {
    static_assert(Format.specials != SmallFloat::Specials::None);
    const std::uint32_t magnitude = bitsOf(value) & ~f32Sign;
    const std::uint32_t sign = (bitsOf(value) & f32Sign) >> (31 - Format.signPosition());
    // Adding a number whose last place is the smallest denormal makes the host do the rounding.
    constexpr float shifter = powerOfTwo(Format.leastExponent() + static_cast<int>(f32MantissaBits));
    const std::uint32_t denormal = bitsOf(floatOf(magnitude) + shifter) - bitsOf(shifter);
    const std::uint32_t half = (1U << (Format.droppedBits() - 1)) - 1 + (magnitude >> Format.droppedBits() & 1);
    const std::uint32_t normal = (magnitude - Format.rebias() + half) >> Format.droppedBits();
    const std::uint32_t rounded = magnitude < bitsOf(powerOfTwo(1 - Format.bias)) ? denormal : normal;
    if constexpr (Format.specials == SmallFloat::Specials::Ieee) {
        const std::uint32_t payload = ((magnitude | f32Nan) & ~f32Infinity) >> Format.droppedBits();
        return sign | (magnitude > f32Infinity ? payload : 0) |
               (rounded < Format.topExponent() ? rounded : Format.topExponent());
    } else if constexpr (Format.specials == SmallFloat::Specials::NanOnTop) {
        return sign | (rounded < Format.sign() ? rounded : Format.sign() - 1);
    } else {
        const std::uint32_t finite = rounded == 0 ? 0 : sign | rounded;
        return rounded < Format.sign() ? finite : Format.sign();
    }
}

constexpr std::uint32_t flushF16Denormal(std::uint32_t bits) {
    return (bits & f16.topExponent()) == 0 ? bits & f16.sign() : bits;
}

constexpr float widenBf16(std::uint32_t bits) {
    return floatOf(bits << 16);
}

constexpr std::uint32_t narrowToBf16(float value) {
    const std::uint32_t bits = bitsOf(value);
    const bool isNan = (bits & ~f32Sign) > f32Infinity;
    return (isNan ? bits | f32Nan : bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

} // namespace kernelpin::emulator
