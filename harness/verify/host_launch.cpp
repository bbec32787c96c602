// What a host library settles for a given size: the launch values, Stream-K's grid, and whether the size is too large.
#include "harness/support/error.hpp"
#include "harness/verify/grid.hpp"
#include "harness/verify/launch.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::verify {

Ordering launched(const Contract& contract, Ordering ordering, std::uint32_t computeUnits) {
    constexpr std::uint32_t largestGroup = 1023;
    ordering.staggerU = contract.staggers ? ordering.staggerU : 0;
    if (ordering.xcc > 1 && ordering.xccGroup < 0) {
        ordering.xccGroup = static_cast<int>(std::min(computeUnits, largestGroup) / ordering.xcc * ordering.xcc);
    }
    return ordering;
}

Launch hostLaunch(const Contract& contract, const Size& size, const Ordering& ordering, std::uint32_t computeUnits) {
    constexpr int maxWorkgroupsLog2 = 26;
    constexpr int maxLengthLog2 = 26;
    constexpr int maxIterationsLog2 = 31;
    if (size.batch != 1 && !contract.batched) {
        throw NotExecutable("it is not batched, so BATCH in --size must be 1");
    }
    const Tile tiles = tilesOf(contract, size);
    const double tileCount = 1.0 * tiles.m * tiles.n * tiles.batch;
    const std::uint32_t iterations = std::max(contract.k.tilesOver(size.k), 1U);
    if (tileCount == 0 || computeUnits == 0) {
        throw support::InputError("M, N, the batch count and the compute units must be at least 1");
    }
    if (std::max({size.m, size.n, size.k}) > 1U << maxLengthLog2 ||
        tileCount * ordering.split > 1U << maxWorkgroupsLog2 ||
        (contract.streamK && tileCount * iterations > 1U << maxIterationsLog2)) {
        throw support::InputError(fmt::format(
            "size {},{},{},{}: the limits are 2^{} for M, N and K, 2^{} workgroups and 2^{} Stream-K iterations",
            size.m, size.n, size.batch, size.k, maxLengthLog2, maxWorkgroupsLog2, maxIterationsLog2));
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

} // namespace kernelpin::verify
