#pragma once

#include <cstdint>

namespace kernelpin::record {

/// Folds a value into a hash, so that order matters. Where it must not, add the results up.
/// Every saved code digest depends on these exact steps.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15;
    constexpr std::uint64_t scrambler = 0xd6e8feb86659fd93;
    std::uint64_t mixed = (hash + 1) * goldenRatio + value;
    mixed = (mixed ^ (mixed >> 32)) * scrambler;
    return mixed ^ (mixed >> 29);
}

} // namespace kernelpin::record
