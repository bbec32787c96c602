#pragma once

#include <algorithm>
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
        const auto magnitude = std::max<std::int64_t>(word ^ word >> bits << bits, 1);
        return static_cast<double>(static_cast<std::int64_t>(word) < 0 ? -magnitude : magnitude);
    }
};

} // namespace kernelpin::run
