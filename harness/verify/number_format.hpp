#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kernelpin::verify {

/// The reference holds values of every type in a double, which is exact for all of them.
enum class NumberType { F16, Bf16, F32, F64, I8, I32, Fp8, Bf8, Fp8Fnuz, Bf8Fnuz };

struct NumberFormat {
    enum class Family {
        Integer,
        Ieee,
        FiniteOcp, ///< No infinity; the largest magnitude is NaN.
        Fnuz,      ///< No infinity; the pattern of negative zero is NaN.
    };

    NumberType type;
    std::string_view name;
    Family family;
    unsigned bytes;
    int precision;   ///< Significant bits.
    int minExponent; ///< Of the smallest normal value.
    double largest;
    std::uint32_t argumentCode; ///< What a kernel's bias type argument calls it.

    bool isInteger() const { return family == Family::Integer; }

    /// The nearest value, ties to even. Integers and 8-bit floats saturate; other types overflow to infinity.
    double round(double value) const;
    /// The bits of a value that the type holds. A NaN gets every payload bit.
    std::uint64_t encode(double value) const;
    double decode(std::uint64_t bits) const;
};

const NumberFormat& formatOf(NumberType type);
std::optional<NumberType> numberTypeNamed(std::string_view name);

} // namespace kernelpin::verify
