#include "harness/gemm/grid/stream_k.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace kernelpin::gemm {
namespace {

std::uint64_t ceilingOf(std::uint64_t dividend, std::uint64_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

/// In hundredths of the model's unit, so that equal costs compare equal.
std::uint64_t predictedCost(std::uint64_t tiles, std::uint32_t iterationsPerTile, std::uint32_t grid) {
    constexpr std::uint64_t launchCost = 1334;
    constexpr std::uint64_t partialStoreCost = 547;
    constexpr std::uint64_t iterationCost = 417;
    constexpr std::uint64_t fixUpCost = 1859;
    const std::uint64_t iterations = ceilingOf(tiles * iterationsPerTile, grid);
    const std::uint64_t otherSharers = ceilingOf(iterationsPerTile, iterations) - 1;
    return launchCost + (otherSharers > 0 ? partialStoreCost : 0) + iterationCost * iterations +
           fixUpCost * otherSharers;
}

/// With this many tiles left over at this depth, it pays to split only those.
struct Threshold {
    double depth;
    double tiles;
};

constexpr std::array<Threshold, 12> thresholds{{{512, 304},
                                                {768, 201},
                                                {1024, 75},
                                                {1536, 40},
                                                {2048, 30},
                                                {3072, 21},
                                                {4096, 14},
                                                {5120, 11},
                                                {6144, 9},
                                                {7168, 8},
                                                {8192, 5},
                                                {16384, 4}}};
/// The thresholds were measured on a device with this many compute units, and are used for no other.
constexpr std::uint32_t measuredComputeUnits = 304;

} // namespace

std::uint32_t predictGrid(std::uint64_t tiles, std::uint32_t iterationsPerTile, std::uint32_t computeUnits) {
    std::uint32_t best = 1;
    for (std::uint32_t grid = 2; grid <= computeUnits; ++grid) {
        if (predictedCost(tiles, iterationsPerTile, grid) < predictedCost(tiles, iterationsPerTile, best)) {
            best = grid;
        }
    }
    return best;
}

std::uint32_t predictFullTiles(std::uint64_t tiles, std::uint32_t grid, std::uint64_t depth,
                               std::uint32_t computeUnits) {
    if (tiles % grid == 0 || computeUnits != measuredComputeUnits) {
        return 0;
    }
    const auto k = static_cast<double>(depth);
    const auto* const above = std::ranges::upper_bound(thresholds, k, {}, &Threshold::depth);
    if (above == thresholds.begin()) {
        return 1;
    }
    const Threshold& below = *std::prev(above);
    const double threshold = above == thresholds.end() ? below.tiles
                                                       : std::lerp(below.tiles, above->tiles,
                                                                   (k - below.depth) / (above->depth - below.depth));
    return static_cast<double>(tiles % grid) >= threshold ? 0 : 1;
}

StreamKShares shareOut(int mode, std::uint32_t tiles, std::uint32_t iterationsPerTile, std::uint32_t grid,
                       std::uint32_t fullTiles) {
    StreamKShares shares{.grid = grid, .tiles = tiles, .iterationsPerTile = iterationsPerTile, .splitTiles = tiles};
    if (mode == 1) {
        shares.iterationsPerWorkgroup = ceilingOf(std::uint64_t{tiles} * iterationsPerTile, grid);
        return shares;
    }
    shares.splitTiles = tiles % grid == 0 ? grid : std::min(grid * fullTiles + tiles % grid, tiles);
    shares.iterationsPerWorkgroup = shares.splitTiles * iterationsPerTile / grid;
    shares.extraIterations = shares.splitTiles * iterationsPerTile % grid;
    return shares;
}

Reciprocal reciprocalOf(std::uint32_t divisor) {
    __extension__ using Wide = unsigned __int128;
    constexpr unsigned wordBits = 32;
    // The least shift at which rounding the factor up cannot lift the worst dividend, the largest that is one short of
    // a multiple, to the next quotient.
    const Wide worstDividend = (Wide{1} << wordBits) / divisor * divisor - 1;
    for (std::uint32_t shift = 0;; ++shift) {
        const Wide power = Wide{1} << (wordBits + shift);
        const Wide factor = (power + divisor - 1) / divisor;
        if ((factor * divisor - power) * worstDividend < power) {
            return {.factor = static_cast<std::uint32_t>(factor), .shift = shift, .adds = factor >> wordBits != 0};
        }
    }
}

} // namespace kernelpin::gemm
