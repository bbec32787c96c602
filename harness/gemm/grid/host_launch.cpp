// What a host library settles for a given size: the launch values, Stream-K's grid, and whether the size is too large.
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/grid/launch.hpp"
#include "harness/support/error.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::gemm {

Ordering launched(const Contract& contract, Ordering ordering, std::uint32_t computeUnits) {
    constexpr std::uint32_t largestGroup = 1023;
    ordering.staggerU = contract.staggers ? ordering.staggerU : 0;
    if (ordering.xcc > 1 && ordering.xccGroup < 0) {
        ordering.xccGroup = static_cast<int>(std::min(computeUnits, largestGroup) / ordering.xcc * ordering.xcc);
    }
    return ordering;
}

Launch hostLaunch(const Contract& contract, const Size& size, const Ordering& ordering, std::uint32_t computeUnits) {
    if (size.batch != 1 && !contract.batched) {
        throw NotExecutable("it is not batched, so BATCH in --size must be 1");
    }
    const Tile tiles = tilesOf(contract, size);
    const double tileCount = 1.0 * tiles.m * tiles.n * tiles.batch;
    const std::uint32_t iterations = std::max(contract.k.tilesOver(size.k), 1U);
    if (tileCount == 0 || computeUnits == 0) {
        throw support::InputError("M, N, the batch count and the compute units must be at least 1");
    }
    if (tileCount * (contract.streamK ? iterations : ordering.split) > UINT32_MAX) {
        throw support::InputError(fmt::format("size {},{},{},{}: its {} cannot be counted in 32 bits", size.m, size.n,
                                              size.batch, size.k,
                                              contract.streamK ? "Stream-K iterations" : "workgroups"));
    }
    Launch launch{.size = size,
                  .spacing = Spacing::Dense,
                  .ordering = launched(contract, ordering, computeUnits),
                  .vectorsAlongN = contract.bias == Along::N || contract.scaleAlphaVec == Along::N};
    if (contract.streamK && contract.streamK->keepsTilesWhole) {
        launch.streamKGrid = std::min<std::uint64_t>(tiles.count(), computeUnits);
    } else if (contract.streamK) {
        launch.streamKGrid = predictGrid(tiles.m * tiles.n, iterations, computeUnits);
        launch.fullTiles = predictFullTiles(tiles.count(), launch.streamKGrid,
                                            std::uint64_t{iterations} * contract.k.tile, computeUnits);
    }
    launch.flatGrid = contract.takesFlatGrid && std::max(tiles.n * ordering.split, tiles.batch) > mostAlongYOrZ;
    if (contract.ringShift) {
        launch.leading[1] = size.k; // Dense even if that breaks the predicate.
    }
    return launch;
}

bool isWithinLimits(const Size& size) {
    const double m = size.m;
    const double n = size.n;
    const double k = size.k;
    return std::max({m * n, m * k, n * k}) * size.batch <= 1ULL << maxElementsLog2 &&
           m * n * k * size.batch <= 1ULL << maxProductsLog2;
}

} // namespace kernelpin::gemm
