// The JSON library converts any number to any type, so 2^32 + 1 would be read as 1, and 1e300 as anything at all.
#pragma once

#include "harness/support/error.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace kernelpin::support {

/// The number, which may be written as `2.0`. Throws an InputError that calls it `name`, to which the caller adds the
/// file's name.
template <typename Whole, typename Json>
Whole wholeNumber(const Json& value, std::string_view name, Whole least = 0,
                  Whole most = std::numeric_limits<Whole>::max()) {
    constexpr double largestExact = 0x1p53;
    const auto fits = [&](auto number) {
        return std::cmp_less_equal(least, number) && std::cmp_less_equal(number, most);
    };
    if (value.is_number_unsigned()) {
        if (const auto number = value.template get<std::uint64_t>(); fits(number)) {
            return static_cast<Whole>(number);
        }
    } else if (value.is_number()) {
        const auto real = value.template get<double>();
        const bool isWhole = value.is_number_integer() || (real == std::trunc(real) && std::abs(real) <= largestExact);
        if (isWhole && fits(value.template get<std::int64_t>())) {
            return static_cast<Whole>(value.template get<std::int64_t>());
        }
    }
    throw InputError(fmt::format("{} must be a whole number from {} to {}", name, least, most));
}

/// The same for a member of an object, which cannot be negative. A missing one throws the library's own exception.
template <typename Whole, typename Json>
Whole wholeNumberAt(const Json& object, const char* key) {
    return wholeNumber<Whole>(object.at(key), key);
}

/// The same for one that is 0 if it is missing.
template <typename Whole, typename Json>
Whole wholeNumberOrZero(const Json& object, const char* key) {
    return wholeNumber<Whole>(object.value(key, Json(0)), key);
}

} // namespace kernelpin::support
