#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace kernelpin::run {

/// SplitMix64. Its state only counts, so a loop that draws from it vectorises.
struct Random {
    std::uint64_t state = 0;

    std::uint64_t operator()() {
        std::uint64_t word = state += 0x9E37'79B9'7F4A'7C15;
        word = (word ^ word >> 30) * 0xBF58'476D'1CE4'E5B9;
        word = (word ^ word >> 27) * 0x94D0'49BB'1331'11EB;
        return word ^ word >> 31;
    }

    /// A whole number of either sign, below 2^bits and not zero: a zero would hide its cofactor.
    double draw(int bits) {
        const std::uint64_t word = (*this)();
        // Half of all signs would be a mispredicted branch.
        constexpr std::uint64_t sign = std::uint64_t{1} << 63;
        const auto magnitude = static_cast<double>(std::max<std::int64_t>(word ^ word >> bits << bits, 1));
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) | (word & sign));
    }
};

} // namespace kernelpin::run
