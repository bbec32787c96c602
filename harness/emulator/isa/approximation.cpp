#include "harness/emulator/isa/approximation.hpp"

#include "harness/emulator/code/lanes.hpp"
#include "harness/emulator/code/vectorised.hpp"
#include "harness/emulator/isa/float_operations.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <tuple>

namespace kernelpin::emulator {
namespace {

/// The reduction is exact, so that whole and half turns give zero.
double sineOfTurns(double turns, bool isCosine) {
    if (!std::isfinite(turns)) {
        return std::isnan(turns) ? quieted(turns) : -std::numeric_limits<double>::quiet_NaN();
    }
    const double angle = std::remainder(turns, 1);
    const double fromZero = isCosine ? 0.25 - std::abs(angle) : std::min(std::abs(angle), 0.5 - std::abs(angle));
    if (fromZero == 0) {
        return turns == 0 ? turns : 0;
    }
    return std::sin(2 * std::numbers::pi * (isCosine ? fromZero : std::copysign(fromZero, angle)));
}

double trueResult(Approximated function, double input) {
    switch (function) {
    case Approximated::Reciprocal: return 1 / input;
    case Approximated::ReciprocalRoot: return 1 / std::sqrt(input);
    case Approximated::Root: return std::sqrt(input);
    case Approximated::Exponential: return std::exp2(std::isfinite(input) ? std::min(input, 1000.5) : input);
    case Approximated::Logarithm: return std::log2(input);
    case Approximated::Sine: return sineOfTurns(input, false);
    case Approximated::Cosine: return sineOfTurns(input, true);
    case Approximated::Tanh: break;
    }
    return std::tanh(input);
}

bool isPowerOfTwo(double normal) {
    constexpr unsigned signAndExponentBits = 12;
    return std::bit_cast<std::uint64_t>(normal) << signAndExponentBits == 0;
}

/// Newton's iteration cannot reach the right reciprocal of such a number from below, so the hardware gives it at once.
bool hasMantissaOfOnes(double input, const Promise& promise) {
    constexpr int doubleBits = std::numeric_limits<double>::digits - 1;
    const std::uint64_t ones = lowBits(promise.mantissaBits) << (doubleBits - promise.mantissaBits);
    return (std::bit_cast<std::uint64_t>(input) & lowBits(doubleBits)) == ones;
}

bool errsAwayFromZero(double input, std::uint32_t seed) {
    constexpr std::uint64_t goldenRatio = 0x9E37'79B9'7F4A'7C15;
    const auto bits = std::bit_cast<std::uint64_t>(std::abs(input));
    std::uint64_t mixed = (bits ^ bits >> 32 ^ seed * goldenRatio) * goldenRatio;
    mixed = (mixed ^ mixed >> 32) * goldenRatio;
    return mixed >> 63 != 0;
}

double worstResult(Approximated function, double input, const Promise& promise, std::uint32_t seed) {
    const double result = trueResult(function, input);
    if (result == 0 || !std::isfinite(result)) {
        return result;
    }
    if (promise.isExactAtPowersOfTwo && isPowerOfTwo(function == Approximated::Logarithm ? input : result)) {
        return result;
    }
    // Two steps reach the last place of a denormal double, and are much faster than ldexp.
    const auto scaled = [](double value, int exponent) {
        return value * twoToThe(exponent / 2) * twoToThe(exponent - exponent / 2);
    };
    const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(result) << 1 >> 53) - 1023;
    const int lastPlace = std::max(exponent, promise.leastNormalExponent) - promise.mantissaBits;
    const double ulps = scaled(std::abs(result), -lastPlace);
    // A branch on the side would be mispredicted every other time.
    const std::array sides{std::ceil(ulps - promise.ulps), std::floor(ulps + promise.ulps)};
    double worst = sides[static_cast<std::size_t>(errsAwayFromZero(input, seed))];
    if (function == Approximated::Reciprocal && hasMantissaOfOnes(input, promise)) {
        worst = std::ceil(ulps);
    }
    // What lies far below the least denormal is zero on either side.
    return std::copysign(ulps < 0.25 ? 0 : scaled(std::max(worst, 0.0), lastPlace), result);
}

} // namespace

double approximate(Approximated function, double input, const Promise& promise, std::uint32_t seed) {
    // A division of scalars gives every lane the same input.
    const std::tuple question(function, std::bit_cast<std::uint64_t>(input), promise.mantissaBits, promise.ulps, seed);
    thread_local std::remove_const_t<decltype(question)> lastQuestion;
    thread_local double lastAnswer = 0;
    if (question != lastQuestion) {
        lastQuestion = question;
        lastAnswer = vectorised<&worstResult>()(function, input, promise, seed);
    }
    return lastAnswer;
}

} // namespace kernelpin::emulator
