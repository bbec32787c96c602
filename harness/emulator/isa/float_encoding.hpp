// Conversions for a format that is known only at run time, or with a rounding that number_formats.hpp lacks.
#pragma once

#include "harness/emulator/isa/number_formats.hpp"

namespace kernelpin::emulator {

constexpr SmallFloat f32Format{8, 23, 127, SmallFloat::Specials::Ieee};
constexpr SmallFloat bf16Format{8, 7, 127, SmallFloat::Specials::Ieee};
constexpr SmallFloat fp6{2, 3, 1, SmallFloat::Specials::None};
constexpr SmallFloat bf6{3, 2, 3, SmallFloat::Specials::None};
constexpr SmallFloat fp4{2, 1, 1, SmallFloat::Specials::None};
/// gfx1250's wide scale. It has no sign: its byte is the magnitude alone.
constexpr SmallFloat e5m3{5, 3, 15, SmallFloat::Specials::NanOnTop};

constexpr unsigned bitsIn(const SmallFloat& format) {
    return format.signPosition() + 1;
}

constexpr std::uint32_t largestCodeOf(const SmallFloat& format) {
    switch (format.specials) {
    case SmallFloat::Specials::Ieee: return format.topExponent() - 1;
    case SmallFloat::Specials::NanOnTop: return format.sign() - 2;
    default: return format.sign() - 1;
    }
}

/// The one NaN that the hardware gives in a format of 8 bits.
constexpr std::uint8_t byteNanOf(const SmallFloat& format) {
    switch (format.specials) {
    case SmallFloat::Specials::Ieee: return 0xFE;
    case SmallFloat::Specials::NanOnTop: return 0xFF;
    default: return 0x80;
    }
}

/// What becomes of a value that is too large. A format with neither infinity nor NaN always saturates.
enum class Saturation : std::uint8_t {
    None,   ///< It gives infinity, or NaN where there is none.
    Finite, ///< It gives the largest number, unless it was infinite.
    All,
};

struct Narrowing {
    enum class Direction : std::uint8_t { NearestEven, TowardsZero, Stochastic };

    Direction direction = Direction::NearestEven;
    Saturation saturation = Saturation::None;
    /// The top `randomBits` of `random` are added below the last place, and the sum is cut off there.
    std::uint8_t randomBits = 0;
    std::uint32_t random = 0;
};

/// Rounds stochastically. The adder is as wide as the bits that are dropped from a normal number.
constexpr Narrowing stochastic(const SmallFloat& from, const SmallFloat& to, std::uint32_t random,
                               Saturation saturation) {
    return {Narrowing::Direction::Stochastic, saturation,
            static_cast<std::uint8_t>(from.mantissaBits - to.mantissaBits), random};
}

/// The step of v_prng_b32, which also gives each further element of a stochastic conversion its random bits.
constexpr std::uint32_t nextRandom(std::uint32_t random) {
    constexpr std::uint32_t polynomial = 197;
    return random << 1 ^ (random >> 31 != 0 ? polynomial : 0);
}

/// The value of the code in the low bits of `bits`. A NaN comes back quiet.
double decodeFloat(const SmallFloat& format, std::uint32_t bits);

/// A NaN keeps its sign and the top of its payload in formats of 16 bits or more, and is one fixed code in those of 8.
/// Without a code for it, it saturates.
std::uint32_t encodeFloat(const SmallFloat& format, double value, const Narrowing& narrowing = {});

} // namespace kernelpin::emulator
