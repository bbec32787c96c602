#include "harness/gemm/data/claims.hpp"

#include "harness/gemm/data/sparse.hpp"
#include "harness/gemm/data/swizzle.hpp"
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/grid/helper_calls.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::gemm {

bool wrapsOnlyInTail(const Contract& contract, const Size& size, std::uint64_t leadingB) {
    const RingShift& ring = *contract.ringShift;
    const std::uint32_t columns = std::min(size.n / contract.n.tile, ring.lineElements);
    for (std::uint32_t column = 0; column < columns; ++column) {
        if (ring.toNextLine(column * leadingB) > size.k % contract.k.tile) {
            return false;
        }
    }
    return true;
}

std::vector<std::string> brokenPredicates(const Contract& contract, const Size& size, std::uint64_t leadingB) {
    std::vector<std::string> broken;
    const auto checkExtent = [&](char name, std::uint32_t length, const Extent& extent) {
        if (length % extent.multiple != 0) {
            broken.push_back(fmt::format("{}={} is not a multiple of {}", name, length, extent.multiple));
        } else if (length != 0 && length < extent.minimum) {
            broken.push_back(fmt::format("{}={} is less than {}", name, length, extent.minimum));
        }
    };
    checkExtent('M', size.m, contract.m);
    checkExtent('N', size.n, contract.n);
    checkExtent('K', size.k, contract.k);
    const bool pairsTiles = size.n % (2 * contract.n.tile) == 0;
    if (contract.interleaveB != 0 && !pairsTiles) {
        broken.push_back(fmt::format("AssertFree1DivByMT1LowbitGT1 needs N={} to be an even multiple of {}", size.n,
                                     contract.n.tile));
    }
    if (contract.ringShift && !pairsTiles) {
        broken.emplace_back("AssertKRingShiftTailWrapOnly needs interleaved tiles");
    } else if (contract.ringShift && !wrapsOnlyInTail(contract, size, leadingB)) {
        broken.push_back(fmt::format("AssertKRingShiftTailWrapOnly needs a longer K tail than {} with ldb={}",
                                     size.k % contract.k.tile, leadingB));
    }
    return broken;
}

std::vector<Excess> excessesOf(const Contract& contract, const Launch& launch,
                               const std::array<std::uint64_t, 3>& leading) {
    std::vector<Excess> excesses;
    const auto check = [&](std::string_view what, double amount, double most) {
        if (amount > most) {
            excesses.push_back({what, amount, most});
        }
    };
    const Limits& limits = contract.limits;
    const Size& size = launch.size;
    check("M", size.m, limits.m);
    check("N", size.n, limits.n);
    check("the batch count", size.batch, limits.batch);
    check("K", size.k, limits.k);

    const Tile tiles = tilesOf(contract, size);
    const double alongY = 1.0 * tiles.n * launch.ordering.split;
    const double workgroups = tiles.m * alongY * tiles.batch;
    check(contract.streamK ? "the number of tiles" : "the number of workgroups", workgroups, limits.workgroups);
    if (contract.streamK) {
        check("the number of iterations", workgroups * std::max(contract.k.tilesOver(size.k), 1U), limits.iterations);
    }
    if (contract.host && contract.split) {
        constexpr double largestWorkspace = 128 << 20; // WorkspaceCheck.
        const bool isSplit = storesToWorkspace(contract, launch);
        check("the workspace, in bytes,",
              isSplit
                  ? 1.0 * size.m * size.n * size.batch * launch.ordering.split * formatOf(contract.typeCompute).bytes
                  : 0,
              largestWorkspace);
        if (contract.splitsBy(SplitAlgorithm::SingleKernel) && (isSplit || contract.split->mostTiles)) {
            const std::uint64_t byCounters = contract.convention.counters / contract.split->countersPerTile;
            check("the number of tiles", 1.0 * tiles.m * tiles.n * (isSplit ? tiles.batch : 1),
                  contract.split->mostTiles.value_or(byCounters));
        }
    }
    if (!contract.host && contract.calls.grouped) {
        check("the number of counters", 1.0 * flagBytes(contract, launch) / sizeof(std::uint32_t),
              contract.convention.counters);
    }
    for (const HelperCall& call : helperCallsOf(contract, launch)) {
        check("a helper's grid, in work-items,", 1.0 * call.workgroups * call.threads, UINT32_MAX);
    }
    if (!contract.streamK || !contract.followUps.empty()) {
        // A dispatch packet counts each dimension in work-items, in 32 bits.
        const bool isFlat = contract.hasFlatGrid || launch.flatGrid;
        check("the grid's x, in work-items,", (isFlat ? workgroups : tiles.m) * contract.workgroupSize, UINT32_MAX);
        check("the grid's y", isFlat ? 1 : alongY, mostAlongYOrZ);
        check("the grid's z", isFlat ? 1 : tiles.batch, mostAlongYOrZ);
    }

    const double columns = 1.0 * contract.n.tile * interleavedTiles(contract, size.n);
    const auto checkSpan = [&](std::string_view what, double elements, NumberType type, std::uint64_t bound) {
        check(what, elements * formatOf(type).bits / 8, bound - 1);
    };
    const std::optional<Side> sparse = contract.features.sparse;
    const auto depthOf = [&](Side side) { return storedDepth(contract, side, contract.k.tile); };
    const auto leadingOf = [&](Side side, NumberType type) -> double {
        return contract.features.isSwizzled(side) ? swizzledDepth(type, size.k) : leading[side == Side::A ? 0 : 1];
    };
    checkSpan("the span of a tile of A, in bytes,",
              leadingOf(Side::A, contract.typeA) * (contract.transposeA ? contract.m.tile : depthOf(Side::A)),
              contract.typeA, limits.spanA);
    checkSpan("the span of a tile of B, in bytes,",
              leadingOf(Side::B, contract.typeB) * (contract.transposeB ? depthOf(Side::B) : columns), contract.typeB,
              limits.spanB);
    if (sparse) {
        const bool isA = sparse == Side::A;
        const double elements = contract.features.transposedMetadata ? 1.0 * (isA ? size.m : size.n) * contract.k.tile
                                                                     : size.k * (isA ? contract.m.tile : columns);
        checkSpan("the span of a tile of the sparse metadata, in bytes,", elements / depthOfMetadataByte,
                  NumberType::I8, isA ? limits.spanA : limits.spanB);
    }
    checkSpan("the span of a tile of C or D, in bytes,", leading[2] * columns, contract.typeD, limits.spanOutputs);
    if (contract.typeE) {
        checkSpan("the span of a tile of E, in bytes,", size.m * columns, *contract.typeE, limits.spanOutputs);
    }
    return excesses;
}

std::vector<std::string> brokenClaims(const Contract& contract, const Launch& launch, const Placement& placement) {
    std::vector<std::string> broken = brokenPredicates(contract, launch.size, placement.b.leading);
    const std::uint32_t outputs = std::max(launch.readsC() ? placement.c.leading : 0, placement.d.leading);
    for (const Excess& excess : excessesOf(contract, launch, {placement.a.leading, placement.b.leading, outputs})) {
        broken.push_back(fmt::format("{} is {:.0f}, and the limit is {:.0f}", excess.what, excess.amount, excess.most));
    }
    return broken;
}

} // namespace kernelpin::gemm
