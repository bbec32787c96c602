#include "harness/emulator/isa/float_results.hpp"

#include <cfenv>
#include <cmath>

namespace kernelpin::emulator {
namespace {

using enum Mode::Rounding;

bool roundsAwayFromZero(Mode::Rounding rounding, bool isNegative) {
    return rounding == (isNegative ? Down : Up);
}

/// The fields of a float of any width.
struct Fields {
    U64 sign;
    U64 leastNormal;
    U64 infinity = sign - leastNormal;
    U64 one = infinity >> 1 & infinity;

    explicit Fields(LaneType type)
        : sign(U64{1} << (type.bits - 1)), leastNormal(U64{type.leastNormal()} << 32 * (type.dwords() - 1)) {}
};

template <class Change>
void changeResults(LaneType type, LaneResults& results, const Change& change) {
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        const U64 bits = change(results.low[lane] | (type.bits == 64 ? U64{results.high[lane]} << 32 : 0));
        results.low[lane] = static_cast<U32>(bits);
        results.high[lane] = bits >> 32;
    }
}

} // namespace

void runRounding(RunKernel kernel, Mode::Rounding rounding, const LaneArguments& arguments, LaneResults& results) {
    constexpr std::array hostModes{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    std::fesetround(hostModes[static_cast<unsigned>(rounding)]);
    kernel(arguments, results);
    std::fesetround(FE_TONEAREST);
}

void roundSixteenBits(LaneType type, Mode::Rounding rounding, bool clampsOverflow, LaneResults& results) {
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        const float exact = floatOf(results.high[lane]);
        U32 code = type.isBf16 ? narrowToBf16(exact) : narrow<f16>(exact);
        const float nearest = std::abs(type.isBf16 ? widenBf16(code) : widen<f16>(code));
        if (roundsAwayFromZero(rounding, std::signbit(exact))) {
            code += nearest < std::abs(exact) ? 1 : 0;
        } else if (rounding != NearestEven) {
            code -= nearest > std::abs(exact) ? 1 : 0;
        }
        const bool overflows = (code & ~type.sign()) == type.infinity() && std::isfinite(exact);
        results.low[lane] = code - (overflows && clampsOverflow ? 1 : 0);
    }
}

void scaleResult(LaneType type, int exponent, Mode::Rounding rounding, bool clampsOverflow, LaneResults& results) {
    const Fields fields(type);
    changeResults(type, results, [&](U64 bits) -> U64 {
        const U64 sign = bits & fields.sign;
        const U64 magnitude = bits - sign;
        if (magnitude >= fields.infinity) {
            return bits;
        }
        if (magnitude < fields.leastNormal) {
            return 0;
        }
        const U64 scaled = magnitude + static_cast<U64>(exponent) * fields.leastNormal;
        if (scaled < fields.infinity) {
            return sign | (scaled < fields.leastNormal ? 0 : scaled);
        }
        const bool isInfinite = rounding == NearestEven || roundsAwayFromZero(rounding, sign != 0);
        const bool isClamped = clampsOverflow && type.bits == 16;
        return sign | (fields.infinity - (isInfinite && !isClamped ? 0 : 1));
    });
}

void clampResult(LaneType type, bool keepsNan, LaneResults& results) {
    const Fields fields(type);
    changeResults(type, results, [&](U64 bits) -> U64 {
        if ((bits & ~fields.sign) > fields.infinity) {
            return keepsNan ? bits : 0;
        }
        return bits >= fields.sign ? 0 : std::min(bits, fields.one);
    });
}

} // namespace kernelpin::emulator
