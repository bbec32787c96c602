#include "harness/gemm/grid/grid.hpp"

#include <algorithm>

namespace kernelpin::gemm {
namespace {

Grid shaped(const Contract& contract, const Launch& launch, const Tile& counts) {
    return contract.hasFlatGrid || launch.flatGrid ? Grid{static_cast<std::uint32_t>(counts.count()), 1, 1}
                                                   : Grid{counts.m, counts.n, counts.batch};
}

bool fixesUp(const Contract& contract, const Launch& launch) {
    return contract.exchangesPartialTiles() && !contract.streamK->keepsTilesWhole && launch.ordering.split == 1;
}

} // namespace

Tile tilesOf(const Contract& contract, const Size& size) {
    return {contract.m.tilesOver(size.m), contract.n.tilesOver(size.n), size.batch};
}

std::uint32_t workgroupsOfMember(const Contract& contract, const Launch& member) {
    return tilesOf(contract, member.size).count() * member.ordering.split;
}

Grid mainGrid(const Contract& contract, const Launch& launch) {
    if (launch.isGrouped()) {
        std::uint32_t workgroups = workgroupsOfMember(contract, launch) + launch.spareWorkgroups;
        for (const Launch& member : launch.laterMembers) {
            workgroups += workgroupsOfMember(contract, member);
        }
        return {workgroups, 1, 1};
    }
    if (contract.streamK) {
        return {launch.streamKGrid, 1, 1};
    }
    Tile counts = tilesOf(contract, launch.size);
    counts.n *= launch.ordering.split;
    return shaped(contract, launch, counts);
}

Grid followUpGrid(const Contract& contract, const Launch& launch) {
    return shaped(contract, launch, tilesOf(contract, launch.size));
}

StreamKShares sharesOf(const Contract& contract, const Launch& launch) {
    // With K = 0 each tile has one empty iteration, so that some workgroup stores it.
    const std::uint32_t iterations = std::max(contract.k.tilesOver(launch.size.k), 1U);
    const std::uint32_t tiles = tilesOf(contract, launch.size).count();
    if (const std::uint32_t slices = launch.ordering.split; slices > 1) {
        return {.grid = launch.streamKGrid,
                .tiles = tiles,
                .iterationsPerTile = iterations,
                .splitTiles = slices, // The host passes it in their place.
                .iterationsPerWorkgroup = iterations / slices};
    }
    if (contract.streamK->keepsTilesWhole) {
        return {.grid = launch.streamKGrid,
                .tiles = tiles,
                .iterationsPerTile = iterations,
                .splitTiles = 0,
                .iterationsPerWorkgroup = 0};
    }
    return shareOut(contract.streamK->mode, tiles, iterations, launch.streamKGrid, launch.fullTiles);
}

bool runsFollowUps(const Contract& contract, const Launch& launch) {
    return !contract.split || launch.ordering.split > 1;
}

bool storesToWorkspace(const Contract& contract, const Launch& launch) {
    return launch.ordering.split > 1 && (contract.splitsBy(SplitAlgorithm::SingleKernel) ||
                                         contract.hasFollowUp(When::After) || contract.hasConversionKernel());
}

std::uint64_t workspaceBytes(const Contract& contract, const Launch& launch) {
    const std::uint64_t elementBytes = formatOf(contract.typeCompute).bytes;
    const std::uint64_t tileElements = std::uint64_t{contract.m.tile} * contract.n.tile;
    if (fixesUp(contract, launch)) {
        const bool splitsNoTile = tilesOf(contract, launch.size).count() % std::max(launch.streamKGrid, 1U) == 0;
        return contract.convention.hasShortStreamK && splitsNoTile ? 0
                                                                   : launch.streamKGrid * tileElements * elementBytes;
    }
    if (!storesToWorkspace(contract, launch)) {
        return 0;
    }
    const Size& size = launch.size;
    const std::uint64_t slices =
        contract.splitsBy(SplitAlgorithm::SingleBuffer) && !contract.helpers ? 1 : launch.ordering.split;
    const std::uint64_t elements = contract.split && contract.split->keepsWholeTiles
                                       ? tilesOf(contract, size).count() * tileElements
                                       : std::uint64_t{size.m} * size.n * size.batch;
    return slices * elements * elementBytes;
}

std::uint64_t flagBytes(const Contract& contract, const Launch& launch) {
    if (fixesUp(contract, launch)) {
        return launch.streamKGrid * sizeof(std::uint32_t);
    }
    if (contract.splitsBy(SplitAlgorithm::SingleKernel) && launch.ordering.split > 1) {
        const std::uint64_t ofTiles = tilesOf(contract, launch.size).count() * contract.split->countersPerTile;
        return (contract.host ? contract.convention.counters : ofTiles) * sizeof(std::uint32_t);
    }
    return 0;
}

std::uint64_t counterOffsetOf(const Contract& contract, const Launch& member) {
    return sizeof(std::uint32_t) * (contract.features.amax ? 1 : contract.convention.counters) * member.member.index;
}

std::uint32_t interleavedTiles(const Contract& contract, std::uint32_t n) {
    // A ragged N, which only a forced size has, is taken as not interleaved, so that every column lies in some tile.
    const std::uint32_t tiles = n % contract.n.tile == 0 ? n / contract.n.tile : 1;
    const std::uint32_t lowestBit = tiles & (0 - tiles);
    return std::max(std::min(lowestBit, contract.interleaveB), 1U);
}

std::uint32_t tileOfColumn(const Contract& contract, std::uint32_t n, std::uint32_t column) {
    const std::uint32_t sharers = interleavedTiles(contract, n);
    return column / (contract.n.tile * sharers) * sharers + column % sharers;
}

std::uint32_t ringShiftOf(const Contract& contract, std::uint32_t n, std::uint64_t leadingB, std::uint32_t tile) {
    if (!contract.ringShift) {
        return 0;
    }
    const RingShift& ring = *contract.ringShift;
    const std::uint32_t sharers = interleavedTiles(contract, n);
    const std::uint64_t firstColumn = tile / sharers * sharers * contract.n.tile + tile % sharers;
    const std::uint32_t shift = ring.toNextLine(firstColumn * leadingB);
    return shift % ring.readWidths[0] == 0 && shift % ring.readWidths[1] == 0 ? shift : 0;
}

} // namespace kernelpin::gemm
