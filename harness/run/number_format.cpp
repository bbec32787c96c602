#include "harness/run/number_format.hpp"

#include "harness/emulator/code/vectorised.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace kernelpin::run {
namespace {

using enum NumberFormat::Family;

constexpr std::array<NumberFormat, 17> formats{{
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
    {NumberType::C32, "c32", Ieee, 64, 24, -126, std::numeric_limits<float>::max(), 2},
    {NumberType::C64, "c64", Ieee, 128, 53, -1022, std::numeric_limits<double>::max(), 3},
}};

constexpr int doubleFractionBits = 52;
constexpr int doubleBias = 1023;
constexpr double infinity = std::numeric_limits<double>::infinity();

// These two stand in for ldexp and ilogb, which would be most of the cost of a comparison.
double powerOfTwo(std::int64_t exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + doubleBias) << doubleFractionBits);
}

std::int64_t exponentOf(double value) {
    return static_cast<std::int64_t>(std::bit_cast<std::uint64_t>(std::abs(value)) >> doubleFractionBits) - doubleBias;
}

/// Adding a number whose last bit has the weight of the step makes the CPU round there, to even.
double roundToStep(double value, std::int64_t stepExponent) {
    const double shifter = 1.5 * powerOfTwo(stepExponent + doubleFractionBits);
    return (value + shifter) - shifter;
}

// Before AVX-512, no vector instruction converts between doubles and 64-bit integers. From 2^52 up, a double's low bits
// are a whole number, so these do it for numbers from 0 to below that.
constexpr double wholeNumberShifter = 0x1p52;

std::int64_t wholePartOf(double value) {
    const double nearest = value + wholeNumberShifter;
    const std::int64_t whole = std::bit_cast<std::int64_t>(nearest) - std::bit_cast<std::int64_t>(wholeNumberShifter);
    return nearest - wholeNumberShifter > value ? whole - 1 : whole;
}

double doubleOf(std::int64_t whole) {
    return std::bit_cast<double>(whole | std::bit_cast<std::int64_t>(wholeNumberShifter)) - wholeNumberShifter;
}

/// Nor does one shift a 64-bit integer with its sign.
std::int64_t shiftedRight(std::int64_t bits, std::int64_t count) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(bits) >> count);
}

/// For a type with no sign, the bit above it.
std::uint64_t signBitOf(const NumberFormat& format) {
    return std::uint64_t{1} << (format.family == Scale ? format.bits : format.bits - 1);
}

/// A float narrower than f64. Its functions choose between values and never branch, so that loops over them vectorise.
class NarrowFloat {
public:
    explicit NarrowFloat(const NumberFormat& format)
        : signBit_(static_cast<std::int64_t>(signBitOf(format))), fractionBits_(format.precision - 1),
          minExponent_(format.minExponent), largest_(format.largest),
          limit_(format.bytes <= 1 ? largest_ : 2 * largest_), firstCode_(format.precision == 1 ? 0.5 : 0),
          infinity_(signBit_ - (std::int64_t{1} << fractionBits_)), negativeZero_(format.family == Fnuz ? 0 : signBit_),
          storedSign_(format.family == Scale ? 0 : signBit_),
          infiniteMagnitude_(format.family == Ieee ? infinity_ : -1),
          zeroIsNan_(format.family == Fnuz ? signBit_ : -1) {}

    double round(double value) const {
        const double magnitude = std::abs(value);
        const double held = std::copysign(magnitude > limit_ ? limit_ : magnitude, value);
        const double rounded = roundToStep(held, heldExponentOf(held) - fractionBits_);
        return std::isnan(value) ? value : (std::abs(rounded) > largest_ ? std::copysign(infinity, value) : rounded);
    }

    std::uint64_t encode(double value) const {
        const bool isFinite = std::abs(value) < infinity;
        const double magnitude = isFinite ? std::abs(value) : 0;
        const std::int64_t sign = std::bit_cast<std::int64_t>(value) < 0 ? (value != 0 ? signBit_ : negativeZero_) : 0;
        // The leading 1 of a normal value carries into the exponent field.
        const std::int64_t exponent = heldExponentOf(magnitude);
        const std::int64_t significand = wholePartOf(magnitude * powerOfTwo(fractionBits_ - exponent));
        const std::int64_t finite = ((exponent - minExponent_) << fractionBits_) + significand;
        const std::int64_t payload =
            shiftedRight(std::bit_cast<std::int64_t>(value), doubleFractionBits - fractionBits_) & fractionMask();
        const std::int64_t nan = infiniteMagnitude_ < 0 ? signBit_ - 1 : infinity_ | std::max<std::int64_t>(payload, 1);
        const std::int64_t special = std::isnan(value) ? (zeroIsNan_ < 0 ? nan : zeroIsNan_) : infinity_;
        return (sign & storedSign_) | (isFinite ? finite : special);
    }

    double decode(std::uint64_t pattern) const {
        const std::int64_t magnitude = static_cast<std::int64_t>(pattern) & (signBit_ - 1);
        const std::int64_t sign = static_cast<std::int64_t>(pattern) & storedSign_;
        const std::int64_t steps = std::max<std::int64_t>(shiftedRight(magnitude, fractionBits_) - 1, 0);
        const std::int64_t significand = magnitude - (steps << fractionBits_);
        const double finite =
            (magnitude == 0 ? firstCode_ : doubleOf(significand)) * powerOfTwo(minExponent_ + steps - fractionBits_);
        // With no payload, this is infinity.
        const auto special =
            std::bit_cast<double>(std::bit_cast<std::int64_t>(infinity) | (magnitude & fractionMask())
                                                                              << (doubleFractionBits - fractionBits_));
        const double value = finite > largest_ ? (infiniteMagnitude_ < 0 ? everyPayloadBit : special) : finite;
        return (sign | magnitude) == zeroIsNan_ ? everyPayloadBit : (sign != 0 ? -value : value);
    }

private:
    std::int64_t fractionMask() const { return (std::int64_t{1} << fractionBits_) - 1; }

    std::int64_t heldExponentOf(double value) const {
        const std::int64_t exponent = exponentOf(value);
        return exponent < minExponent_ ? minExponent_ : exponent;
    }

    std::int64_t signBit_;
    std::int64_t fractionBits_;
    std::int64_t minExponent_;
    double largest_;
    double limit_;     ///< What a greater value rounds as.
    double firstCode_; ///< Its significand.
    // Patterns. -1 matches none.
    std::int64_t infinity_;
    std::int64_t negativeZero_;
    std::int64_t storedSign_;
    std::int64_t infiniteMagnitude_;
    std::int64_t zeroIsNan_;
};

void roundAll(const NumberFormat& format, std::span<double> values) {
    if (format.isInteger()) {
        std::ranges::transform(values, values.begin(), [largest = format.largest](double value) {
            return std::isnan(value) ? value : roundToStep(std::clamp(value, -largest - 1, largest), 0);
        });
    } else if (format.type != NumberType::F64) {
        std::ranges::transform(values, values.begin(),
                               [as = NarrowFloat(format)](double value) { return as.round(value); });
    }
}

void encodeAll(const NumberFormat& format, std::span<const double> values, std::uint64_t* patterns) {
    const std::uint64_t signBit = signBitOf(format);
    if (format.isInteger()) {
        std::ranges::transform(values, patterns, [=](double value) {
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::isnan(value) ? 0 : value)) &
                   (2 * signBit - 1);
        });
    } else if (format.type == NumberType::F64) {
        std::ranges::transform(values, patterns, [](double value) { return std::bit_cast<std::uint64_t>(value); });
    } else {
        std::ranges::transform(values, patterns, [as = NarrowFloat(format)](double value) { return as.encode(value); });
    }
}

void decodeAll(const NumberFormat& format, std::span<const std::uint64_t> patterns, double* values) {
    if (format.isInteger()) {
        std::ranges::transform(patterns, values, [signBit = signBitOf(format)](std::uint64_t pattern) {
            return static_cast<double>(static_cast<std::int64_t>((pattern & (signBit - 1)) - (pattern & signBit)));
        });
    } else if (format.type == NumberType::F64) {
        std::ranges::transform(patterns, values, [](std::uint64_t pattern) { return std::bit_cast<double>(pattern); });
    } else {
        std::ranges::transform(patterns, values,
                               [as = NarrowFloat(format)](std::uint64_t pattern) { return as.decode(pattern); });
    }
}

} // namespace

const NumberFormat& NumberFormat::part() const {
    return isComplex() ? formatOf(type == NumberType::C32 ? NumberType::F32 : NumberType::F64) : *this;
}

double NumberFormat::round(double value) const {
    roundAll(part(), {&value, 1});
    return value;
}

std::uint64_t NumberFormat::encode(double value) const {
    std::uint64_t pattern = 0;
    encodeAll(part(), {&value, 1}, &pattern);
    return pattern;
}

double NumberFormat::decode(std::uint64_t pattern) const {
    double value = 0;
    decodeAll(part(), {&pattern, 1}, &value);
    return value;
}

void NumberFormat::round(std::span<double> values) const {
    static const auto run = emulator::vectorised<&roundAll>();
    run(part(), values);
}

void NumberFormat::encode(std::span<const double> values, std::span<std::uint64_t> patterns) const {
    static const auto run = emulator::vectorised<&encodeAll>();
    run(part(), values, patterns.data());
}

void NumberFormat::decode(std::span<const std::uint64_t> patterns, std::span<double> values) const {
    static const auto run = emulator::vectorised<&decodeAll>();
    run(part(), patterns, values.data());
}

const NumberFormat& formatOf(NumberType type) {
    return formats.at(static_cast<std::size_t>(type));
}

std::optional<NumberType> numberTypeNamed(std::string_view name) {
    const auto* const format = std::ranges::find(formats, name, &NumberFormat::name);
    return format == formats.end() ? std::nullopt : std::optional(format->type);
}

} // namespace kernelpin::run
