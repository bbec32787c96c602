#include "harness/verify/excerpt.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace kernelpin::verify {
namespace {

constexpr double affordableProducts = 0x1p31;

using Serials = std::set<std::uint64_t>;

/// The last tile comes first, since it is ragged both ways.
std::vector<Tile> edgeTiles(const Tile& tiles) {
    const std::uint32_t m = tiles.m - 1;
    const std::uint32_t n = tiles.n - 1;
    const std::uint32_t batch = tiles.batch - 1;
    return {{m, n, batch},     {0, 0, 0},     {m, 0, 0},     {0, n, batch},
            {m / 2, n, batch}, {m, n / 2, 0}, {m / 2, 0, 0}, {0, n / 2, batch}};
}

/// Which workgroups work on which tiles.
class Division {
public:
    Division(const Contract& contract, const Launch& launch)
        : contract_(contract), launch_(launch), tiles_(tilesOf(contract, launch.size)), sharers_(tiles_.count()) {
        const Grid grid = mainGrid(contract, launch);
        for (std::uint32_t workgroup = 0; workgroup < grid[0] * grid[1] * grid[2]; ++workgroup) {
            for (const Segment& segment : segmentsOf(contract, launch, workgroup)) {
                sharers_[tiles_.serialOf(segment.tile)].push_back(workgroup);
            }
        }
    }

    /// Adds the workgroups of a tile, and those that they wait for in other tiles.
    void addWorkgroupsOf(const Tile& tile, Serials& workgroups) const {
        for (const std::uint32_t workgroup : sharers_[tiles_.serialOf(tile)]) {
            if (workgroups.insert(workgroup).second && contract_.exchangesPartialTiles()) {
                for (const Segment& segment : segmentsOf(contract_, launch_, workgroup)) {
                    if (segment.firstTrip == 0) {
                        addWorkgroupsOf(segment.tile, workgroups);
                    }
                }
            }
        }
    }

    double productsOf(const Serials& workgroups) const {
        double trips = 0;
        for (const std::uint64_t workgroup : workgroups) {
            for (const Segment& segment : segmentsOf(contract_, launch_, workgroup)) {
                trips += segment.wholeTrips + 1;
            }
        }
        return trips * contract_.m.tile * contract_.n.tile * contract_.k.tile;
    }

    Excerpt excerptFor(const Serials& workgroups) const {
        Serials touched;
        Serials alongM;
        Serials alongN;
        Serials batches;
        for (const std::uint64_t workgroup : workgroups) {
            for (const Segment& segment : segmentsOf(contract_, launch_, workgroup)) {
                touched.insert(tiles_.serialOf(segment.tile));
                alongM.insert(segment.tile.m);
                alongN.insert(segment.tile.n);
                batches.insert(segment.tile.batch);
            }
        }
        const Size& size = launch_.size;
        Excerpt excerpt{.rows = indicesBelow(size.m),
                        .columns = indicesBelow(size.n),
                        .batches = {batches.begin(), batches.end()},
                        .workgroups = {workgroups.begin(), workgroups.end()},
                        .touchedTiles = {touched.begin(), touched.end()}};
        std::erase_if(excerpt.rows, [&](std::uint32_t row) { return !alongM.contains(row / contract_.m.tile); });
        std::erase_if(excerpt.columns,
                      [&](std::uint32_t column) { return !alongN.contains(tileOfColumn(contract_, size.n, column)); });
        std::ranges::copy_if(touched, std::back_inserter(excerpt.finishedTiles), [&](std::uint64_t tile) {
            return std::ranges::includes(workgroups, sharers_[tile], std::less<std::uint64_t>());
        });
        return excerpt;
    }

private:
    const Contract& contract_;
    const Launch& launch_;
    Tile tiles_;
    std::vector<Indices> sharers_;
};

} // namespace

Indices indicesBelow(std::size_t count) {
    Indices indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

Excerpt excerptOf(const Contract& contract, const Launch& launch) {
    const Size& size = launch.size;
    if (!launch.edgesOnly) {
        return {.rows = indicesBelow(size.m), .columns = indicesBelow(size.n), .batches = indicesBelow(size.batch)};
    }
    if (!contract.strict) {
        throw NotExecutable("it promises no order of tiles, so the workgroups of the edges are not known");
    }
    const Division division(contract, launch);
    Serials chosen;
    for (const Tile& tile : edgeTiles(tilesOf(contract, size))) {
        Serials more = chosen;
        division.addWorkgroupsOf(tile, more);
        if (chosen.empty() || division.productsOf(more) <= affordableProducts) {
            chosen = std::move(more);
        }
    }
    Excerpt excerpt = division.excerptFor(chosen);
    if (!isWithinLimits({.m = static_cast<std::uint32_t>(excerpt.rows.size()),
                         .n = static_cast<std::uint32_t>(excerpt.columns.size()),
                         .batch = static_cast<std::uint32_t>(excerpt.batches.size()),
                         .k = size.k})) {
        throw NotExecutable("even the workgroups of its last tile have too much to compute at this size");
    }
    return excerpt;
}

} // namespace kernelpin::verify
