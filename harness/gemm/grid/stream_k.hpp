#pragma once

#include <cstdint>

// What a host library works out before it launches a Stream-K kernel. An iteration is one trip of one tile.
namespace kernelpin::gemm {

/// The grid of least predicted time, by Tensile 4.42's cost model, searched from 1 to `computeUnits`.
/// The model counts the tiles of one batch.
std::uint32_t predictGrid(std::uint64_t tiles, std::uint32_t iterationsPerTile, std::uint32_t computeUnits);

/// Tensile 4.42's tile-count model: whether the two-tile modes split a further tile for each workgroup (1), or only the
/// tiles that are left over (0). `depth` is K, rounded up to DepthU.
std::uint32_t predictFullTiles(std::uint64_t tiles, std::uint32_t grid, std::uint64_t depth,
                               std::uint32_t computeUnits);

/// How the iterations are dealt out.
struct StreamKShares {
    std::uint32_t grid = 1;
    std::uint32_t tiles = 1;
    std::uint32_t iterationsPerTile = 1;
    std::uint32_t splitTiles = 1;             ///< The others are dealt out whole.
    std::uint32_t iterationsPerWorkgroup = 1; ///< Of the split tiles.
    std::uint32_t extraIterations = 0;        ///< So many workgroups have one more.
};

/// `mode` is TensileLite's StreamK, from 1 to 3.
StreamKShares shareOut(int mode, std::uint32_t tiles, std::uint32_t iterationsPerTile, std::uint32_t grid,
                       std::uint32_t fullTiles);

/// Constants that turn a division into a multiplication: n / d = (mulhi(n, factor) + (adds ? n : 0)) >> shift.
struct Reciprocal {
    std::uint32_t factor = 0;
    std::uint32_t shift = 0;
    bool adds = false; ///< The true factor has 33 bits.
};

Reciprocal reciprocalOf(std::uint32_t divisor);

} // namespace kernelpin::gemm
