#include "harness/verify/grid.hpp"

#include <algorithm>

namespace kernelpin::verify {
namespace {

Grid shaped(const Contract& contract, const Tile& counts) {
    return contract.hasFlatGrid ? Grid{static_cast<std::uint32_t>(counts.count()), 1, 1}
                                : Grid{counts.m, counts.n, counts.batch};
}

Segment sliceOf(const Contract& contract, const Launch& launch, std::uint32_t workgroup) {
    const Ordering& ordering = launch.ordering;
    const Tile tiles = tilesOf(contract, launch.size);
    const std::uint32_t factor = ordering.split;
    const std::uint32_t y = workgroup / tiles.m % (tiles.n * factor);
    const std::uint32_t slice = ordering.splitRoundRobin ? y / tiles.n : y % factor;
    const Tile unmapped{workgroup % tiles.m, ordering.splitRoundRobin ? y % tiles.n : y / factor,
                        workgroup / tiles.m / (tiles.n * factor)};
    const std::uint32_t trips = launch.size.k / contract.k.tile;
    return {.tile = mappedTile(ordering, tiles, tiles.serialOf(unmapped)),
            .firstTrip = ordering.splitCoalesced ? slice * (trips / factor) + std::min(slice, trips % factor) : slice,
            .tripStep = ordering.splitCoalesced ? 1 : factor,
            .wholeTrips = trips / factor + (slice < trips % factor ? 1 : 0)};
}

std::vector<Segment> streamOf(const Contract& contract, const Launch& launch, std::uint32_t workgroup) {
    const StreamKShares shares = sharesOf(contract, launch);
    if (const std::uint32_t xccs = contract.streamK->xccMapping; xccs != 0) {
        const std::uint32_t xcc = workgroup % xccs;
        workgroup = workgroup / xccs + xcc * (shares.grid / xccs) + std::min(xcc, shares.grid % xccs);
    }
    const Tile tiles = tilesOf(contract, launch.size);
    const std::uint32_t perTile = shares.iterationsPerTile;
    std::vector<Segment> segments;
    const auto add = [&](std::uint32_t tile, std::uint32_t from, std::uint32_t to) {
        segments.push_back({.tile = mappedTile(launch.ordering, tiles, tile),
                            .firstTrip = from,
                            .wholeTrips = std::min(to, launch.size.k / contract.k.tile) - from});
    };
    const std::uint32_t wholeTiles = shares.tiles - shares.splitTiles;
    const auto addWholeTiles = [&](std::uint32_t first) {
        for (std::uint32_t tile = workgroup; tile < wholeTiles; tile += shares.grid) {
            add(first + tile, 0, perTile);
        }
    };
    const auto addSplitTiles = [&](std::uint32_t first) {
        const auto startOf = [&](std::uint32_t index) {
            return std::min(index * shares.iterationsPerWorkgroup + std::min(index, shares.extraIterations),
                            shares.splitTiles * perTile);
        };
        const std::uint32_t end = startOf(workgroup + 1);
        for (std::uint32_t at = startOf(workgroup); at < end; at += perTile - at % perTile) {
            add(first + at / perTile, at % perTile, std::min(perTile, at % perTile + end - at));
        }
    };
    if (contract.streamK->splitsLast()) {
        addWholeTiles(0);
        addSplitTiles(wholeTiles);
    } else {
        addSplitTiles(0);
        addWholeTiles(shares.splitTiles);
    }
    return segments;
}

} // namespace

Tile tilesOf(const Contract& contract, const Size& size) {
    return {contract.m.tilesOver(size.m), contract.n.tilesOver(size.n), size.batch};
}

Grid mainGrid(const Contract& contract, const Launch& launch) {
    if (contract.streamK) {
        return {launch.streamKGrid, 1, 1};
    }
    Tile counts = tilesOf(contract, launch.size);
    counts.n *= launch.ordering.split;
    return shaped(contract, counts);
}

Grid followUpGrid(const Contract& contract, const Size& size) {
    return shaped(contract, tilesOf(contract, size));
}

StreamKShares sharesOf(const Contract& contract, const Launch& launch) {
    // With K = 0 each tile has one empty iteration, so that some workgroup stores it.
    const std::uint32_t iterations = std::max(contract.k.tilesOver(launch.size.k), 1U);
    const std::uint32_t tiles = tilesOf(contract, launch.size).count();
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
    return launch.ordering.split > 1 &&
           (contract.splitsBy(SplitAlgorithm::SingleKernel) || contract.hasFollowUp(When::After));
}

std::uint64_t workspaceBytes(const Contract& contract, const Launch& launch) {
    const std::uint64_t elementBytes = formatOf(contract.typeCompute).bytes;
    const std::uint64_t tileElements = std::uint64_t{contract.m.tile} * contract.n.tile;
    if (contract.exchangesPartialTiles() && !contract.streamK->keepsTilesWhole) {
        return launch.streamKGrid * tileElements * elementBytes;
    }
    if (!storesToWorkspace(contract, launch)) {
        return 0;
    }
    const Size& size = launch.size;
    const std::uint64_t slices = contract.splitsBy(SplitAlgorithm::SingleBuffer) ? 1 : launch.ordering.split;
    const std::uint64_t elements = contract.split->keepsWholeTiles ? tilesOf(contract, size).count() * tileElements
                                                                   : std::uint64_t{size.m} * size.n * size.batch;
    return slices * elements * elementBytes;
}

std::uint64_t flagBytes(const Contract& contract, const Launch& launch) {
    if (contract.exchangesPartialTiles() && !contract.streamK->keepsTilesWhole) {
        return launch.streamKGrid * sizeof(std::uint32_t);
    }
    if (contract.splitsBy(SplitAlgorithm::SingleKernel) && launch.ordering.split > 1) {
        return tilesOf(contract, launch.size).count() * contract.split->countersPerTile * sizeof(std::uint32_t);
    }
    return 0;
}

std::vector<Segment> segmentsOf(const Contract& contract, const Launch& launch, std::uint32_t workgroup) {
    const std::uint32_t width = mainGrid(contract, launch)[0];
    const std::uint32_t x = workgroup % width;
    workgroup = workgroup - x + xccRemapped(launch.ordering, width, x);
    return contract.streamK ? streamOf(contract, launch, workgroup) : std::vector{sliceOf(contract, launch, workgroup)};
}

Tile mappedTile(const Ordering& ordering, const Tile& grid, std::uint32_t workgroup) {
    // Tiles are walked in bands, across the band first. A positive mapping cuts bands from N, a negative one from M.
    const bool bandsOfN = ordering.workGroupMapping >= 0;
    const std::uint32_t cut = bandsOfN ? grid.n : grid.m;
    const std::uint32_t other = bandsOfN ? grid.m : grid.n;
    const std::uint32_t width = std::max(std::abs(ordering.workGroupMapping), 1);
    const std::uint32_t serial = workgroup % (cut * other);
    const std::uint32_t bandStart = serial / other / width * width;
    const std::uint32_t inBand = serial - bandStart * other;
    const std::uint32_t bandWidth = std::min(width, cut - bandStart);
    const std::uint32_t along = inBand / bandWidth;
    const std::uint32_t across = bandStart + inBand % bandWidth;
    return {bandsOfN ? along : across, bandsOfN ? across : along, workgroup / (cut * other)};
}

std::uint32_t xccRemapped(const Ordering& ordering, std::uint32_t count, std::uint32_t workgroup) {
    const std::uint32_t xccs = ordering.xcc;
    if (xccs == 1 || workgroup >= count / xccs * xccs) {
        return workgroup;
    }
    const std::uint32_t group = ordering.xccGroup == 0 ? count : ordering.xccGroup;
    const std::uint32_t first = workgroup / group * group;
    return first + (workgroup - first) / xccs + workgroup % xccs * (std::min(group, count - first) / xccs);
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

} // namespace kernelpin::verify
