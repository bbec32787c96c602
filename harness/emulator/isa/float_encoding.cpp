#include "harness/emulator/isa/float_encoding.hpp"

#include "harness/emulator/code/lanes.hpp"
#include "harness/emulator/isa/bit_operations.hpp"

#include <algorithm>
#include <cmath>

namespace kernelpin::emulator {
namespace {

using Specials = SmallFloat::Specials;
using Direction = Narrowing::Direction;

constexpr int f64MantissaBits = 52;
constexpr int f64Bias = 1023;
constexpr U64 f64Infinity = 0x7FF0'0000'0000'0000;
constexpr U64 f64Nan = 0x7FF8'0000'0000'0000;

U32 nanOf(const SmallFloat& format, U32 sign, U64 bits) {
    if (format.specials == Specials::None) {
        return sign | largestCodeOf(format);
    }
    const auto payload = static_cast<U32>((bits & lowBits(f64MantissaBits)) >> (f64MantissaBits - format.mantissaBits));
    return bitsIn(format) < 16 ? byteNanOf(format)
                               : sign | format.topExponent() | 1U << (format.mantissaBits - 1) | payload;
}

/// `rest` is the part below the last place, as a fraction of 2^64.
bool roundsAway(const Narrowing& narrowing, bool isOdd, U64 rest) {
    constexpr U64 half = U64{1} << 63;
    switch (narrowing.direction) {
    case Direction::NearestEven: return rest > half || (rest == half && isOdd);
    case Direction::TowardsZero: return false;
    case Direction::Stochastic: break;
    }
    const unsigned bits = narrowing.randomBits;
    return ((rest >> (64 - bits)) + (narrowing.random >> (32 - bits))) >> bits != 0;
}

} // namespace

double decodeFloat(const SmallFloat& format, U32 bits) {
    const U32 magnitude = bits & (format.sign() - 1);
    const U64 sign = (bits & format.sign()) != 0 ? U64{1} << 63 : 0;
    const U64 mantissa = magnitude & lowBits(format.mantissaBits);
    if (format.specials == Specials::Ieee && magnitude > largestCodeOf(format)) {
        return std::bit_cast<double>(sign | (mantissa == 0 ? f64Infinity : f64Nan) |
                                     mantissa << (f64MantissaBits - format.mantissaBits));
    }
    if (magnitude > largestCodeOf(format) || (format.specials == Specials::NanAtZero && magnitude == 0 && sign != 0)) {
        return std::bit_cast<double>(sign | f64Nan);
    }
    const U32 exponent = magnitude >> format.mantissaBits;
    const U64 lastPlace = f64Bias + format.leastExponent() + std::max(exponent, 1U) - 1;
    const U64 significand = mantissa | (exponent == 0 ? 0 : U64{1} << format.mantissaBits);
    return static_cast<double>(significand) * std::bit_cast<double>(sign | lastPlace << f64MantissaBits);
}

U32 encodeFloat(const SmallFloat& format, double value, const Narrowing& narrowing) {
    const auto bits = std::bit_cast<U64>(value);
    const U32 sign = std::signbit(value) ? format.sign() : 0;
    if (std::isnan(value)) {
        return nanOf(format, sign, bits);
    }
    const int field = static_cast<int>((bits & f64Infinity) >> f64MantissaBits);
    const U64 significand = (bits & lowBits(f64MantissaBits)) | (field == 0 ? 0 : U64{1} << f64MantissaBits);
    const int lastPlace = std::max(field - f64Bias - static_cast<int>(format.mantissaBits), format.leastExponent());
    const int dropped = std::min(lastPlace - (field - f64Bias - f64MantissaBits), 127);
    const U64 kept = dropped < 64 ? significand >> dropped : 0;
    const U64 rest = dropped < 64 ? significand << (64 - dropped) : significand >> (dropped - 64) | (value != 0);
    const U64 code = (static_cast<U64>(lastPlace - format.leastExponent()) << format.mantissaBits) + kept +
                     (roundsAway(narrowing, kept % 2 != 0, rest) ? 1 : 0);
    if (code <= largestCodeOf(format)) {
        return code == 0 && format.specials == Specials::NanAtZero ? 0 : sign | code;
    }
    const bool staysFinite =
        narrowing.saturation == Saturation::Finite || narrowing.direction == Direction::TowardsZero;
    const bool saturates = format.specials == Specials::None || narrowing.saturation == Saturation::All ||
                           (staysFinite && std::isfinite(value));
    return sign | (largestCodeOf(format) + (saturates ? 0 : 1));
}

} // namespace kernelpin::emulator
