#include "harness/verify/number_format.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace kernelpin::verify {
namespace {

using enum NumberFormat::Family;

constexpr std::array<NumberFormat, 15> formats{{
    {NumberType::F16, "f16", Ieee, 16, 11, -14, 65504, 4},
    {NumberType::Bf16, "bf16", Ieee, 16, 8, -126, 0x1.fep127, 7},
    {NumberType::F32, "f32", Ieee, 32, 24, -126, std::numeric_limits<float>::max(), 0},
    {NumberType::F64, "f64", Ieee, 64, 53, -1022, std::numeric_limits<double>::max(), 1},
    {NumberType::I8, "i8", Integer, 8, 7, 0, 127, 8},
    {NumberType::I32, "i32", Integer, 32, 31, 0, 2147483647, 6},
    {NumberType::Fp8, "fp8", FiniteOcp, 8, 4, -6, 448, 9},
    {NumberType::Bf8, "bf8", Ieee, 8, 3, -14, 57344, 10},
    {NumberType::Fp8Fnuz, "fp8_fnuz", Fnuz, 8, 4, -7, 240, 9},
    {NumberType::Bf8Fnuz, "bf8_fnuz", Fnuz, 8, 3, -15, 57344, 10},
    {NumberType::Fp6, "fp6", Finite, 6, 4, 0, 7.5},
    {NumberType::Bf6, "bf6", Finite, 6, 3, -2, 28},
    {NumberType::Fp4, "fp4", Finite, 4, 2, 0, 6},
    {NumberType::E8, "e8", Scale, 8, 1, -126, 0x1p127},
    {NumberType::E5m3, "e5m3", Scale, 8, 4, -14, 114688},
}};

constexpr int doubleFractionBits = 52;
constexpr int doubleBias = 1023;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

// These two stand in for ldexp and ilogb, which would be most of the cost of a comparison.
double powerOfTwo(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + doubleBias) << doubleFractionBits);
}

int exponentOf(double value) {
    return static_cast<int>(std::bit_cast<std::uint64_t>(std::abs(value)) >> doubleFractionBits) - doubleBias;
}

/// Adding a number whose last bit has the weight of the step makes the CPU round there, to even.
double roundToStep(double value, int stepExponent) {
    const double shifter = 1.5 * powerOfTwo(stepExponent + doubleFractionBits);
    return (value + shifter) - shifter;
}

/// For a type with no sign, the bit above it.
std::uint64_t signBitOf(const NumberFormat& format) {
    return std::uint64_t{1} << (format.family == Scale ? format.bits : format.bits - 1);
}

} // namespace

double NumberFormat::round(double value) const {
    if (type == NumberType::F64 || std::isnan(value)) {
        return value;
    }
    if (isInteger()) {
        return roundToStep(std::clamp(value, -largest - 1, largest), 0);
    }
    const double limit = bytes <= 1 ? largest : 2 * largest;
    value = std::clamp(value, -limit, limit);
    const double rounded = roundToStep(value, std::max(exponentOf(value), minExponent) - (precision - 1));
    return std::abs(rounded) > largest ? std::copysign(infinity, value) : rounded;
}

std::uint64_t NumberFormat::encode(double value) const {
    const std::uint64_t signBit = signBitOf(*this);
    if (isInteger()) {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(value)) & (2 * signBit - 1);
    }
    if (std::isnan(value)) {
        return family == Fnuz ? signBit : signBit - 1;
    }
    if (type == NumberType::F64) {
        return std::bit_cast<std::uint64_t>(value);
    }
    const int fractionBits = precision - 1;
    const std::uint64_t sign = std::signbit(value) && (value != 0 || family != Fnuz) ? signBit : 0;
    if (std::isinf(value)) {
        return sign | (signBit - (std::uint64_t{1} << fractionBits));
    }
    // The leading 1 of a normal value carries into the exponent field.
    const int exponent = std::max(exponentOf(value), minExponent);
    const auto significand = static_cast<std::int64_t>(std::abs(value) * powerOfTwo(fractionBits - exponent));
    return sign | ((static_cast<std::int64_t>(exponent - minExponent) << fractionBits) + significand);
}

double NumberFormat::decode(std::uint64_t pattern) const {
    if (type == NumberType::F64) {
        return std::bit_cast<double>(pattern);
    }
    const auto signBit = static_cast<std::int64_t>(signBitOf(*this));
    const std::int64_t magnitude = static_cast<std::int64_t>(pattern) & (signBit - 1);
    const std::int64_t sign = family == Scale ? 0 : static_cast<std::int64_t>(pattern) & signBit;
    if (isInteger()) {
        return static_cast<double>(magnitude - sign);
    }
    if (family == Fnuz && magnitude == 0 && sign != 0) {
        return notANumber;
    }
    const int fractionBits = precision - 1;
    const int steps = std::max(static_cast<int>(magnitude >> fractionBits) - 1, 0);
    const std::int64_t significand = magnitude - (static_cast<std::int64_t>(steps) << fractionBits);
    double value = static_cast<double>(significand) * powerOfTwo(minExponent + steps - fractionBits);
    if (value > largest) {
        value = family == Ieee && significand == std::int64_t{1} << fractionBits ? infinity : notANumber;
    }
    return std::copysign(value, static_cast<double>(-sign));
}

const NumberFormat& formatOf(NumberType type) {
    return formats.at(static_cast<std::size_t>(type));
}

std::optional<NumberType> numberTypeNamed(std::string_view name) {
    const auto* const format = std::ranges::find(formats, name, &NumberFormat::name);
    return format == formats.end() ? std::nullopt : std::optional(format->type);
}

} // namespace kernelpin::verify
