#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>

namespace kernelpin::run {

/// The reference holds values of every type in a double, which is exact for all of them. A complex number takes two.
enum class NumberType { F16, Bf16, F32, F64, I8, I32, Fp8, Bf8, Fp8Fnuz, Bf8Fnuz, Fp6, Bf6, Fp4, E8, E5m3, C32, C64 };

/// Careless rounding carries the payload of this NaN into the sign.
constexpr double everyPayloadBit = std::bit_cast<double>(INT64_MAX);

struct NumberFormat {
    enum class Family {
        Integer,
        Ieee,
        FiniteOcp, ///< No infinity; the largest magnitude is NaN.
        Fnuz,      ///< No infinity; the pattern of negative zero is NaN.
        Finite,    ///< Neither infinity nor NaN.
        Scale,     ///< No sign; all ones are NaN. E8 has no zero: its first code is 2^-127.
    };

    NumberType type;
    std::string_view name;
    Family family;
    unsigned bits;
    int precision;   ///< Significant bits.
    int minExponent; ///< Of the smallest normal value.
    double largest;
    std::uint32_t argumentCode; ///< What a kernel's bias type argument calls it.
    unsigned bytes = bits / 8;  ///< 0 for a type that shares its bytes.

    bool isInteger() const { return family == Family::Integer; }
    /// The precision, the range and the conversions of a complex type are those of one part.
    bool isComplex() const { return type == NumberType::C32 || type == NumberType::C64; }
    unsigned parts() const { return isComplex() ? 2 : 1; }
    const NumberFormat& part() const;
    bool hasNan() const { return !isInteger() && family != Family::Finite; }
    int leastExponent() const { return isInteger() ? 0 : minExponent - precision + 1; }
    int greatestExponent() const { return std::ilogb(largest); }
    double leastStep() const { return std::ldexp(1, leastExponent()); }
    bool isSubnormal(double value) const { return value != 0 && std::abs(value) < std::ldexp(1, minExponent); }
    std::uint64_t bytesOf(std::uint64_t elements) const { return (elements * bits + 7) / 8; }
    /// The fewest elements that end on a byte.
    unsigned elementsInWholeBytes() const { return 8 / std::gcd(bits, 8U); }

    /// The nearest value, ties to even. Integers and floats of up to 8 bits saturate; other types overflow to infinity.
    double round(double value) const;
    /// The bits of a value that the type holds. A NaN keeps its sign and the top of its payload, or is 0 as an integer.
    std::uint64_t encode(double value) const;
    double decode(std::uint64_t pattern) const;

    // The same for many values, on the processor's vector units. The spans have one length.
    void round(std::span<double> values) const;
    void encode(std::span<const double> values, std::span<std::uint64_t> patterns) const;
    void decode(std::span<const std::uint64_t> patterns, std::span<double> values) const;
};

const NumberFormat& formatOf(NumberType type);
std::optional<NumberType> numberTypeNamed(std::string_view name);

} // namespace kernelpin::run
