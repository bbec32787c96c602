#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace kernelpin::solution {

struct Solution;

/// Sizes and strides arrive in arguments of 32 bits.
constexpr std::int64_t largestArgument = 0xffffffff;
/// A buffer descriptor covers one tile, and an offset into it has 32 bits.
constexpr std::int64_t bufferReach = std::int64_t{1} << 32;
/// An offset that no descriptor reaches, and that an instruction's own offset cannot carry past 32 bits.
constexpr unsigned outOfRangeOffset = 0xffff0000;

/// The host counts the elements of a slice of the workspace, and a helper's threads, in 32 bits.
constexpr std::int64_t mostPartialSums = std::int64_t{1} << 31;

/// The problems for which a kernel is right. Its metadata and a library's predicates both come from here.
struct Limits {
    enum Axis : std::uint8_t { M, N, Batch, K };
    enum Tensor : std::uint8_t { A, B, Outputs };

    std::array<std::int64_t, 4> sizes{};     ///< The largest along each axis.
    std::int64_t workgroups = 0;             ///< The most tiles x batches x GlobalSplitU.
    std::optional<std::int64_t> iterations;  ///< Under Stream-K, the most trips of all tiles together.
    std::array<std::int64_t, 3> tileSpans{}; ///< A leading dimension times a tile's lines is fewer bytes than this.
};

/// A dispatch counts its threads in 32 bits. A Stream-K kernel has no grid of tiles, and only
/// numbers them.
constexpr std::int64_t mostWorkgroups(int threads, bool hasGridOfTiles) {
    return largestArgument / (hasGridOfTiles ? threads : 1);
}

Limits limitsOf(const Solution& solution);

} // namespace kernelpin::solution
